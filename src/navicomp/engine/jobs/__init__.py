"""Jobs: serving them as ships call, telling of them, and finding the best order for them."""

"""Will we make it? Exact arrival odds, deadlines, advice and chases."""

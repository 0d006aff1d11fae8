"""D6 Star Wars, after "Astrogation Rules" at Draco Galaxy."""

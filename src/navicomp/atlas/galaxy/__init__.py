"""The Star Wars galaxy: its grid, worlds and lanes."""

"""Places, lanes and hazards, the ways between them, and the files they come in."""

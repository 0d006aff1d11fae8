"""FFG Star Wars, after "SW Hyperspace Travel Times" on the Oakthorne wiki."""

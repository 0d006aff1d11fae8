"""A toy game, which shows how little a game has to supply."""

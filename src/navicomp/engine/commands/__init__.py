"""The commands that work alike in every game."""

"""What the four games share. Nothing here knows one game from another."""

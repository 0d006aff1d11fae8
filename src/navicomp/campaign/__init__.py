"""A campaign: its events, the records folded from them, its file, and the players' view."""

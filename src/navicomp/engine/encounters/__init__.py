"""Encounter tables: reading them, and rolling on them by hand or on the way."""

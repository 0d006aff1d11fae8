"""Serenity, after "Serenity Travel Time and Comm Lag"."""

"""Spelljammer, after "Spelljammer Astrogator" in the Blue Mountain rules."""

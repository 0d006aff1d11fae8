"""Dice: their faces, their exact distributions, and the one source of rolls."""

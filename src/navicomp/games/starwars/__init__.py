"""What the two Star Wars games share."""

"""Planning, playing and forecasting a trip, for any game."""

"""What every layer shares: errors, typed values, names, time and records."""

"""The commands, which Python, the terminal and HTTP all call."""

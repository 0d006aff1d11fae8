"""The verbs, which Python, the terminal and HTTP all call."""

"""The web app and the HTTP API: thin layers over the commands."""

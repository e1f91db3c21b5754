"""The browser game: its static files, a loopback server for them, and writers of the site and the module."""

# Browsers keep storage for each port apart, so a fixed port is what brings a player's record back.
DEFAULT_PORT = 8035

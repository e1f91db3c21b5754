"""The browser game: its static files, a loopback server for them, and a writer of the static site."""

"""What a set of banks should hold."""

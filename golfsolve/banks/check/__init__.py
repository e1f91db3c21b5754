"""Checking what a set of banks records."""

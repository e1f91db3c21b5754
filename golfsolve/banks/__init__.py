"""Selecting, writing, verifying and describing the four banks."""

"""Planning, selecting, writing, verifying and describing sets of banks."""

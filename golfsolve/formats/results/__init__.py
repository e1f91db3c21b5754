"""The output of a batch: its columns, writing it and reading it back."""

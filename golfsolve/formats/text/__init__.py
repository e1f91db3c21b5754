"""From bytes to numbered lines, table rows and JSON values."""

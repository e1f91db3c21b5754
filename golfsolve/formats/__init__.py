"""Text and JSON to deals and back."""

"""The bank files: their entries and recipe, and reading and writing them."""

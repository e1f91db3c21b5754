"""How cards, seeds and layouts are spelled, in any format."""

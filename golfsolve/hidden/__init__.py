"""Play with the stock hidden: the odds of a position, and the players who go by them."""

"""Finding the deals that fill a plan. Start at `filling`."""

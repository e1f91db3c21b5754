"""The benchmark behind `golfsolve bench`."""

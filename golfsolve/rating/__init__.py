"""From the exact measures of a deal to its difficulty, its tier, and advice on playing it."""

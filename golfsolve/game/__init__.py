"""Cards, deals, rules, positions and dealers in plain Python."""

"""Designing a level: why a deal is as hard as it is, and which swaps make it fit a target."""

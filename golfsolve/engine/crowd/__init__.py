"""The crowds of simulated players behind `playtest`, for any variant."""

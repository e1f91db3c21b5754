"""Sets of banks. `building` and `extending` join the stages: plan, scan, store, check and report."""

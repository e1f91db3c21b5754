"""The part of the runtime that imports Numba. It is loaded only when a kernel is missing from the cache."""

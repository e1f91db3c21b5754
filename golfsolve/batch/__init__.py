"""Many deals at once: chunks, threads or Dask, ordered output, and resuming."""

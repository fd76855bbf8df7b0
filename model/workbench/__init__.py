"""`Workbench`, built up from one class for each of its jobs."""

"""Random tables, read from the files that people keep them in."""

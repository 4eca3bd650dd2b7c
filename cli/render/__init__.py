"""Events, state and reports as lines to read."""

"""A log read as a story, for replay and the exports."""

"""Where a number came from, and what differs between two moments."""

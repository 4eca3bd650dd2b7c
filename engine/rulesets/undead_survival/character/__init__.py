"""A character's numbers, gear, sheet and tests."""

"""Foes, gear and people of a user's own, from a scenario or from a GM's prep."""

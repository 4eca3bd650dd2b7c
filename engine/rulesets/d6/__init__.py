"""The d6 game."""

"""Dice expressions: reading them, rolling them and their exact odds."""

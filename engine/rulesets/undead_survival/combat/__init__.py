"""Turns, attacks and tactics."""

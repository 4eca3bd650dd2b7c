"""Zombocalypse."""

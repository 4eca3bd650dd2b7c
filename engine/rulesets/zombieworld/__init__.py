"""Zombieworld."""

"""Undead Survival."""

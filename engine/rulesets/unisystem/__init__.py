"""Unisystem house rules."""

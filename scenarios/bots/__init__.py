"""Bots that play a scenario, to measure its balance."""

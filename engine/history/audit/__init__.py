"""Verifying a log, and the GM's report on it."""

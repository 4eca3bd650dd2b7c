"""Asides: notes, free rolls, tables, the oracle, clocks and threads."""

"""A scenario's events, their effects and its endings."""

"""State laid out for a person or a script."""

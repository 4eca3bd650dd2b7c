"""A fight that the program runs."""

"""A fight's rounds and turns, and the commands that spend them."""

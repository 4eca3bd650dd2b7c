"""Commands of the prompt that are not game commands."""

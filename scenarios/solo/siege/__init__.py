"""A horde at a home with several ways in: posts, waves and breaches."""

"""A day at home, from dawn to sleep."""

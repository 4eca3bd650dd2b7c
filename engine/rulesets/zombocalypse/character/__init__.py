"""Reading a character: their body, skills, bonds and everything that modifies them."""

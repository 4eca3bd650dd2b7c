"""A fight: a human's blows, a zombie's turn, and the turns that the program takes."""

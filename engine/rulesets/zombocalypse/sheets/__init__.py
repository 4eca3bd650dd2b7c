"""A character as a file, as a run of questions and on the screen."""

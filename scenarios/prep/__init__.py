"""A GM's prep: reading its files, and bringing what they hold to the table."""

"""The program as game master."""

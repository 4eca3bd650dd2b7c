"""The seven moves."""

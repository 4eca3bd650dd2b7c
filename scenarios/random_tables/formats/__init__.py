"""One reader for each kind of file that people keep tables in."""

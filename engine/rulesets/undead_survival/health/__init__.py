"""HP, SAN and the infection."""

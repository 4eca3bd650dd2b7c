"""What the body suffers, and how it mends."""

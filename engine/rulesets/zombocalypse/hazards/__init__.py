"""What harms a body outside a fight."""

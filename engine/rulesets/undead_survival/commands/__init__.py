"""What a GM types."""

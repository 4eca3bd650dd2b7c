"""What rulebooks share, whatever their dice."""

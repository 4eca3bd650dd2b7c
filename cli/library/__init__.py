"""What the user keeps: campaigns, legacies and sheet files."""

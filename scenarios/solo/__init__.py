"""The day loop."""

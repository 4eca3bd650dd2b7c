"""The places around the sanctuary, and what they hold."""

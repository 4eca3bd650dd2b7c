"""Making survivors and foes, and changing a sheet for good."""

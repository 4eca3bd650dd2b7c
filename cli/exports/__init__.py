"""A campaign written out for other programs."""

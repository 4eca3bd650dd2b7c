"""Correcting an earlier command, and playing the later ones again."""

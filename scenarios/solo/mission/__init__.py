"""Going out, scene by scene."""

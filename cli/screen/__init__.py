"""The full screen, and the parts of it that play, the replay viewer and `watch` share."""

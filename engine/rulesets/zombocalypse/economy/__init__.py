"""What work, lessons and game sessions earn, and what that buys."""

"""The full-screen replay."""

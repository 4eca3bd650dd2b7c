"""The column beside the story. A panel draws a view and holds no rule."""

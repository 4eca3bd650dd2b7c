"""The scenario format: its model, its reader and its checker."""

"""The plain facts of a fight: who stands where, actions, noise and weapons."""

"""Fights: weapons, actions, attacks and the dead."""

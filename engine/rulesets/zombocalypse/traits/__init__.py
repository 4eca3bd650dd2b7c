"""The perks and flaws, one record each."""

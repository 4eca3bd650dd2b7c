"""State, the reducers that fold events into it, and the Play through which a rule acts on it."""

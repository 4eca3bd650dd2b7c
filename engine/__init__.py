"""State, reducers, dice and the campaign that ties them to a log."""

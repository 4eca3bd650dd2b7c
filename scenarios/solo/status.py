"""The player's view of a scenario, in a few lines."""

from deadlog.engine.clock import time_of_day
from deadlog.engine.state import State


def headline(state: State) -> str:
    """At most 79 columns, for a toolbar."""
    return f"DAY {state.day}, {time_of_day(state.clock)}"


def briefing(state: State) -> list[str]:
    """The goal and how it stands, for `status` and the recap."""
    return []

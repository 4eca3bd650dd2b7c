"""Reducers write facts into state. They assign, and check the "from" value; they never run a rule."""

from deadlog.engine.core.reducers import campaign, characters, fights, world
from deadlog.engine.core.reducers.registry import REDUCERS, Mismatch
from deadlog.engine.core.state import State
from deadlog.events.base import Event

__all__ = ["Mismatch", "campaign", "characters", "fights", "reduce", "world"]


def reduce(state: State, event: Event) -> State:
    """An event without a reducer is a fact for the story alone."""
    reducer = REDUCERS.get(type(event))
    if reducer is None:
        return state
    try:
        return reducer(state, event)
    except KeyError as error:
        raise Mismatch(f"its {event.tag} event names {error}, which was not there") from error

"""The table from an event's class to its reducer, and the checks that reducers share."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from deadlog.engine.core.state import State
from deadlog.events.base import EVENT_TYPES, Change, Event

_E = TypeVar("_E", bound=Event)
_V = TypeVar("_V")

REDUCERS: dict[type[Event], Callable[[State, Any], State]] = {}


if TYPE_CHECKING:
    from attrs import evolve as evolve
else:
    _new, _set = object.__new__, object.__setattr__

    def evolve(record, /, **changes):
        """For reducers alone: attrs' own passes through __init__, which was half the cost of a replay."""
        copy = _new(type(record))
        _set(copy, "__dict__", {**record.__dict__, **changes})  # `copy()` makes one that is slower to read
        return copy


class Mismatch(Exception):
    """An event does not fit the state that it is folded into."""

    def __init__(self, reason: str, actual: int | None = None) -> None:
        super().__init__(reason)
        self.actual = actual


def reduces(family: type[_E]) -> Callable[[Callable[[State, _E], State]], Callable[[State, _E], State]]:
    def register(reducer: Callable[[State, _E], State]) -> Callable[[State, _E], State]:
        REDUCERS.update({kind: reducer for kind in EVENT_TYPES.values() if issubclass(kind, family)})
        return reducer

    return register


def stale(change: Change, name: str, actual: int) -> Mismatch:
    return Mismatch(f"it moves {name} from {change.before}, but that stood at {actual}", actual)


def assign(numbers: Mapping[str, int], name: str, change: Change) -> dict[str, int]:
    actual = numbers.get(name, 0)
    if actual != change.before:
        raise stale(change, name, actual)
    return {**numbers, name: change.after}


def without(values: Mapping[str, _V], key: str) -> dict[str, _V]:
    rest = dict(values)
    del rest[key]
    return rest

"""A state, a character or a scenario never changes, and one day's menus ask the same of it many times."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

_MOST = 128

_Args = TypeVarTuple("_Args")
_T = TypeVar("_T")


def remembered(read: Callable[[*_Args], _T], most: int = _MOST) -> Callable[[*_Args], _T]:
    """It goes by identity, as these have no hash. What it gives is shared, so it must not be changed."""
    known: dict[object, tuple[object, _T]] = {}

    def recall(*args: *_Args) -> _T:
        key = id(*args) if len(args) == 1 else tuple(map(id, args))
        if (found := known.get(key)) is None:
            if len(known) >= most:
                known.clear()
            found = known[key] = (args, read(*args))  # holding each keeps its id its own
        return found[1]

    return recall

"""A state, a character or a scenario never changes, and one day's menus ask the same of it many times."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

_MOST = 128

_First = TypeVar("_First")
_Rest = TypeVarTuple("_Rest")
_T = TypeVar("_T")


def remembered(read: Callable[[_First, *_Rest], _T], most: int = _MOST) -> Callable[[_First, *_Rest], _T]:
    """It goes by identity, as these have no hash. What it gives is shared, so it must not be changed."""
    known: dict[object, tuple[object, _T]] = {}

    def recall(first: _First, /, *rest: *_Rest) -> _T:
        key = (id(first), *map(id, rest)) if rest else id(first)
        if (found := known.get(key)) is None:
            if len(known) >= most:
                known.clear()
            found = known[key] = ((first, rest), read(first, *rest))  # holding each keeps its id its own
        return found[1]

    return recall

"""How every frozen class is made.

attrs writes and compiles four methods for each class, and a game loads some 250 classes before its first
prompt. Only `__init__` is better for being written out, so the other three are closures here.
"""

from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["record"]


def _show(self: Any) -> str:
    values = (f"{one.name}={getattr(self, one.name)!r}" for one in attrs.fields(type(self)))
    return f"{type(self).__name__}({', '.join(values)})"


def _compare_by_value(cls: Any) -> None:
    compared = [one for one in attrs.fields(cls) if one.eq]
    values = attrgetter("__class__", *(one.name for one in compared))
    hashed = attrgetter("__class__", *(one.name for one in compared if one.hash is not False))

    def equal(self: object, other: object) -> Any:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    cls.__eq__ = equal
    cls.__hash__ = lambda self: hash(hashed(self))


def _record(cls: Any = None, *, eq: bool = True, kw_only: bool = False, slots: bool = False) -> Any:
    """`attrs.frozen`. With `eq=False`, each is equal only to itself.

    One with `slots` is slower to make and quicker to read, so they are for the few that rules read all day.
    """
    if cls is None:
        return partial(_record, eq=eq, kw_only=kw_only, slots=slots)
    cls = attrs.frozen(cls, kw_only=kw_only, slots=slots, eq=False, repr=False)
    cls.__repr__ = _show
    if eq:
        _compare_by_value(cls)
    return cls


if TYPE_CHECKING:  # mypy checks `evolve` only on the classes of a decorator that it knows
    from attrs import frozen as record
else:
    record = _record

"""What every event has, and the table of their permanent tags."""

from collections.abc import Callable
from threading import Lock
from typing import Any, ClassVar, Literal, Self, TypeVar, dataclass_transform

from attrs import field, frozen

from deadlog.events.records import Modifier, evolve

EVENT_TYPES: dict[str, type["Event"]] = {}

# The rule that an event cites when it is the GM's word and no rule's.
GM_WORD = "gm"

# Asides and secrets draw on counters of their own, so they neither preview nor shift the game's dice.
Stream = Literal["game", "secret", "aside", "secret-aside"]

_E = TypeVar("_E", bound="Event")
_FINISHING = Lock()


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
def event(tag: str = "") -> Callable[[type[_E]], type[_E]]:
    """Make a frozen event class. Without a tag it is only a family of events, and is never logged."""

    def define(cls: type[_E]) -> type[_E]:
        def first_init(self: _E, **fields: Any) -> None:
            finished(cls).__init__(self, **fields)

        setattr(cls, "__init__", first_init)  # noqa: B010
        if tag:
            if tag in EVENT_TYPES:
                raise TypeError(f"two events are tagged {tag!r}")
            cls.tag = tag
            EVENT_TYPES[tag] = cls
        return cls

    return define


def finished(cls: type[_E]) -> type[_E]:
    """An event class becomes an attrs class when first used: making a hundred would slow every start."""
    with _FINISHING:
        for kind in reversed(cls.__mro__[:-1]):
            if "__attrs_attrs__" not in vars(kind):
                delattr(kind, "__init__")
                frozen(slots=False, kw_only=True, eq=False, repr=False)(kind)  # Event compares for all
    return cls


@event()
class Event:
    tag: ClassVar[str]

    rule: str = ""
    secret: bool = False

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.__dict__ == self.__dict__

    def __hash__(self) -> int:
        return hash((type(self), frozenset(self.__dict__.items())))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.__dict__.items())
        return f"{type(self).__name__}({fields})"

    def altered(self, **changes: Any) -> Self:
        return evolve(self, **changes)  # type: ignore[misc]  # mypy cannot see that `event` is attrs


@event()
class Change(Event):
    """A number moved. `parts`, when given, add up to the amount before any floor or ceiling."""

    before: int
    after: int
    cause: str = ""
    parts: tuple[Modifier, ...] = ()

    @property
    def amount(self) -> int:
        return abs(self.after - self.before)


@event()
class DiceEvent(Event):
    """Dice were rolled. The seeded faces came, in order, from `stream` starting at `counter`."""

    sides: tuple[int, ...]
    faces: tuple[int, ...]
    counter: int
    typed: tuple[int, ...] = ()  # indexes of the faces that a person typed
    stream: Stream = "game"

    @property
    def next_counter(self) -> int:
        return self.counter + len(self.faces) - len(self.typed)

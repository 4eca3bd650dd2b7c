"""What every event has, and the table of their permanent tags."""

from collections.abc import Callable
from typing import Any, ClassVar, Literal, Self, TypeVar, dataclass_transform

from attrs import evolve, field

from deadlog.events.classes import record
from deadlog.events.records import Modifier, Told

EVENT_TYPES: dict[str, type["Event"]] = {}

# The rule that an event cites when it is the GM's word and no rule's.
GM_WORD = "gm"

# Asides and secrets draw on counters of their own, so they neither preview nor shift the game's dice.
Stream = Literal["game", "secret", "aside", "secret-aside"]

_E = TypeVar("_E", bound="Event")


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
def event(tag: str = "") -> Callable[[type[_E]], type[_E]]:
    """Make a frozen event class. Without a tag it is only a family of events, and is never logged."""

    def define(cls: type[_E]) -> type[_E]:
        if cls.__annotations__:  # one that adds no field is whole already
            cls = record(kw_only=True)(cls)
        if tag:
            if tag in EVENT_TYPES:
                raise TypeError(f"two events are tagged {tag!r}")
            cls.tag = tag
            EVENT_TYPES[tag] = cls
        return cls

    return define


@event()
class Event:
    tag: ClassVar[str]

    rule: str = ""
    secret: bool = False

    def altered(self, **changes: Any) -> Self:
        return evolve(self, **changes)  # type: ignore[misc]  # mypy cannot see that `event` is attrs


@event()
class Change(Event):
    """A number moved. `parts`, when given, add up to the amount before any floor or ceiling."""

    before: int
    after: int
    cause: Told[str] = ""
    cause_id: str = ""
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
    kept: tuple[int, ...] = ()  # indexes of those that an amendment carried over, typed or not
    stream: Stream = "game"

    @property
    def next_counter(self) -> int:
        given = {*self.typed, *self.kept} if self.kept else self.typed
        return self.counter + len(self.faces) - len(given)

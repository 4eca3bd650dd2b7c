"""One line of the log: a command with all its events."""

from typing import Literal

from attrs import Factory, frozen

from deadlog.events.base import Event
from deadlog.events.records import Json


@frozen(slots=False)
class Command:
    name: str
    args: Json = Factory(dict)
    faces: tuple[int, ...] = ()
    secret: bool = False
    line: str = ""  # as typed, for people to read; no rule looks at it
    seeded: bool = False  # the program rolls any missing faces, even where dice are typed


@frozen(slots=False, kw_only=True)
class Entry:
    seq: int
    format: int = 0  # that it was written in. Format 1 gave it on entry 0 alone
    at: str = ""
    revision: str = ""  # of the rules that decided it
    by: Literal["player", "program"] = "player"
    follows: int | None = None  # the entry whose choice led here; one undo withdraws them together
    aside: bool = False
    withdraws: int | None = None  # on an undo, the first entry withdrawn
    command: Command | None = None
    events: tuple[Event, ...]
    hash: str = ""

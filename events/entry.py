"""One line of the log: a command with all its events."""

from typing import Literal

from attrs import Factory

from deadlog.events.base import Event
from deadlog.events.classes import record
from deadlog.events.records import Json


@record
class Kept:
    """A die of an amended stretch that is used again. Without a face it only holds the place of a new one."""

    face: int = 0
    entry: int = 0  # that rolled it
    typed: bool = False


@record
class Command:
    name: str
    args: Json = Factory(dict)
    faces: tuple[int, ...] = ()
    secret: bool = False
    line: str = ""  # as typed, for people to read; no rule looks at it
    seeded: bool = False  # the program rolls any missing faces, even where dice are typed
    again: int = 0  # in an amendment, the entry whose action this plays again
    kept: tuple[Kept, ...] = ()  # for this entry's dice in order, once `faces` have run out
    counters: tuple[int, ...] = ()  # where an amendment begins at this answer, the next open and secret dice


@record(kw_only=True)
class Entry:
    seq: int
    format: int = 0  # that it was written in. Format 1 gave it on entry 0 alone
    at: str = ""
    revision: str = ""  # of the rules that decided it
    by: Literal["player", "program"] = "player"
    follows: int | None = None  # the entry whose choice led here; one undo withdraws them together
    aside: bool = False
    withdraws: int | None = None  # on an undo, the first entry withdrawn
    brings: int = 0  # on an amendment, how many entries after it stand or fall with it
    command: Command | None = None
    events: tuple[Event, ...]
    hash: str = ""

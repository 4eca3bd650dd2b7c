"""Asides, which no rule can see and no undo takes back. One may be written while a question is open."""

from typing import Literal

from deadlog.events.base import DiceEvent, Event, event
from deadlog.events.classes import record

Answer = Literal["yes, and", "yes", "yes, but", "no, but", "no", "no, and"]

_GLOSSES = {
    "yes, and": "Yes, and more than that.",
    "yes": "Yes.",
    "yes, but": "Yes, but there is a catch.",
    "no, but": "No, but not entirely.",
    "no": "No.",
    "no, and": "No, and far from it.",
}


def _above(line: str, *details: str) -> str:
    return "\n  ".join((line, *details))


def clock_face(filled: int, segments: int) -> str:
    return f"[{'#' * filled}{'.' * (segments - filled)}] {filled}/{segments}{', full' * (filled == segments)}"


@record
class Row:
    low: int
    high: int
    text: str


@record
class Table:
    """A random table, whatever file it came from."""

    name: str
    dice: str
    rows: tuple[Row, ...]
    aliases: tuple[str, ...] = ()  # what calls may use: a Markdown block id, a Foundry id, the file's name
    warnings: tuple[str, ...] = ()


@event()
class Aside(Event):
    def told(self) -> str:
        """In plain words. Lines after the first are indented, and hold the working or warnings."""
        raise NotImplementedError


@event("noted")
class Noted(Aside):
    text: str

    def told(self) -> str:
        return f"Note: {self.text}"


@event("forked")
class Forked(Aside):
    """Everything before it was copied from another campaign. Its entry has no command."""

    parent: str
    entry: int  # the last one copied
    day: int
    seal: str  # that entry's hash, which the parent has too

    def told(self) -> str:
        return f"Forked from {self.parent} on day {self.day}."


@event("journal_written")
class JournalWritten(Aside):
    """Part of the story, where a note is a remark on it."""

    text: str

    def told(self) -> str:
        return self.text


@event("dice_rolled")
class DiceRolled(Aside, DiceEvent):
    """A free roll. A Fudge die is logged as a d3."""

    expression: str
    working: str
    total: int  # rounded down when there is a `fraction`
    fraction: str = ""  # the total to two decimal places, when it is not whole
    needs: str = ""
    outcome: Literal["", "success", "failure"] = ""
    comment: str = ""
    readings: tuple[str, ...] = ()

    def told(self) -> str:
        line = f"{self.working} = {self.fraction or self.total}"
        line += f", needing {self.needs}: {self.outcome}" if self.outcome else ""
        return _above(line + (f"  # {self.comment}" if self.comment else ""), *self.readings)


@event("table_imported")
class TableImported(Aside):
    table: Table
    replaces: bool = False

    def told(self) -> str:
        table, done = self.table, "Replaced" if self.replaces else "Imported"
        rows = "1 row" if len(table.rows) == 1 else f"{len(table.rows)} rows"
        return _above(f"{done} {table.name}: {table.dice}, {rows}.", *table.warnings)


@event("table_rolled")
class TableRolled(Aside, DiceEvent):
    table: str
    text: str
    steps: tuple[str, ...]

    def told(self) -> str:
        return _above(f"{self.table}: {self.text}", *self.steps)


@event("oracle_answered")
class OracleAnswered(Aside, DiceEvent):
    """A d100 at or under `chance` is a yes. A d20 under `threat` brings a twist."""

    question: str
    chance: int
    threat: int
    answer: Answer

    def told(self) -> str:
        faces = "d100 [{}], yes on {} or less; d20 [{}], a twist under Threat {}"
        working = faces.format(self.faces[0], self.chance, self.faces[-1], self.threat)
        return _above(f"{self.question} {_GLOSSES[self.answer]}".lstrip(), working)


@event("imagined")
class Imagined(Aside, DiceEvent):
    """Something drawn from the word lists. A survivor or a place has a `name`, which twists may reuse."""

    kind: str
    text: str
    name: str = ""

    def told(self) -> str:
        return f"{self.kind.capitalize()}: {self.text}"


@event("clock_started")
class ClockStarted(Aside):
    name: str
    segments: int
    filled: int = 0

    def told(self) -> str:
        return f"New clock: {self.name} {clock_face(self.filled, self.segments)}"


@event("clock_ticked")
class ClockTicked(Aside):
    name: str
    before: int
    after: int
    segments: int

    def told(self) -> str:
        return f"{self.name} {clock_face(self.after, self.segments)}"


@event("clock_removed")
class ClockRemoved(Aside):
    name: str

    def told(self) -> str:
        return f"Clock removed: {self.name}"


@event("thread_opened")
class ThreadOpened(Aside):
    name: str

    def told(self) -> str:
        return f"Thread opened: {self.name}"


@event("thread_closed")
class ThreadClosed(Aside):
    name: str
    how: str = ""

    def told(self) -> str:
        return f"Thread closed: {self.name}{self.how and ': '}{self.how}"

"""One line of the telling, and how it looks on a terminal."""

from collections.abc import Iterable
from typing import Literal

from deadlog.cli.terminal.output import Span, Style, width
from deadlog.events.base import Event
from deadlog.events.classes import record
from deadlog.events.rolls import Rolled

Kind = Literal["prose", "heading", "roll", "change", "choice", "aside", "warning", "secret"]

_ROW = 77
_STYLES: dict[Kind, Style] = {
    "heading": "heading",
    "roll": "dim",
    "choice": "bold",
    "warning": "warning",
    "secret": "secret",
}


@record
class Line:
    text: str
    kind: Kind
    event: Event  # the first, where several are told together


def packed(lines: Iterable[Line]) -> list[Line]:
    """For a screen: a hit's location and damage share the row of its check, while there is room."""
    rows: list[Line] = []
    for line in lines:
        last = rows[-1] if rows else None
        if last and last.kind == line.kind == "roll" and type(line.event) is Rolled:
            joined = f"{last.text} {line.text[line.text.rfind(' [') + 1 :]}"
            if getattr(last.event, "who", "") == line.event.who and width(joined) <= _ROW:
                rows[-1] = Line(joined, "roll", last.event)
                continue
        rows.append(line)
    return rows


def styled(line: Line) -> list[Span]:
    """Numbers are set in from the story."""
    indent = "  " if line.kind in ("roll", "change") else ""
    return [(_STYLES.get(line.kind, ""), indent + line.text)]

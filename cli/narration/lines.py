"""One line of the telling, and how it looks on a terminal."""

from typing import Literal

from attrs import frozen

from deadlog.cli.output import Span, Style
from deadlog.events.base import Event

Kind = Literal["prose", "heading", "roll", "change", "choice", "aside", "warning", "secret"]

_STYLES: dict[Kind, Style] = {
    "heading": "heading",
    "roll": "dim",
    "choice": "bold",
    "warning": "warning",
    "secret": "secret",
}


@frozen
class Line:
    text: str
    kind: Kind
    event: Event  # the first, where several are told together


def styled(line: Line) -> list[Span]:
    """Numbers are set in from the story."""
    indent = "  " if line.kind in ("roll", "change") else ""
    return [(_STYLES.get(line.kind, ""), indent + line.text)]

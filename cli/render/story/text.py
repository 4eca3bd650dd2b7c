"""A replay as lines to print."""

import re
from collections.abc import Iterator

from deadlog.cli.render.narration import Line, styled
from deadlog.cli.render.story.filters import Sieve, sifted
from deadlog.cli.terminal.output import Span, Styled
from deadlog.events.log import Log

NOTHING = "Nothing has happened yet."
NO_MATCH = "Nothing in the story matches that."
DAWN = re.compile(r"DAY [0-9]+")
_MARGIN = 7


def under_a_day(lines: list[Line]) -> list[Line]:
    """Less the dawn's own heading, for those who write one for each day."""
    return [line for line in lines if not (line.kind == "heading" and DAWN.fullmatch(line.text))]


def why_empty(sieve: Sieve) -> str:
    return NOTHING if sieve == Sieve() else NO_MATCH


def as_text(log: Log, sieve: Sieve, *, gm: bool, detail: bool, until: int | None = None) -> Iterator[Styled]:
    """The GM's has each entry's number in the margin. A gap in them would tell a player of a secret."""
    day = 0
    for beat, told in sifted(log, sieve, gm=gm, detail=detail):
        if until is not None and beat.step.entry.seq >= until:
            break
        lines = under_a_day(told)
        if lines and beat.day != day:
            if day:
                yield ""
            day = beat.day
            yield [("heading", f"== Day {day} ==")]
        number = f"#{beat.step.entry.seq}"
        for line in lines:
            ((style, text),) = styled(line)
            for row in text.split("\n"):
                margin: list[Span] = [("dim", f"{number:<{_MARGIN - 1}} ")] if gm else []
                yield [*margin, (style, row)]
                number = ""
    if not day:
        yield why_empty(sieve)

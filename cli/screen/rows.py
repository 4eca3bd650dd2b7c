"""Rows of styled text, cut and joined to an exact width."""

import re
from collections.abc import Sequence
from itertools import groupby, zip_longest

from wcwidth import wcwidth

from deadlog.cli.terminal.output import Span, neutralise, plain

Row = list[Span]  # a span may have several styles, with spaces between them

DIVIDER = " │ "
NARROWEST_WITH_PANEL = 60
WIDEST_STORY = 100
_PANEL = (26, 48)  # its least and most columns


def cells(text: str) -> int:
    """Letter by letter, as prompt_toolkit lays them out."""
    return len(text) if text.isascii() else sum(max(0, wcwidth(letter)) for letter in text)


def length(row: Sequence[Span]) -> int:
    return cells(plain(row))


def cut(row: Sequence[Span], columns: int) -> Row:
    """On one line, with an ellipsis where it was too long."""
    row = [(style, neutralise(text).replace("\n", " ")) for style, text in row]
    if length(row) <= columns:
        return row
    kept, room = Row(), columns - 1
    for style, text in row:
        for at, letter in enumerate(text):
            if (room := room - cells(letter)) < 0:
                return [*kept, (style, text[:at] + "…" * (columns > 0))]
        kept.append((style, text))
    return kept


def fit(row: Sequence[Span], columns: int) -> Row:
    row = cut(row, columns)
    return [*row, ("", " " * (columns - length(row)))]


def spread(left: Sequence[Span], right: Sequence[Span], columns: int) -> Row:
    """One at each end. The left one gives way."""
    right = cut(right, columns)
    room = columns - length(right)
    return [*fit(cut(left, max(0, room - bool(length(right)))), room), *right]


def rule(columns: int, left: Sequence[Span] = (), right: Sequence[Span] = ()) -> Row:
    """A line across, with words at either end."""
    tail: Row = cut([("", " "), *right], columns) if right else []
    head: Row = cut([*left, ("", " ")], columns - length(tail)) if left else []
    return [*head, ("dim", "─" * (columns - length(head) - length(tail))), *tail]


def bar(left: Sequence[Span], right: Sequence[Span], columns: int) -> Row:
    """The row at the top of a screen."""
    row = spread([("", " "), *left], [*right, ("", " ")], columns)
    return [(f"bar {style}".strip(), text) for style, text in row]


def shares(columns: int, *, panel: bool) -> tuple[int, int]:
    """The columns of the story, and of the panel beside it."""
    if not panel:
        return min(columns, WIDEST_STORY), 0
    side = min(max(_PANEL[0], columns // 3), _PANEL[1], columns // 2)
    return min(columns - side - len(DIVIDER), WIDEST_STORY), side - (side > _PANEL[0])


def beside(story: Sequence[Row], panel: Sequence[Row], left: int, right: int) -> list[Row]:
    if not right:
        return list(story)
    pairs = zip_longest(story, panel[: len(story)], fillvalue=[("", "")])
    return [[*fit(told, left), ("dim", DIVIDER), *cut(side, right)] for told, side in pairs]


def lit(row: Row, sought: str) -> Row:
    """With each match of a search marked."""
    matches = re.finditer(re.escape(sought), plain(row), re.IGNORECASE) if sought else ()
    if not (marked := {at for found in matches for at in range(*found.span())}):
        return row
    letters = enumerate((style, letter) for style, text in row for letter in text)
    runs = groupby(letters, key=lambda one: "found" if one[0] in marked else one[1][0])
    return [(style, "".join(letter for _, (_, letter) in run)) for style, run in runs]


def hints(pairs: Sequence[tuple[str, str]], columns: int) -> Row:
    """Keys and what they do, as many as there is room for."""
    row: Row = []
    for key, does in pairs:
        hint = [("key", f" {key}"), ("dim", f" {does} ")]
        if length([*row, *hint]) - 1 <= columns:
            row += hint
    return row

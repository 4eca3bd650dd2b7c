"""Numbered options, as lines."""

from collections.abc import Sequence

from deadlog.cli.terminal import output
from deadlog.cli.terminal.output import Span, Styled

_ONE_ROW = 72  # options that fit in this many columns share a row
_MARK = ("key", " [Enter]")
_GAP = ("", " ")


def option_lines(labels: Sequence[str], default: int) -> list[Styled]:
    """Numbered from 1. `default` is the index of the one that Enter takes."""
    options: list[list[Span]] = [
        [("key", f"  {index + 1} "), ("", label), *([_MARK] if index == default else [])]
        for index, label in enumerate(labels)
    ]
    row = [span for option in options for span in (*option, _GAP)][:-1]
    return [row] if row and output.width(output.plain(row)) <= _ONE_ROW else [*options]

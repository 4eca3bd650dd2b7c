"""Numbered options."""

from collections.abc import Mapping, Sequence

from deadlog.cli.exits import DONE, FOUND_FAULTS
from deadlog.cli.terminal import output
from deadlog.cli.terminal.output import Span, Styled
from deadlog.cli.terminal.plain import Console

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


def pick(console: Console, question: str, labels: Mapping[str, str], default: str = "") -> str:
    """Ask outside a campaign, and give the key. Leaving instead ends the program."""
    keys = list(labels)
    if len(keys) == 1:
        return keys[0]
    marked = keys.index(default) if default in keys else 0
    answers = {"": keys[marked], **{str(number): key for number, key in enumerate(keys, 1)}}
    console.show_together([[("bold", question)], *option_lines(list(labels.values()), marked)])
    while (line := console.read("> ")) is not None and line.strip().casefold() not in ("q", "quit", "exit"):
        if line.strip() in answers:
            return answers[line.strip()]
        console.complain(
            f"Type a number from 1 to {len(keys)}, or `quit`. `deadlog --help` lists the commands."
        )
        if not console.attended:
            raise SystemExit(FOUND_FAULTS)
    raise SystemExit(DONE)

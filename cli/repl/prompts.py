"""A question or a menu, as it is put to the player."""

from collections.abc import Sequence

from deadlog.cli import output
from deadlog.cli.output import Span, Styled
from deadlog.engine.game import Menu
from deadlog.events.records import Question

_ONE_ROW = 72  # options that fit in this many columns share a row


def prompt_lines(prompt: Question | Menu, hint: str = "") -> list[Styled]:
    if isinstance(prompt, Question) and prompt.kind == "dice":
        return []  # it stands before the cursor
    lines: list[Styled] = [[("dim", f"Tip: {hint}")]] if hint else []
    lines += [[("" if row.startswith(" ") else "bold", row)] for row in prompt.text.split("\n") if row]
    if not prompt.options and prompt.default:
        lines.append([("dim", f"  [Enter] {prompt.default}")])
    keys = [option.key for option in prompt.options]
    default = keys.index(prompt.default) if prompt.default in keys else -1
    return [*lines, *option_lines([option.label for option in prompt.options], default)]


def option_lines(labels: Sequence[str], default: int) -> list[Styled]:
    """Numbered from 1. `default` is the index of the one that Enter takes."""
    options: list[list[Span]] = [
        [("key", f"  {index + 1} "), ("", label), *([_MARK] if index == default else [])]
        for index, label in enumerate(labels)
    ]
    row = [span for option in options for span in (*option, _GAP)][:-1]
    return [row] if row and output.width(output.plain(row)) <= _ONE_ROW else [*options]


_MARK: Span = ("key", " [Enter]")
_GAP: Span = ("", " ")

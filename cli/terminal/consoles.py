"""Choosing a console: the keyboard's where there is a terminal, and plain lines anywhere else."""

import sys
from collections.abc import Sequence

from deadlog.cli.terminal import output
from deadlog.cli.terminal.output import Styled
from deadlog.cli.terminal.plain import Console


def open_console() -> Console:
    if output.on_terminal(sys.stdin) and output.on_terminal():
        from deadlog.cli.terminal.keyboard import Terminal

        return Terminal()
    return Console()


def page(lines: Sequence[Styled], hang: int | None = None) -> None:
    """Print, a screenful at a time on a terminal."""
    short = len(lines) * 2 < output.screen_size()[1]
    console = Console() if short else open_console()
    for line in lines:
        console.show(line, hang)

"""Choosing between the full screen and the scrolling prompt."""

import os
import sys

from deadlog.cli.terminal.consoles import open_console
from deadlog.cli.terminal.output import on_terminal
from deadlog.cli.terminal.plain import Console


def can_fill() -> bool:
    dumb = os.environ.get("TERM", "").casefold() in ("dumb", "unknown")
    return not dumb and on_terminal(sys.stdin) and on_terminal()


def open_screen(*, plain: bool) -> Console:
    if plain or not can_fill():
        return open_console()
    from deadlog.cli.screen.console import FullScreen

    return FullScreen()

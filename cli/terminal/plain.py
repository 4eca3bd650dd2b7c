"""The console on plain standard input and output, which is how a script plays."""

import sys
from collections.abc import Callable, Iterator, Sequence
from io import BufferedIOBase
from typing import Protocol, cast

from deadlog.cli.terminal import output
from deadlog.cli.terminal.options import option_lines
from deadlog.cli.terminal.output import Styled
from deadlog.engine.text.files import MAX_BYTES, clean_text, decode
from deadlog.events.classes import record

MAX_LINE = 10_000
_CHUNK = 1 << 16


@record
class Suggestion:
    text: str
    replaces: int  # characters before the cursor
    help: str = ""


class Listener(Protocol):
    """Whatever the next line is for."""

    @property
    def asking(self) -> bool: ...

    def toolbar(self, typed: str) -> str: ...

    def suggest(self, typed: str) -> Sequence[Suggestion]: ...


class Screen:
    """What only a real terminal has."""

    def clear(self) -> None:
        """Leave nothing of the GM's on it, or under the up arrow."""

    def remember(self, line: str) -> None:
        """For later sittings, and whoever is at the keyboard then."""

    def look(self) -> None:
        """What is shown next answers a query, and is no part of the story."""

    def step_aside(self, run: Callable[[], None]) -> None:
        """For something that wants the whole terminal."""
        run()


class Console(Screen):
    """Plain lines. A script is streamed, so it may be endless."""

    fills_the_screen = False

    def __init__(self) -> None:
        # A person who pipes the output away still types, and a slip should not end their game.
        self.attended = output.on_terminal(sys.stdin)
        self.line_number = 0
        self._lines = script_lines(cast(BufferedIOBase, sys.stdin.buffer)) if sys.stdin else iter(())

    def show(self, line: Styled, hang: int | None = None) -> None:
        output.show(line, hang=hang)

    def show_together(self, lines: Sequence[Styled]) -> None:
        """Lines that must be on the screen at the next prompt."""
        output.show(*lines)

    def offer(self, question: str, labels: Sequence[str], default: int) -> None:
        """Put a question, for the lines that are read until it is `answered`."""
        self.show_together([[("bold", question)], *option_lines(labels, default)])

    def answered(self, label: str) -> None:
        """It is asked no longer."""

    def warn(self, message: str) -> None:
        output.show([("warning", message)], err=True)

    def complain(self, message: str) -> None:
        output.show(message if self.attended else f"Line {self.line_number}: {message}", err=True)

    def read(self, prompt: str, listener: Listener | None = None) -> str | None:
        """The next line, or None at the end of input."""
        for line in self._lines:
            self.line_number += 1
            if not line.startswith("#"):
                if line or listener is None or listener.asking:
                    output.show(f"{prompt}{line[:MAX_LINE]}".rstrip())
                return line
        return None


def script_lines(stream: BufferedIOBase) -> Iterator[str]:
    """Each line, trimmed, as soon as it has arrived."""
    while data := stream.read1(_CHUNK):
        # Text is decoded in whole lines, and a wide encoding pads the last one's end with zeros.
        while (
            len(data) < MAX_BYTES
            and not data.rstrip(b"\0").endswith(b"\n")
            and (more := stream.read1(_CHUNK))
        ):
            data += more
        if len(data) >= MAX_BYTES:
            data += stream.readline(MAX_LINE)
        *lines, last = (line.strip() for line in clean_text(decode(data)).split("\n"))
        yield from [*lines, last] if last else lines

"""Where lines come from and go to: a terminal, or plain standard input and output."""

import codecs
import re
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, BinaryIO

from deadlog.cli import output
from deadlog.cli.output import Styled
from deadlog.engine.files import clean_text, decode

if TYPE_CHECKING:
    from deadlog.cli.repl.interpreter import Interpreter

MAX_LINE = 10_000

_LINE_END = re.compile(r"\r\r?\n|\r(?=[^\r\n]|\r[^\n])|\n")
_BYTES = "latin-1"  # carries bytes as they are, for each line to be decoded by itself


class Console:
    """Plain lines. A script is streamed, so it may be endless."""

    def __init__(self) -> None:
        # A person who pipes the output away still types, and a slip should not end their game.
        self.attended = output.on_terminal(sys.stdin)
        self.line_number = 0
        self._lines = script_lines(sys.stdin.buffer) if sys.stdin else iter(())

    def show(self, line: Styled, hang: int | None = None) -> None:
        output.show(line, hang=hang)

    def show_together(self, lines: Sequence[Styled]) -> None:
        """Lines that must be on the screen at the next prompt."""
        output.show(*lines)

    def complain(self, message: str) -> None:
        output.show(message if self.attended else f"Line {self.line_number}: {message}", err=True)

    def read(self, prompt: str, interpreter: "Interpreter | None" = None) -> str | None:
        """The next line, or None at the end of input."""
        for line in self._lines:
            self.line_number += 1
            if not line.startswith("#"):
                if line or interpreter is None or interpreter.asking:
                    output.show(f"{prompt}{line[:MAX_LINE]}".rstrip())
                return line
        return None


def open_console() -> Console:
    if output.on_terminal(sys.stdin) and output.on_terminal():
        from deadlog.cli.repl.terminal import Terminal

        return Terminal()
    return Console()


def page(lines: Sequence[Styled], hang: int | None = None) -> None:
    """Print, a screenful at a time on a terminal."""
    short = len(lines) * 2 < output.screen_size()[1]
    console = Console() if short else open_console()
    for line in lines:
        console.show(line, hang)


def script_lines(stream: BinaryIO) -> Iterator[str]:
    """Each line as soon as it has arrived, trimmed, in whatever encoding an editor saved it."""
    read = getattr(stream, "read1", stream.read)
    chunk = read(65536)
    while 0 < len(chunk) < 4 and b"\n" not in chunk and (more := read(65536)):
        chunk += more
    encoding = _encoding(chunk)
    decoder = codecs.getincrementaldecoder(encoding)("replace")

    def tidied(raw: str) -> str:
        return clean_text(decode(raw.encode(_BYTES if encoding == _BYTES else "utf-8"))).strip()

    rest = ""
    while chunk:
        *lines, rest = _LINE_END.split(rest + decoder.decode(chunk))
        yield from map(tidied, lines)
        if len(rest) > 8 * MAX_LINE:
            yield rest  # to be refused for its length, without waiting for an end that may never come
            rest = ""
        chunk = read(65536)
    *lines, last = map(tidied, rest.split("\r"))
    yield from lines
    if last:
        yield last


def _encoding(head: bytes) -> str:
    for encoding, size in (("utf-32-le", 4), ("utf-32-be", 4), ("utf-16-le", 2), ("utf-16-be", 2)):
        first = head[:size].decode(encoding, "replace")
        if first == "\ufeff" or "\t" <= first <= "~":
            return encoding
    return _BYTES

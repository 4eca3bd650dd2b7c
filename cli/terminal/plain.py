"""The console on plain standard input and output, which is how a script plays."""

import codecs
import re
import sys
from collections.abc import Iterator, Sequence
from typing import BinaryIO, Protocol

from attrs import frozen

from deadlog.cli.terminal import output
from deadlog.cli.terminal.output import Styled
from deadlog.engine.text.files import clean_text, decode

MAX_LINE = 10_000

_LINE_END = re.compile(r"\r\r?\n|\r(?=[^\r\n]|\r[^\n])|\n")
_BYTES = "latin-1"  # carries bytes as they are, for each line to be decoded by itself


@frozen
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

    def read(self, prompt: str, listener: Listener | None = None) -> str | None:
        """The next line, or None at the end of input."""
        for line in self._lines:
            self.line_number += 1
            if not line.startswith("#"):
                if line or listener is None or listener.asking:
                    output.show(f"{prompt}{line[:MAX_LINE]}".rstrip())
                return line
        return None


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

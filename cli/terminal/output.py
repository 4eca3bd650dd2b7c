"""Everything that reaches the terminal goes out here, so users' text can only ever be text."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import Literal, TextIO

import click

Style = Literal["", "bold", "dim", "heading", "key", "good", "bad", "warning", "secret"]
Span = tuple[str, str]  # a Style and its text
# One line: plain text, or style-and-text pairs. A newline in it starts another row.
Styled = str | Sequence[Span]

MAX_WIDTH = 100

_CODES = {
    "bold": "1",
    "dim": "2",
    "heading": "1;36",
    "key": "1;36",
    "good": "32",
    "bad": "31",
    "warning": "33",
    "secret": "35",
}
# Control characters, lone surrogates, and the marks that reorder or break a line.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PIECES = re.compile(r"\n| +|[^ \n]+")
_PATIENCE = 0.5  # seconds of work before a progress display is worth its flicker


def neutralise(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text).replace("\t", " ")


def width(text: str) -> int:
    """In terminal columns."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(0, int(wcswidth(neutralise(text).replace("\n", " "))))


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def shorten(text: str, columns: int) -> str:
    return text if width(text) <= columns else _cut(text, columns - 3)[0] + "..."


def _cut(text: str, columns: int) -> tuple[str, str]:
    used = 0
    for index, char in enumerate(text):
        used += width(char)
        if used > columns and index:
            return text[:index], text[index:]
    return text, ""


def spans(line: Styled) -> list[Span]:
    return [("", line)] if isinstance(line, str) else list(line)


def plain(line: Styled) -> str:
    return "".join(text for _, text in spans(line))


def beneath(remark: str) -> Styled:
    return [("dim", f"  {remark}")]


def aligned(rows: Iterable[Sequence[str]], indent: str = "") -> list[str]:
    """Rows of cells as lines whose columns line up."""
    table = list(rows)
    widths = [max(map(width, column)) for column in zip(*table, strict=True)]
    return [(indent + "  ".join(map(pad, row, widths))).rstrip() for row in table]


def wrap(line: Styled, columns: int, hang: int | None = None) -> list[list[Span]]:
    """Break at spaces. Later rows are indented by `hang`, as far as the first, or clear of a leading key."""
    line = spans(line)
    if hang is None and len(line) > 1 and line[0][0] == "key" and line[0][1].endswith(" "):
        hang = width(line[0][1])
    rows: list[list[Span]] = [[]]
    used = indent = 0
    gap: list[Span] = []
    for style, text in line:
        for piece in _PIECES.findall(neutralise(text)):
            if piece == "\n":
                rows.append([])
                used, gap = 0, []
            elif piece[0] == " ":
                gap.append((style, piece))
            else:
                lead = len(plain(gap))
                if not used:
                    indent = min(lead if hang is None else hang, columns // 2)
                if used and gap and used + lead + width(piece) > columns:
                    rows.append([("", " " * indent)])
                    used = indent
                else:
                    rows[-1] += gap
                    used += lead
                gap = []
                while used + width(piece) > columns and len(piece) > 1:
                    head, piece = _cut(piece, columns - used)
                    rows[-1].append((style, head))
                    rows.append([("", " " * indent)])
                    used = indent
                rows[-1].append((style, piece))
                used += width(piece)
    return rows


def on_terminal(stream: TextIO | None = None) -> bool:
    stream = stream or sys.stdout
    return stream is not None and not stream.closed and stream.isatty()


def use_colour(stream: TextIO | None = None) -> bool:
    return on_terminal(stream) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def screen_size() -> tuple[int, int]:
    """Columns to fill, and rows."""
    columns, rows = shutil.get_terminal_size()
    return max(20, min(columns - 1, MAX_WIDTH)), max(6, rows)


def rows_of(line: Styled, *, err: bool = False, hang: int | None = None) -> list[str]:
    """Ready to print. Off a terminal nothing is wrapped, so that `grep` finds whole sentences."""
    stream = sys.stderr if err else sys.stdout
    if not on_terminal(stream):
        return neutralise(plain(line)).split("\n")
    rows = wrap(line, screen_size()[0], hang)
    return [_paint(row) if use_colour(stream) else plain(row) for row in rows]


def _paint(row: Sequence[Span]) -> str:
    painted, current = "", ""
    for style, text in (*row, ("", "")):
        if style != current:
            painted += "\x1b[0m" * bool(current) + (f"\x1b[{_CODES[style]}m" if style else "")
            current = style
        painted += text
    return painted


def emit(rows: Iterable[str], *, err: bool = False) -> None:
    """Print what `rows_of` made."""
    if text := "".join(f"{row}\n" for row in rows):
        click.echo(text, nl=False, err=err)


def show(*lines: Styled, err: bool = False, hang: int | None = None) -> None:
    emit((row for line in lines for row in rows_of(line, err=err, hang=hang)), err=err)


def show_json(value: object) -> None:
    """In ASCII, which every encoding and terminal passes through unchanged."""
    import json

    click.echo(json.dumps(value, indent=2).replace("\x7f", "\\u007f"))


class Progress:
    """A bar on standard error. Only slow work on a terminal shows anything."""

    def __init__(self, label: str) -> None:
        self._label = shorten(neutralise(label), 40)
        self._watched = on_terminal(sys.stderr)
        self._due: float | None = None
        self._shown = ""

    def update(self, done: int, total: int) -> None:
        """The bar goes when the work is done, and may then be used again."""
        if done >= total:
            self.clear()
        elif self._due is None:
            self._due = monotonic() + _PATIENCE
        elif self._watched and monotonic() >= self._due:
            self._due = monotonic() + 0.1
            self._shown = f"{self._label} [{'#' * (20 * done // total):.<20}] {done / total:4.0%}"
            click.echo(f"\r{self._shown}", nl=False, err=True)

    def clear(self) -> None:
        if self._shown:
            click.echo(f"\r{' ' * width(self._shown)}\r", nl=False, err=True)
        self._due, self._shown = None, ""


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how much is done."""
    bar = Progress(label)
    bar.update(0, total)
    try:
        yield lambda done: bar.update(done, total)
    finally:
        bar.clear()

"""Everything that reaches the terminal goes out here, so users' text can only ever be text."""

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from time import monotonic
from typing import TYPE_CHECKING, Literal, NoReturn, TextIO

import click
import wcwidth

if TYPE_CHECKING:
    from tqdm import tqdm

Style = Literal["", "bold", "dim", "heading", "key", "good", "bad", "warning", "secret"]
Span = tuple[str, str]  # a Style and its text
# One line: plain text, or style-and-text pairs. A newline in it starts another row.
Styled = str | Sequence[Span]

MAX_WIDTH = 100

STYLES = {
    "": "",
    "bold": "bold",
    "dim": "dim",
    "heading": "bold ansicyan",
    "key": "bold ansicyan",
    "good": "ansigreen",
    "bad": "ansired",
    "warning": "ansiyellow",
    "secret": "ansimagenta",
}
# Control characters, lone surrogates, and the marks that reorder or break a line.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_BAR = "{l_bar}{bar}| {remaining} left"
_PATIENCE = 0.5  # seconds of work before a progress display is worth its flicker


def neutralise(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text).replace("\t", " ")


def width(text: str) -> int:
    """In terminal columns."""
    return len(text) if text.isascii() and text.isprintable() else wcwidth.width(neutralise(text))


def pad(text: str, columns: int) -> str:
    return wcwidth.ljust(neutralise(text), columns)


def shorten(text: str, columns: int) -> str:
    return text if width(text) <= columns else wcwidth.clip(neutralise(text), 0, columns - 3).rstrip() + "..."


def spans(line: Styled) -> list[Span]:
    return [("", line)] if isinstance(line, str) else list(line)


def plain(line: Styled) -> str:
    return "".join(text for _, text in spans(line))


def beneath(remark: str) -> Styled:
    return [("dim", f"  {remark}")]


def aligned(rows: Iterable[Sequence[str]], indent: str = "") -> list[str]:
    """Rows of cells as lines whose columns line up."""
    from tabulate import tabulate  # few screens have a table, and it is slow to load

    cells = [[neutralise(cell).replace("\n", " ") for cell in row] for row in rows]
    table = tabulate(cells, tablefmt="plain", disable_numparse=True, preserve_whitespace=True)
    return [(indent + line).rstrip() for line in table.split("\n")] if cells else []


def wrap(line: Styled, columns: int, hang: int | None = None) -> list[list[Span]]:
    """Break at spaces. Later rows are indented by `hang`, as far as the first, or clear of a leading key."""
    line = spans(line)
    if hang is None and len(line) > 1 and line[0][0] == "key" and line[0][1].endswith(" "):
        hang = width(line[0][1])
    whole, styles = neutralise(plain(line)), [style for style, text in line for _ in text]
    rows, at = [], 0
    for paragraph in whole.split("\n"):
        indent = " " * min(
            len(paragraph) - len(paragraph.lstrip(" ")) if hang is None else hang, columns // 2
        )
        wrapper = textwrap.wrap if paragraph.isascii() else wcwidth.wrap  # the first is much quicker
        broken = wrapper(paragraph, columns, subsequent_indent=indent, break_on_hyphens=False)
        for number, row in enumerate(broken or [""]):
            text = row.removeprefix(indent) if number else row
            at = whole.index(text, at)
            runs = groupby(zip(styles[at:], text, strict=False), key=lambda pair: pair[0])
            styled = [(style, "".join(char for _, char in run)) for style, run in runs]
            rows.append([("", indent), *styled] if number else styled)
            at += len(text)
    return rows


def on_terminal(stream: TextIO | None = None) -> bool:
    stream = stream or sys.stdout
    if stream is None or stream.closed or not stream.isatty():
        return False
    # Windows calls NUL a terminal too. Python opens a real console with a class of its own.
    return sys.platform != "win32" or "Console" in type(getattr(stream.buffer, "raw", stream.buffer)).__name__


def use_colour(stream: TextIO | None = None) -> bool:
    return on_terminal(stream) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def screen_size() -> tuple[int, int]:
    """Columns to fill, and rows."""
    columns, rows = shutil.get_terminal_size()
    return max(20, min(columns - 1, MAX_WIDTH)), max(6, rows)


def rows_of(line: Styled, *, err: bool = False, hang: int | None = None) -> list[list[Span]]:
    """Ready to print. Off a terminal nothing is wrapped, so that `grep` finds whole sentences."""
    if on_terminal(sys.stderr if err else sys.stdout):
        return wrap(line, screen_size()[0], hang)
    return [[("", row)] for row in neutralise(plain(line)).split("\n")]


def emit(rows: Iterable[Sequence[Span]], *, err: bool = False) -> None:
    """Print what `rows_of` made."""
    stream = sys.stderr if err else sys.stdout
    pieces = [(STYLES[style], text) for row in rows for style, text in (*row, ("", "\n"))]
    if use_colour(stream) and any(style for style, _ in pieces):
        from prompt_toolkit import output, renderer, styles  # a script never needs it

        renderer.print_formatted_text(output.create_output(stream), [*pieces], styles.Style([]))
    elif pieces:
        click.echo("".join(text for _, text in pieces), nl=False, err=err)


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
        self._bar: tqdm[NoReturn] | None = None
        self._due: float | None = None  # when the bar may appear

    def update(self, done: int, total: int) -> None:
        """The bar goes when the work is done, and may then be used again."""
        if done >= total:
            self.clear()
        elif self._bar is not None:
            self._bar.update(done - self._bar.n)
        else:
            self._due = self._due or monotonic() + _PATIENCE
            if monotonic() >= self._due and on_terminal(sys.stderr):
                from tqdm import tqdm  # it is slow to load, and most work is over before it is due

                self._bar = tqdm(desc=self._label, total=total, initial=done, leave=False, bar_format=_BAR)

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = self._due = None


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how much is done."""
    bar = Progress(label)
    try:
        yield lambda done: bar.update(done, total)
    finally:
        bar.clear()

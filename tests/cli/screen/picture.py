"""The README's picture, from the real screen: `python -m tests.cli.screen.picture` writes docs/screen.svg."""

import re
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

from tests.cli.screen.terminal import Terminal

PICTURE = Path(__file__).parents[3] / "docs" / "screen.svg"
SIZE, SEED = (100, 30), 3
WIDE, HIGH, MARGIN = 9, 19, 12  # pixels
PAPER, INK = "#17171a", "#d8d8d8"
# Fonts draw these with gaps. Each is the left, top, width and height of a part of its cell.
SHAPES = {"─": (0, 9, 9, 1), "│": (4, 0, 1, 19), "┴": (0, 9, 9, 1), "▌": (0, 0, 3, 19), "■": (1, 6, 7, 8)}


def _shape(x, y, left, top, wide, high, paint):
    place = f'x="{MARGIN + x * WIDE + left}" y="{MARGIN + y * HIGH + top}"'
    return f'<rect {place} width="{wide}" height="{high}" {paint}/>'


def _row(screen, y):
    cells = [(x, screen.buffer[y][x]) for x in range(screen.columns)]
    for (look, shape), run in groupby(cells, lambda one: (one[1]._replace(data=""), SHAPES.get(one[1].data))):
        columns, letters = zip(*((x, cell.data) for x, cell in run), strict=True)
        colour, x, text = INK if look.fg == "default" else f"#{look.fg}", columns[0], "".join(letters)
        if look.reverse:
            yield _shape(x, y, 0, 0, WIDE * len(columns) + 0.5, HIGH, f'fill="{colour}"')
        paint = f'fill="{PAPER if look.reverse else colour}"' + ' opacity=".6"' * look.blink
        if shape and shape[2] == WIDE:
            yield _shape(x, y, 0, shape[1], WIDE * len(columns), shape[3], paint)
        elif shape:
            yield from (_shape(one, y, *shape, paint) for one in columns)
        else:
            weight = ' font-weight="bold"' * look.bold
            for words in re.finditer(r"\S+(?: \S+)*", text):  # a browser would close up any wider gap
                left = MARGIN + (x + words.start()) * WIDE
                place = f'x="{left}" y="{MARGIN + y * HIGH + 14}" textLength="{len(words[0]) * WIDE}"'
                yield f"<text {place} {paint}{weight}>{escape(words[0])}</text>"


def svg(screen):
    wide, high = screen.columns * WIDE + 2 * MARGIN, screen.lines * HIGH + 2 * MARGIN
    font = 'font-family="\'DejaVu Sans Mono\', Menlo, Consolas, monospace" font-size="15"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {wide} {high}" width="{wide}" {font}'
            ' xml:space="preserve" style="white-space:pre">',
            f'<rect width="{wide}" height="{high}" rx="8" fill="{PAPER}"/>',
            *(part for y in range(screen.lines) for part in _row(screen, y)),
            "</svg>\n",
        ]
    )


def settle(game):
    game.read(10)
    while game.read(0.6):
        pass


def main():
    """It presses Enter until the first round of orders, and picks the first order."""
    with tempfile.TemporaryDirectory() as home:
        arguments = ("new", "picture", "--seed", SEED, "--start", "classic")
        with Terminal(*arguments, size=SIZE, env={"DEADLOG_HOME": home}) as game:
            game.shows("Party")
            while not ("Play the round" in game.text and "to drop it" in game.text):
                assert "takes back the last choice" not in game.text, (
                    "No fight asked for orders. Try another seed."
                )
                game.press("\r")
                settle(game)
            game.press("1")
            settle(game)
            PICTURE.write_text(svg(game.screen), "utf-8", newline="\n")


if __name__ == "__main__":
    main()

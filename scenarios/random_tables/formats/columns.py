"""What each column of a grid is for, and so which tables the grid holds.

A column holds rolls or text. Each column of rolls goes with the text after it, and that one rule covers a
table printed in two halves, several tables side by side, and several columns of rolls for one list.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from deadlog.events.classes import record
from deadlog.scenarios.random_tables.ranges import RANGE, dice_in_heading, is_date, spans_in

Line = tuple[int, list[str]]
"""A line's number in the file, and its cells."""

_ROLL = re.compile(r"(?i)rolls?|die|dice|dice ?:.*|(?:die|dice) roll|roll range|range|#|no\.?|nr\.?|number|%")
LOW = re.compile(r"(?i)(?:roll[ _]?)?(?:low|min|minimum|from|floor|start)")
HIGH = re.compile(r"(?i)(?:roll[ _]?)?(?:high|max|maximum|to|ceiling|end)")
WEIGHT = re.compile(r"(?i)weight|weighting|chance|frequency|odds|probability")
RESULT = re.compile(r"(?i)results?|text|entry|entries|outcomes?|descriptions?|values?|items?|names?|effects?")
_NO_ROLL = re.compile(r"[-–—]*|(?i:n/?a)")
_ROLL_AND_TEXT = re.compile(rf"({RANGE})[.):]? +(\D.*)")
MOST_COLUMNS = 40


def names_the_roll(cell: str) -> bool:
    dice, rest = dice_in_heading(cell)
    return bool(
        _ROLL.fullmatch(cell) or (dice and (not rest or _ROLL.fullmatch(rest) or RESULT.fullmatch(rest)))
    )


def names_a_column(cell: str) -> bool:
    return names_the_roll(cell) or any(word.fullmatch(cell) for word in (LOW, HIGH, WEIGHT, RESULT))


def is_numbered(cell: str) -> bool:
    return is_date(cell) or all(spans_in(part) for part in cell.split(";"))


def are_rows(cells: Sequence[str]) -> bool:
    """Each holds its own roll and its text."""
    return any(cells) and all(map(_ROLL_AND_TEXT.fullmatch, filter(None, cells)))


def cell_at(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


@record
class Grid:
    header: Sequence[str]
    body: Sequence[Line]
    name: str = ""  # that tells it from the others of its grid

    @property
    def width(self) -> int:
        return min(MOST_COLUMNS, len(self.header) or max(len(cells) for _, cells in self.body))

    def heading(self, column: int) -> str:
        return cell_at(self.header, column)

    def column(self, column: int) -> list[str]:
        """Its cells that are filled."""
        cells = (cell_at(cells, column) for _, cells in self.body)
        return [cell for cell in cells if not _NO_ROLL.fullmatch(cell)]

    def lows(self, column: int) -> list[int]:
        return [spans[0][0] or 0 for cell in self.column(column) if (spans := spans_in(cell))]

    def climbs(self, column: int) -> bool:
        lows = self.lows(column)
        return 2 * len(lows) > len(self.column(column)) and all(a < b for a, b in pairwise(lows))

    def only(self, columns: Sequence[int], name: str = "") -> "Grid":
        """Less the lines that have nothing in the first of them."""
        body = [(line, [cell_at(cells, column) for column in columns]) for line, cells in self.body]
        header = [self.heading(column) for column in columns] if self.header else []
        return Grid(header, [line for line in body if not _NO_ROLL.fullmatch(line[1][0])], name)

    @property
    def roll_column(self) -> int | None:
        """The first column of ranges: one headed as such, or else the first that mostly holds them."""
        columns = range(min(MOST_COLUMNS, max(len(cells) for _, cells in self.body)))
        counts = {column: sum(map(is_numbered, self.column(column))) for column in columns}
        for column in columns:
            heading = self.heading(column)
            if counts[column] and (
                names_the_roll(heading) or LOW.fullmatch(heading) or dice_in_heading(heading)[0]
            ):
                return column
        for column in columns:
            # Further right, numbers are prices or counts unless they climb and have no other heading.
            unheaded = self.climbs(column) and self.lows(column)[0] <= 1 and not self.heading(column)
            mostly = counts[column] * 2 >= len(self.body) and not WEIGHT.fullmatch(self.heading(column))
            if mostly and (column == 0 or unheaded):
                return column
        return None


def tables_in(grid: Grid) -> list[Grid]:
    """Each with one column of rolls at most."""
    grid = _unpacked(grid)
    first = grid.roll_column
    if first is None or LOW.fullmatch(grid.heading(first)):
        return [grid]
    if matrix := _two_way(grid):
        return [matrix]
    rolls = [first]
    rolls += [column for column in range(first + 1, grid.width - 1) if _also_rolls(grid, first, column)]
    if len(rolls) == 1:
        return [grid]
    found: list[Grid] = []
    for part in _parts(grid, rolls):
        taken = set(found[-1].lows(0)) if found else set()
        if taken and part.header == found[-1].header and taken.isdisjoint(part.lows(0)):
            lines = sorted([*found[-1].body, *part.body], key=lambda line: Grid([], [line]).lows(0))
            found[-1] = Grid(part.header, lines)
        elif part.body:
            found.append(part)
    return found


def _also_rolls(grid: Grid, first: int, column: int) -> bool:
    heading = grid.heading(column)
    if not grid.climbs(column):
        return False
    if names_the_roll(heading) or dice_in_heading(heading)[0] or heading == grid.heading(first):
        return True
    beside = all(grid.climbs(between) for between in range(first, column))
    return beside and not names_the_roll(grid.heading(first)) and grid.lows(column)[0] == grid.lows(first)[0]


def _parts(grid: Grid, rolls: list[int]) -> Iterator[Grid]:
    for column in rolls:
        start = next(one for one in range(column, grid.width) if one not in rolls)
        end = next((one for one in rolls if one > start), grid.width)
        shares_its_text = column + 1 in rolls or column - 1 in rolls
        yield grid.only([column, *range(start, end)], grid.heading(column) * shares_its_text)


def _unpacked(grid: Grid) -> Grid:
    """Cells such as "4 Soap", whose numbers run on from one column to the next."""
    lines = [(0, list(grid.header))] * are_rows(grid.header) + list(grid.body)
    found = [_ROLL_AND_TEXT.fullmatch(cell) for _, cells in lines for cell in cells if cell]
    lows = sorted(spans[0][0] or 0 for one in found if one and (spans := spans_in(one[1])))
    if len(lows) < max(4, len(found)) or lows[0] != 1 or len(set(lows)) < len(lows):
        return grid

    def halves(cell: str) -> Sequence[str]:
        return both.groups() if (both := _ROLL_AND_TEXT.fullmatch(cell)) else ("", "")

    return Grid([], [(line, [half for cell in cells for half in halves(cell)]) for line, cells in lines])


def _two_way(grid: Grid) -> Grid | None:
    """One die picks the line and another the column."""
    tops = [[spans_in(cell) for cell in cells] for cells in (grid.column(0), grid.header[1:])]
    sides = [spans[-1][-1][1] for spans in tops if len(spans) > 1 and all(spans) and spans[-1]]
    if len(sides) < 2 or not all(sides):
        return None
    lines = [
        (line, [f"{cells[0]};{across}", text])
        for line, cells in grid.body
        for across, text in zip(grid.header[1:], cells[1:], strict=False)
    ]
    return Grid([";".join(f"1d{size}" for size in sides), "Result"], lines)

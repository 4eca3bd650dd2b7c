"""A table as a reader found it, and the checks that turn it into one that can be rolled."""

import itertools
import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from attrs import Factory, define

from deadlog.engine.notation.cursor import NotationError
from deadlog.engine.notation.parser import parse
from deadlog.engine.notation.syntax import MAX_SIDES, Dice, dice_in
from deadlog.engine.text.files import clean_text
from deadlog.events.errors import Refusal
from deadlog.scenarios.random_tables.model import MAX_ROWS, Row, Table, rolls_of, span
from deadlog.scenarios.random_tables.ranges import Span, spans_in

_MOST_LISTED = 50


def tidy(text: str) -> str:
    return " ".join(clean_text(text).split())


@define
class Draft:
    name: str = ""
    dice: str = ""
    rows: list[tuple[Span, str]] = Factory(list)
    aliases: list[str] = Factory(list)
    warnings: list[str] = Factory(list)
    column: str = ""  # the heading that tells it from others of the same grid
    spare: bool = False  # one column of the draft before it

    def add(self, spans: Sequence[Span], text: str) -> None:
        if len(self.rows) + len(spans) > MAX_ROWS:
            raise Refusal(f"a table has more than the limit of {MAX_ROWS:,} rows.")
        self.rows += [(each, tidy(text)) for each in spans]

    def append(self, text: str, weight: int = 1) -> None:
        """Add a row that has no numbers of its own."""
        last = (self.rows[-1][0][1] or 0) if self.rows else 0
        self.add([(last + 1, last + weight)], text)

    def extend_last(self, text: str) -> None:
        rolls, start = self.rows[-1]
        joint = "" if re.search(r"[a-z]-$", start[-2:]) else " "
        self.rows[-1] = (rolls, f"{start}{joint}{tidy(text)}".strip())


def digit_spans(cell: str, dice: str) -> list[Span] | None:
    """Iron Vault's `1-2;3` under `1d6;1d6`, as places on one die of 36 sides."""
    sizes = digit_sizes(dice)
    parts = [spans_in(part) for part in cell.split(";")]
    if len(parts) != len(sizes):
        return None
    places = [0]
    for spans, size in zip(parts, sizes, strict=True):
        faces = [face for low, high in spans or () for face in range(low or 1, min(high or size, size) + 1)]
        places = [place * size + face - 1 for place in places for face in faces]
    return [(low + 1, high + 1) for low, high in _runs(places)] or None


def digit_sizes(dice: str) -> list[int]:
    sizes = [int(found[1]) for part in dice.split(";") if (found := re.fullmatch(r"1?d([0-9]+)", part))]
    if len(sizes) <= dice.count(";") or math.prod(sizes) > MAX_ROWS:
        raise Refusal(f"{dice} must be single dice, with at most {MAX_ROWS:,} results in all.")
    return sizes


def _runs(numbers: Sequence[int]) -> Iterator[tuple[int, int]]:
    for _, run in itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        members = [number for _, number in run]
        yield members[0], members[-1]


def finish(draft: Draft) -> Table:
    warnings = draft.warnings
    found: list[tuple[Span, str]] = []
    for (low, high), text in draft.rows:
        if low is not None and high is not None and low > high:
            warnings.append(f"The range {low}-{high} runs backwards and was read as {high}-{low}.")
            low, high = high, low
        found.append(((low, high), text))
    # The last face of a d10 is printed 0.
    if len(found) > 1 and found[-1][0] == (0, 0) and found[-2][0][1] == 9:
        found[-1] = ((10, 10), found[-1][1])
    if len(found) > 1 and found[0][0] == (100, 100) and found[1][0][0] == 1:
        found.append(found.pop(0))
    numbers = sorted({end for ends, _ in found for end in ends if end is not None})
    dice = _settle_dice(draft.dice, numbers, warnings)
    totals = _totals(dice, warnings)
    lowest, highest = (totals[0], totals[-1]) if totals else (numbers[0], numbers[-1])
    rows = [
        Row(
            min(lowest, high or 0) if low is None else low,
            max(highest, low or 0) if high is None else high,
            text,
        )
        for (low, high), text in found
    ]
    warnings += [f"The row for {rolls_of(row)} has no text and was left out." for row in rows if not row.text]
    rows = [row for row in rows if row.text]
    warnings += _capped(list(_overlaps(rows)), "overlaps")
    if totals:
        warnings += _capped(list(_gaps(rows, totals)), "gaps")
        beyond = [text for row in rows if (text := _out_of_reach(row, totals, dice))]
        warnings += _capped(beyond, "rows out of reach")
    return Table(tidy(draft.name), dice, tuple(rows), tuple(dict.fromkeys(draft.aliases)), tuple(warnings))


def _capped(warnings: list[str], what: str) -> list[str]:
    more = len(warnings) - _MOST_LISTED
    return [*warnings[:-more], f"There are {more} more {what}."] if more > 0 else warnings


def _settle_dice(dice: str, numbers: list[int], warnings: list[str]) -> str:
    low, high = numbers[0], numbers[-1]
    digits = low >= 11 and all(re.fullmatch(r"[1-6]{2}", str(number)) for number in numbers)
    if dice:
        try:
            if any(dice_in(parse(dice).root)):
                return _fit(dice, low, high, digits, warnings)
            problem = "it throws no dice."
        except NotationError as error:
            problem = error.problem
        guess = _settle_dice("", numbers, warnings)
        warnings.append(f'The dice "{tidy(dice)[:40]}" cannot be rolled: {problem} {guess} fits the rows.')
        return guess
    if high - min(low, 1) >= MAX_SIDES:
        raise Refusal(f"a row is numbered past the limit of {MAX_SIDES:,}.")
    if low == 1:
        return f"1d{high}"
    if low < 1:
        return f"1d{high - low + 1}{low - 1}"
    if digits and low == 11 and high > 60:
        return "d66"
    several = 2 <= low <= 4 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20)
    guess = f"{low}d{high // low}" if several else f"1d{high}"
    warnings.append(f"No dice are named and the rows run from {low} to {high}, so {guess} is rolled.")
    return guess


def _fit(dice: str, low: int, high: int, digits: bool, warnings: list[str]) -> str:
    """Where the rows show that the heading's dice are meant another way."""
    meant = dice
    if dice == "1d66" and digits:
        meant = "d66"
    elif dice == "d66" and low < 11:
        meant = "1d66"
    elif (dice.removeprefix("1"), low, high) in (("d100", 0, 99), ("d%", 0, 99), ("d10", 0, 9)):
        meant = f"1d{high + 1}-1"
    if meant != dice:
        warnings.append(f"The rows run from {low} to {high}, so {dice} was read as {meant}.")
    return meant


def _totals(dice: str, warnings: list[str]) -> Sequence[int]:
    expression = parse(dice)
    root = expression.root
    if isinstance(root, Dice) and root == Dice(root.count, root.sides, root.kind, written=root.written):
        values = root.values
        return values if root.count == 1 else range(values[0] * root.count, values[-1] * root.count + 1)
    from deadlog.engine.notation.odds import odds

    try:
        return sorted({math.floor(total) for total in odds(expression).chances})
    except Refusal:
        warnings.append(f"{dice} has too many results to check the rows for gaps.")
        return ()


def _between(totals: Sequence[int], low: int, high: int) -> Sequence[int]:
    return totals[bisect_left(totals, low) : bisect_right(totals, high)]


def _gaps(rows: list[Row], totals: Sequence[int]) -> Iterator[str]:
    covered = totals[0] - 1
    for low, high in [*sorted((row.low, row.high) for row in rows), (totals[-1] + 1, totals[-1] + 1)]:
        if missing := _between(totals, covered + 1, low - 1):
            top = " (the top of the dice)" if missing[0] == totals[-1] else ""
            yield f"{span(missing[0], missing[-1])} has no row{top}, and is rolled again."
        covered = max(covered, high)


def _overlaps(rows: list[Row]) -> Iterator[str]:
    widest: Row | None = None
    for row in sorted(rows, key=lambda row: row.low):
        if widest and row.low <= widest.high:
            shared = span(row.low, min(row.high, widest.high))
            yield f"The rows {rolls_of(widest)} and {rolls_of(row)} overlap: {shared} gives both."
        if not widest or row.high > widest.high:
            widest = row


def _out_of_reach(row: Row, totals: Sequence[int], dice: str) -> str:
    if not _between(totals, row.low, row.high):
        return f"{dice} never rolls {rolls_of(row)}, so only a modifier reaches that row."
    if row.low < totals[0] or row.high > totals[-1]:
        return f"The row {rolls_of(row)} reaches past what {dice} can roll."
    return ""

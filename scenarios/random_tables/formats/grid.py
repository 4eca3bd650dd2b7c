"""Makes a table of rows and columns, from Markdown or a spreadsheet."""

import math
import re
from collections.abc import Sequence

from deadlog.scenarios.random_tables.draft import Draft, digit_sizes, digit_spans
from deadlog.scenarios.random_tables.formats.columns import (
    HIGH,
    LOW,
    RESULT,
    WEIGHT,
    Grid,
    cell_at,
    is_numbered,
    names_a_column,
    names_the_roll,
    tables_in,
)
from deadlog.scenarios.random_tables.ranges import Span, date_refusal, dice_in_heading, is_date, spans_in

# Days since 1900, as a spreadsheet shows a date of these decades once its format is cleared.
_DATE_SERIALS = range(36_000, 55_000)


def read_grid(grid: Grid, title: str = "", joint: str = " | ") -> list[Draft]:
    """`joint` rejoins the cells of a row that has more of them than the header."""
    parts, drafts = tables_in(grid), []
    for part in parts:
        draft = _read_table(part, title, joint)
        texts = [column for column in range(part.width) if _is_text(part, column)]
        draft.column = part.name or (part.heading(texts[0]) if len(parts) > 1 and texts else "")
        drafts.append(draft)
        if len(texts) > 1 and len(parts) == 1:
            drafts += [_one_column(part, column, draft) for column in texts]
    return drafts


def _is_text(grid: Grid, column: int) -> bool:
    cells = grid.column(column)
    return bool(grid.heading(column) and cells) and 2 * sum(map(is_numbered, cells)) < len(cells)


def _one_column(grid: Grid, column: int, whole: Draft) -> Draft:
    """An empty cell is no row of it."""
    others = [one for one in range(grid.width) if one == grid.roll_column or not _is_text(grid, one)]
    picking = [one for one in others if one == grid.roll_column or names_a_column(grid.heading(one))]
    draft = _read_table(grid.only([column, *picking]), "", "")
    draft.name, draft.column, draft.spare = whole.name, grid.heading(column), True
    if grid.roll_column is not None:
        draft.dice = whole.dice
    return draft


def _read_table(grid: Grid, title: str, joint: str) -> Draft:
    header, body, column = grid.header, grid.body, grid.roll_column
    dice, name = dice_in_heading(title)
    draft = Draft(name, dice)
    headed = [index for index, cell in enumerate(header) if names_the_roll(cell)]
    if column is not None or headed:
        dice, rest = dice_in_heading(cell_at(header, headed[0] if column is None else column))
        draft.dice = dice or draft.dice
        if rest and not dice and rest.lower().startswith("dice:"):
            draft.dice = rest[5:].strip()
        elif rest and dice and not names_a_column(rest):
            draft.name = draft.name or rest
    high = _first(header, HIGH) if column is not None and LOW.fullmatch(cell_at(header, column)) else None
    weight = _first(header, WEIGHT) if column is None else None
    width = len(header) or max(len(cells) for _, cells in body)
    texts = [index for index in range(width) if index not in (column, high, weight)]
    labels = [cell_at(header, index) for index in texts]
    if len(labels) == 1 and not names_a_column(labels[0]) and "[" not in labels[0]:
        draft.name = draft.name or labels[0]
    for index in texts:
        if grid.climbs(index) and any("-" in cell for cell in grid.column(index)) and len(body) > 1:
            draft.warnings.append(f"Column {index + 1} looks like rolls too, and was read as text.")
    for line, cells in body:
        if not any(cells):
            continue
        text = _text(labels, [cell_at(cells, index) for index in texts], joint)
        if spare := [cell for cell in cells[width:] if cell]:
            text = joint.join([text, *spare]).removeprefix(joint)
            draft.warnings.append(
                f"Line {line} has more cells than the header; they were joined to its text."
            )
        if column is None:
            _add_weighted(draft, line, text, "1" if weight is None else cell_at(cells, weight))
        else:
            rolls = cell_at(cells, column)
            if high is not None and cell_at(cells, high):
                rolls = f"{_whole(rolls)} to {_whole(cells[high])}"
            _add_numbered(draft, line, rolls, text)
    if ";" in draft.dice:
        draft.dice = f"1d{math.prod(digit_sizes(draft.dice))}"
    _refuse_date_serials(draft)
    return draft


def _whole(number: str) -> str:
    return re.sub(r"[.,]0+$", "", number)


def _first(header: Sequence[str], word: re.Pattern[str]) -> int | None:
    return next((index for index, cell in enumerate(header) if word.fullmatch(cell)), None)


def _text(labels: list[str], cells: list[str], joint: str) -> str:
    filled = [(label, cell) for label, cell in zip(labels, cells, strict=True) if cell]
    if not any(labels):
        return joint.join(cell for _, cell in filled)
    return "; ".join(
        f"{label}: {cell}" if label and label != labels[0] and not RESULT.fullmatch(label) else cell
        for label, cell in filled
    )


def _add_weighted(draft: Draft, line: int, text: str, cell: str) -> None:
    found = re.fullmatch(r"([0-9]{1,6}) ?%?", _whole(cell))
    if not found:
        draft.warnings.append(f'Line {line}: the weight "{cell}" is not a whole number and was read as 1.')
    if found and not int(found[1]):
        draft.warnings.append(f"Line {line} has a weight of 0 and was left out.")
    else:
        draft.append(text, int(found[1]) if found else 1)


def _add_numbered(draft: Draft, line: int, rolls: str, text: str) -> None:
    if is_date(rolls):
        raise date_refusal(f"line {line}", rolls)
    spans: list[Span] | None = digit_spans(rolls, draft.dice) if ";" in draft.dice else spans_in(rolls)
    if spans:
        draft.add(spans, text)
    elif draft.rows and (not rolls or (not text and rolls[0].islower())):
        draft.extend_last(rolls or text)
        draft.warnings.append(f"Line {line} has no roll and was joined to the row above.")
    else:
        shown = f"{rolls} {text}".strip()[:60]
        draft.warnings.append(f'Line {line} has no roll that can be read and was left out: "{shown}".')


def _refuse_date_serials(draft: Draft) -> None:
    serials = [low for (low, high), _ in draft.rows if low == high and low and low in _DATE_SERIALS]
    others = [high or 0 for (_, high), _ in draft.rows if high not in serials]
    if serials and max(others, default=0) <= 1000:
        raise date_refusal("in the column of rolls", str(serials[0]))

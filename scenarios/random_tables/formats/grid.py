"""Makes a table of rows and columns, from Markdown or a spreadsheet."""

import math
import re
from collections.abc import Sequence

from deadlog.scenarios.random_tables.draft import Draft, digit_sizes, digit_spans
from deadlog.scenarios.random_tables.ranges import Span, date_refusal, dice_in_heading, is_date, spans_in

Line = tuple[int, list[str]]
"""A line's number in the file, and its cells."""

_ROLL = re.compile(r"(?i)rolls?|die|dice|dice ?:.*|(?:die|dice) roll|roll range|range|#|no\.?|nr\.?|number|%")
_LOW = re.compile(r"(?i)(?:roll[ _]?)?(?:low|min|minimum|from|floor|start)")
_HIGH = re.compile(r"(?i)(?:roll[ _]?)?(?:high|max|maximum|to|ceiling|end)")
_WEIGHT = re.compile(r"(?i)weight|weighting|chance|frequency|odds|probability")
_RESULT = re.compile(
    r"(?i)results?|text|entry|entries|outcomes?|descriptions?|values?|items?|names?|effects?"
)
# Days since 1900, as a spreadsheet shows a date of these decades once its format is cleared.
_DATE_SERIALS = range(36_000, 55_000)


def names_the_roll(cell: str) -> bool:
    dice, rest = dice_in_heading(cell)
    return bool(
        _ROLL.fullmatch(cell) or (dice and (not rest or _ROLL.fullmatch(rest) or _RESULT.fullmatch(rest)))
    )


def names_a_column(cell: str) -> bool:
    return names_the_roll(cell) or any(word.fullmatch(cell) for word in (_LOW, _HIGH, _WEIGHT, _RESULT))


def is_numbered(cell: str) -> bool:
    return is_date(cell) or all(spans_in(part) for part in cell.split(";"))


def _cell(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def roll_column(header: Sequence[str], body: Sequence[Line]) -> int | None:
    """The column of ranges: one headed as such, or else the first that mostly holds them."""
    columns = range(min(20, max(len(cells) for _, cells in body)))
    counts = {column: sum(is_numbered(_cell(cells, column)) for _, cells in body) for column in columns}
    for column in columns:
        heading = _cell(header, column)
        if counts[column] and (
            names_the_roll(heading) or _LOW.fullmatch(heading) or dice_in_heading(heading)[0]
        ):
            return column
    for column in columns:
        if counts[column] * 2 >= len(body) and not _WEIGHT.fullmatch(_cell(header, column)):
            # Further right, numbers are prices or counts unless they climb and have no other heading.
            lows = [spans[0][0] or 0 for _, cells in body if (spans := spans_in(_cell(cells, column)))]
            if column == 0 or (lows == sorted(set(lows)) and lows[:1] <= [1] and not _cell(header, column)):
                return column
    return None


def read_grid(header: Sequence[str], body: Sequence[Line], title: str = "", joint: str = " | ") -> Draft:
    """`joint` rejoins the cells of a row that has more of them than the header."""
    dice, name = dice_in_heading(title)
    draft = Draft(name, dice)
    column = roll_column(header, body)
    headed = [index for index, cell in enumerate(header) if names_the_roll(cell)]
    if column is not None or headed:
        dice, rest = dice_in_heading(_cell(header, headed[0] if column is None else column))
        draft.dice = dice or draft.dice
        if rest and not dice and rest.lower().startswith("dice:"):
            draft.dice = rest[5:].strip()
        elif rest and dice and not names_a_column(rest):
            draft.name = draft.name or rest
    high = _first(header, _HIGH) if column is not None and _LOW.fullmatch(_cell(header, column)) else None
    weight = _first(header, _WEIGHT) if column is None else None
    beside = [i for i in headed if column is not None and i > column and header[i] == _cell(header, column)]
    width = beside[0] if beside else len(header) or max(len(cells) for _, cells in body)
    texts = [index for index in range(width) if index not in (column, high, weight)]
    labels = [_cell(header, index) for index in texts]
    if len(labels) == 1 and not names_a_column(labels[0]) and "[" not in labels[0]:
        draft.name = draft.name or labels[0]
    if beside:
        # Books print a long table as two halves, side by side.
        body = [(line, cells[start : start + width]) for start in (0, *beside) for line, cells in body]
    for line, cells in body:
        if not any(cells):
            continue
        text = _text(labels, [_cell(cells, index) for index in texts], joint)
        if spare := [cell for cell in cells[width:] if cell]:
            text = joint.join([text, *spare]).removeprefix(joint)
            draft.warnings.append(
                f"Line {line} has more cells than the header; they were joined to its text."
            )
        if column is None:
            _add_weighted(draft, line, text, "1" if weight is None else _cell(cells, weight))
        else:
            rolls = _cell(cells, column)
            if high is not None and _cell(cells, high):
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
        f"{label}: {cell}" if label and label != labels[0] and not _RESULT.fullmatch(label) else cell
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

"""Reads CSV and TSV, with whichever separator the spreadsheet chose."""

import csv
import io
import itertools
import re

from deadlog.events.errors import Refusal
from deadlog.scenarios.random_tables.draft import Draft, tidy
from deadlog.scenarios.random_tables.formats.columns import (
    Grid,
    Line,
    are_rows,
    is_numbered,
    names_a_column,
    names_the_roll,
)
from deadlog.scenarios.random_tables.formats.grid import read_grid
from deadlog.scenarios.random_tables.ranges import dice_in_heading, spans_in

_SEPARATORS = "\t;,|"
_SAMPLE = 20_000


def separator_of(text: str, *, spreadsheet: bool) -> str | None:
    """The separator that best sets rolls apart from text. Prose needs more evidence than a .csv file."""
    if hint := re.match(r'(?i)\s*"?sep=(.)', text):
        return hint[1]
    sample = text[:_SAMPLE]

    def evidence(separator: str) -> float:
        lines = [[cell for cell in cells if cell] for _, cells in _lines(sample, separator)]
        split = [cells for cells in lines if len(cells) > 1]
        headed = any(sum(map(names_a_column, cells)) > (not spreadsheet) for cells in split[:3])
        if not spreadsheet and not headed:
            rows = sum(is_numbered(cells[0]) and not cells[1][0].isdigit() for cells in split)
            return rows if rows and rows >= len(lines) - 2 and rows * 2 >= len(lines) else 0
        return sum(any(map(is_numbered, cells)) or are_rows(cells) for cells in split) + headed * (
            len(lines) + 1
        )

    best = max(_SEPARATORS, key=evidence)
    return best if evidence(best) else None


def _lines(text: str, separator: str) -> list[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    lines: list[Line] = []
    start = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                lines.append((start, [tidy(cell) for cell in cells]))
            start = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"line {start} opens a quote that is never closed.") from None
    return lines


def single_column(text: str) -> str:
    """A spreadsheet of one column, without the quotes and empty cells that saving added."""
    lines = [re.sub(r"^[,;\t ]+|(?<![,;\t ])[,;\t ]++$", "", line) for line in text.split("\n")]
    return "\n".join(line[1:-1].replace('""', '"') if re.fullmatch('".*"', line) else line for line in lines)


def read_delimited(text: str, separator: str) -> list[Draft]:
    text = re.sub(r'(?i)\A(\s*)"?sep=.*', r"\1", text)
    text, repairs = _close_quotes(text, separator)
    lines = _lines(text, separator)
    used = sorted({index for _, cells in lines for index, cell in enumerate(cells) if cell})[:200]
    lines = [(line, [cells[index] for index in used if index < len(cells)]) for line, cells in lines]
    drafts = [draft for part in _parts(lines) for draft in _read_part(part, separator)]
    for draft in drafts[:1]:
        draft.warnings += repairs
    return drafts


def _close_quotes(text: str, separator: str) -> tuple[str, list[str]]:
    """A stray opening quote would swallow the rows below it, and speech in quotes would lose its marks."""
    apart = re.escape(separator)
    cell = re.compile(
        rf'(?m)(?:^|(?<={apart})) *+"(?:(?P<sound>(?:[^"]|"")*+" *+(?={apart}|$))|(?P<rest>.*))'
    )
    repairs = []

    def mend(found: re.Match[str]) -> str:
        if found["sound"] is not None:
            return found[0]
        if '"' not in found["rest"]:
            line = text.count("\n", 0, found.start()) + 1
            repairs.append(f"Line {line} opens a quote that is never closed; it was read as text.")
        return '"' + found[0].strip().replace('"', '""') + '"'

    return cell.sub(mend, text), repairs


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _is_data(cells: list[str]) -> bool:
    """The header of a two-way table has numbers too, after its dice."""
    across = names_the_roll(cells[0]) and cells[1:3] == ["1", "2"]
    return any(map(is_numbered, cells)) and not across


def _parts(lines: list[Line]) -> list[list[Line]]:
    """A header below some rows starts another table, and takes the title above it along."""
    parts: list[list[Line]] = [[]]
    header: list[str] = []
    rows = 0
    for (line, cells), (_, below) in itertools.pairwise([*lines, (0, [])]):
        if not _is_data(cells) and any(map(names_the_roll, cells)):
            starts = [spans[0][0] or 0 for cell in below if (spans := spans_in(cell))]
            if (
                cells == header
                and starts
                and starts[0] > 1
                and not dice_in_heading(cells[0])[0][:1].isdigit()
            ):
                continue  # repeated at the top of a page
            # One line with a number in it, above the first header, is a title.
            if rows > (not header):
                above = parts[-1][-1][1]
                parts.append([parts[-1].pop()] if _filled(above) == 1 and not _is_data(above) else [])
            header, rows = cells, 0
        parts[-1].append((line, cells))
        rows += _is_data(cells)
    return parts


def _read_part(lines: list[Line], separator: str) -> list[Draft]:
    headers = [i for i, (_, cells) in enumerate(lines[:12]) if any(map(names_a_column, cells))]
    headers = [i for i in headers if _filled(lines[i][1]) > 1 and not _is_data(lines[i][1])]
    first = next((i for i, (_, cells) in enumerate(lines) if _filled(cells) > 1 and _is_data(cells)), 0)
    if headers and (headers[0] < first or first == 0 or not _is_data(lines[first][1][:1])):
        first = headers[0] + 1
    above, body = lines[:first], lines[first:]
    if not body:
        return []
    header = above.pop()[1] if above and _filled(above[-1][1]) > 1 else []
    while header and not header[-1] and not any(any(cells[len(header) - 1 :]) for _, cells in body):
        header = header[:-1]
    title = " ".join(filter(None, above[0][1])) if above else ""
    return read_grid(Grid(header, body), title.lstrip("# "), " | " if separator in "|\t" else f"{separator} ")

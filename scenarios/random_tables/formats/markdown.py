"""Reads the tables of a Markdown note, as Obsidian's Dice Roller and Iron Vault write them.

Rows are split here and not by a Markdown parser, which drops the cells after an unescaped pipe, takes a
block id for a row, and ends a table at an empty line.
"""

import re

from deadlog.scenarios.random_tables.draft import Draft
from deadlog.scenarios.random_tables.formats.columns import Grid, Line, is_numbered, names_the_roll, tables_in
from deadlog.scenarios.random_tables.formats.grid import read_grid
from deadlog.scenarios.random_tables.formats.markup import from_markdown
from deadlog.scenarios.random_tables.formats.prose import BLOCK_ID, read_prose
from deadlog.scenarios.random_tables.ranges import dice_in_heading

_RULE = re.compile(r"(?=.*\|)(?=.*[-–—])[-–—:|+ \t]+")
_HEADING = re.compile(r"#{1,6}\s+(.+)|\*\*([^*]+)\*\*:?")
_CELL = re.compile(r"((?:\\.|`[^`]{0,300}`|\[\[[^\[\]]{0,300}\]\]|[^|])*+)(?:\||$)")
_FRONT_MATTER_NAME = re.compile(r"---\n(?:(?!---).*\n)*?(?:name|title): *(.*)")
_LIST_ITEM = re.compile(r"(?:[-*+]|[0-9]+[.)])\s")


def _unquoted(text: str) -> list[str]:
    return [re.sub(r"^(?:>(?![=0-9])\s*)+", "", line.strip()) for line in text.split("\n")]


def has_pipe_table(text: str) -> bool:
    lines = _unquoted(text)
    return any(map(_RULE.fullmatch, lines)) or sum(line.startswith("|") for line in lines) > 1


def _cells(line: str) -> list[str]:
    *cells, _ = (from_markdown(cell.replace("\\|", "|")) for cell in _CELL.findall(line.removeprefix("|")))
    return cells if any(cells) else []


def read_markdown(text: str) -> list[Draft]:
    lines = _unquoted(text)
    drafts: list[Draft] = []
    unnumbered: list[tuple[int, list[Draft]]] = []
    named = _FRONT_MATTER_NAME.match(text)
    title, at = named[1].strip("\"' ") if named else "", 0
    while at < len(lines):
        line, start = lines[at], at
        if line.startswith("|") or ("|" in line and _RULE.fullmatch(_next_filled(lines, at + 1))):
            rows, at = _table_rows(lines, at)
            found, numbered = _read_table(rows, title)
        elif _LIST_ITEM.match(line):
            while at < len(lines) and _LIST_ITEM.match(lines[at]):
                at += 1
            if not dice_in_heading(title)[0] and not BLOCK_ID.fullmatch(_next_filled(lines, at)):
                continue
            found = read_prose("\n".join([f"# {title}", *lines[start:at]]), markdown=True)
            found, numbered = found[:1], True
        else:
            if heading := _HEADING.fullmatch(line):
                title = from_markdown((heading[1] or heading[2]).rstrip("# :"))
            at += 1
            continue
        if not found:
            continue
        title = ""
        if block := BLOCK_ID.fullmatch(_next_filled(lines, at)):
            for draft in found:
                draft.aliases.append(f"^{block[1]}")
        if numbered or block:
            drafts += found
        else:
            unnumbered.append((start + 1, found))
    if not drafts:
        return [draft for _, found in unnumbered for draft in found]
    for number, _ in unnumbered:
        drafts[0].warnings.append(f"The table at line {number} has no dice, rolls or ^id and was left out.")
    return drafts


def _next_filled(lines: list[str], at: int) -> str:
    return next((line for line in lines[at : at + 10] if line), "")


def _table_rows(lines: list[str], at: int) -> tuple[list[Line], int]:
    rows: list[Line] = []
    while at < len(lines):
        line = lines[at]
        if line and "|" not in line:
            break
        if line and not _RULE.fullmatch(line):
            cells = _cells(line)
            # After an empty line the table goes on, unless a header or a sentence follows.
            follows = _next_filled(lines, at + 1)
            header = _RULE.fullmatch(follows) or (cells and names_the_roll(cells[0]))
            stray = (
                not lines[at - 1] and not line.startswith("|") and not is_numbered(cells[0] if cells else "")
            )
            if rows and (stray or (header and not (cells and is_numbered(cells[0])))):
                break
            if cells:
                rows.append((at + 1, cells))
        at += 1
    return rows, at


def _read_table(rows: list[Line], title: str) -> tuple[list[Draft], bool]:
    header = rows[0][1] if rows and not is_numbered(rows[0][1][0]) else []
    body = rows[1:] if header else rows
    if not body:
        return [], False
    if len(header) == 1 and names_the_roll(header[0]) and any(len(cells) > 1 for _, cells in body):
        header = [*header, ""]
    grid = Grid(header, body)
    drafts = read_grid(grid, title)
    return drafts, any(draft.dice for draft in drafts) or tables_in(grid)[0].roll_column is not None

"""Rolls on a table, with its inline dice and the tables that it calls."""

import math
import re
from collections.abc import Sequence

from deadlog.engine.notation.roller import Draw, roll
from deadlog.engine.notation.syntax import MAX_THROWS
from deadlog.events.classes import record
from deadlog.events.errors import Refusal
from deadlog.scenarios.random_tables.calls import CallGraph
from deadlog.scenarios.random_tables.inline import Call, Piece, Throw, Unreadable, pieces
from deadlog.scenarios.random_tables.model import Row, Table, find_table, index, rolls_of

MAX_DEPTH = 20
MAX_CALLS = 200
MAX_TEXT = 20_000
_TRIES = 20
_MODIFIED = re.compile(r"(.+?)(?: +(?=[-−])| *(?=\+))([-+−]) *([0-9]{1,6})")


@record
class Drawn:
    table: str
    text: str
    steps: tuple[str, ...]
    """Each roll that led to the text, in order."""


def table_and_modifier(text: str, tables: Sequence[Table]) -> tuple[Table, int]:
    found = _MODIFIED.fullmatch(text)
    if not found or text.casefold() in (table.name.casefold() for table in tables):
        return find_table(text, tables), 0
    return find_table(found[1], tables), int(found[3]) * (1 if found[2] == "+" else -1)


def roll_table(name: str, tables: Sequence[Table], draw: Draw) -> Drawn:
    """The name may end in a modifier to the roll, as in "Noise +2"."""
    table, modifier = table_and_modifier(name, tables)
    roller = _TableRoller(tables, draw)
    text = roller.result(table, (), modifier)
    return Drawn(table.name, text, tuple(roller.steps))


class _TableRoller:
    def __init__(self, tables: Sequence[Table], draw: Draw) -> None:
        self.tables = tables
        self.known = index(tables)
        self.supply = draw
        self.steps: list[str] = []
        self.calls = 0
        self.throws = 0

    def draw(self, sides: int) -> int:
        self.throws += 1
        if self.throws > MAX_THROWS:
            raise Refusal(f"That roll passed the limit of {MAX_THROWS:,} dice.")
        return self.supply(sides)

    def result(self, table: Table, callers: tuple[str, ...], modifier: int = 0) -> str:
        self.calls += 1
        if table.name in callers and table.name in (graph := CallGraph(self.tables)).endless:
            raise Refusal(f"{callers[0]} leads into a loop that never ends: {graph.loop_from(table.name)}.")
        if len(callers) >= MAX_DEPTH or self.calls > MAX_CALLS:
            loop = CallGraph(self.tables).loop_from(table.name)
            raise Refusal(
                f"{callers[0]} passed the limit of {MAX_CALLS} calls, {MAX_DEPTH} deep"
                + (f", in the loop {loop}." if loop else ".")
            )
        path = (*callers, table.name)
        text = "; ".join(
            "".join(self.text(piece, path) for piece in pieces(row.text))
            for row in self.rows(table, modifier)
        )
        if len(text) > MAX_TEXT:
            raise Refusal(f"The result of {path[0]} is longer than the limit of {MAX_TEXT:,} characters.")
        return text

    def rows(self, table: Table, modifier: int) -> list[Row]:
        for _ in range(_TRIES):
            rolled = roll(f"{table.dice}{modifier:+}" if modifier else table.dice, self.draw)
            total = math.floor(rolled.total)
            if modifier:  # past either end is that end
                total = max(
                    min(row.low for row in table.rows), min(total, max(row.high for row in table.rows))
                )
            found = [row for row in table.rows if row.low <= total <= row.high]
            self.steps.append(f"{table.name}: {rolled}{'' if found else ', no row, rolled again'}")
            if found:
                return found
        # A table that is nearly all gaps: choose among its rows, each as likely as it is wide.
        place = self.draw(sum(row.high - row.low + 1 for row in table.rows))
        for row in table.rows:
            place -= row.high - row.low + 1
            if place <= 0:
                break
        self.steps.append(
            f"{table.name}: {_TRIES} rolls found no row, so {rolls_of(row)} was drawn from the rows"
        )
        return [row]

    def text(self, piece: Piece, path: tuple[str, ...]) -> str:
        match piece:
            case Throw():
                rolled = roll(piece.dice, self.draw)
                self.steps.append(str(rolled))
                return f"{piece.dice} ({rolled.total})" if piece.bare else str(rolled.total)
            case Call():
                table = piece.target(self.known)
                if table is None:
                    return piece.label if piece.link else f"{piece.label} (no such table here)"
                times = piece.times if piece.times.isdigit() else self.text(Throw(piece.times), path)
                return ", ".join(self.result(table, path) for _ in range(int(float(times))))
            case Unreadable():
                return piece.text
        return piece

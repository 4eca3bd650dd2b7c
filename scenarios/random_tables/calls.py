"""Checks how tables call one another: missing tables, unreadable dice and loops."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from deadlog.scenarios.random_tables.inline import Call, Unreadable, pieces
from deadlog.scenarios.random_tables.model import Row, Table, index, rolls_of


def _called(row: Row, known: Mapping[str, Table]) -> list[str]:
    targets = (piece.target(known) for piece in pieces(row.text) if isinstance(piece, Call))
    return [table.name for table in targets if table]


def broken_references(table: Table, known: Mapping[str, Table], *, links_too: bool = False) -> Iterator[str]:
    for row in table.rows:
        for piece in pieces(row.text):
            if isinstance(piece, Unreadable):
                yield f"Row {rolls_of(row)} holds {piece.text}, which cannot be rolled."
            elif isinstance(piece, Call) and (links_too or not piece.link) and not piece.target(known):
                yield f'Row {rolls_of(row)} calls the table "{piece.label}", which is not here.'


class CallGraph:
    def __init__(self, tables: Sequence[Table]) -> None:
        known = index(tables)
        by_row = {table.name: [_called(row, known) for row in table.rows] for table in tables}
        self._calls = {
            name: dict.fromkeys(each for row in rows for each in row) for name, rows in by_row.items()
        }
        # A table can end if one of its rows calls only tables that can.
        self.endless = {name for name, rows in by_row.items() if rows}
        while ending := {name for name in self.endless if any(map(self.endless.isdisjoint, by_row[name]))}:
            self.endless -= ending

    def loop_from(self, start: str) -> str:
        """The shortest way back to this table, in words, or nothing."""
        callers = {start: start}
        queue = [start]
        for name in queue:
            if start in self._calls[name]:
                path = [start, name]
                while path[-1] != start:
                    path.append(callers[path[-1]])
                return " → ".join(reversed(path))
            for callee in self._calls[name]:
                if callee not in callers:
                    callers[callee] = name
                    queue.append(callee)
        return ""

    def warning(self, name: str) -> str:
        loop = self.loop_from(name)
        if name in self.endless:
            return f"Every row leads into a loop that never ends{loop and ': '}{loop}. It cannot be rolled."
        return loop and f"It calls itself in a loop: {loop}. A roll goes on until a row leads out."


def with_calls_checked(tables: Sequence[Table], others: Sequence[Table] = ()) -> tuple[Table, ...]:
    """The same tables, with a warning for each missing table and each loop."""
    everything = (*others, *tables)
    known, graph = index(everything), CallGraph(everything)
    checked = []
    for table in tables:
        found = (*broken_references(table, known), graph.warning(table.name))
        checked.append(evolve(table, warnings=(*table.warnings, *filter(None, found))))
    return tuple(checked)

"""Random tables: their limits, and finding one by name."""

import re
from collections.abc import Iterable, Sequence

from deadlog.events.asides import Row as Row
from deadlog.events.asides import Table as Table
from deadlog.events.errors import Refusal, did_you_mean

MAX_ROWS = 10_000
MAX_TABLES = 1_000


def span(low: int, high: int) -> str:
    return f"{low}" if low == high else f"{low} to {high}" if low < 0 else f"{low}-{high}"


def rolls_of(row: Row) -> str:
    return span(row.low, row.high)


def key(name: str) -> str:
    """Names match in any case, with spaces, hyphens, underscores and colons alike."""
    return re.sub(r"[\s_:-]+", " ", name.casefold()).strip()


def index(tables: Iterable[Table]) -> dict[str, Table]:
    """Every name and alias. A name wins over an alias."""
    tables = tuple(tables)
    aliases = {key(alias): table for table in reversed(tables) for alias in table.aliases}
    return aliases | {key(table.name): table for table in tables}


def find_table(name: str, tables: Sequence[Table]) -> Table:
    """By name or alias, or by the start of one name."""
    if table := index(tables).get(key(name)):
        return table
    starting = [table for table in tables if key(table.name).startswith(key(name))]
    if len(starting) == 1:
        return starting[0]
    if starting:
        raise Refusal(
            f"{name} could be {' or '.join(table.name for table in starting[:6])}. Type more of it."
        )
    raise Refusal(f"There is no table called {name}.{did_you_mean(name, (table.name for table in tables))}")

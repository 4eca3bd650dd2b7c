"""A random table, row by row."""

from deadlog.cli.terminal import output
from deadlog.engine.text.names import counted
from deadlog.scenarios.random_tables.model import Table, rolls_of


def warnings(table: Table) -> list[output.Styled]:
    return [[("warning", f"  Warning: {warning}")] for warning in table.warnings]


def listing(table: Table) -> list[tuple[output.Styled, int]]:
    """Each line, with how far to indent it when it wraps."""
    wide = max(len(rolls_of(row)) for row in table.rows)
    head: output.Styled = [
        ("heading", table.name),
        ("", f" ({table.dice}, {counted(len(table.rows), 'row')})"),
    ]
    rows = [(f"  {rolls_of(row):>{wide}}  {row.text}", wide + 4) for row in table.rows]
    return [(head, 2), *rows, *((warning, 4) for warning in warnings(table))]

"""`deadlog table`: how a file of random tables was read."""

from pathlib import Path

import attrs
import click

from deadlog.cli.commands.roll import by_hand
from deadlog.cli.render.views.random_tables import listing, warnings
from deadlog.cli.terminal import output
from deadlog.cli.terminal.output import beneath
from deadlog.scenarios.random_tables.rolling import roll_table, table_and_modifier


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.argument("name", required=False)
@click.option("--roll", is_flag=True, help="Roll on the table NAME, or on the first.")
@click.option("--faces", metavar="4,17", help="Roll with these faces, in order.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(file: Path, name: str | None, roll: bool, faces: str | None, as_json: bool) -> None:
    """Show how a file of random tables was read, or roll on one.

    FILE is Markdown, CSV, TSV, Foundry or Datasworn JSON, a plain list, text pasted from a book,
    or a folder of them. NAME picks one table, and may end in a modifier: "Noise +2".
    """
    from deadlog.scenarios.random_tables.reading import read_tables

    tables = read_tables(file)
    chosen = (table_and_modifier(name, tables)[0],) if name else tables
    report: dict[str, object] = {"tables": [attrs.asdict(table) for table in chosen]}
    if roll or faces is not None:
        drawn, remarks = by_hand(faces, lambda hand: roll_table(name or chosen[0].name, tables, hand.draw))
        steps = [*drawn.steps, *remarks]
        report["roll"] = {"table": drawn.table, "text": drawn.text, "steps": steps}
        if not as_json:
            output.show(f"{drawn.table}: {drawn.text}", *map(beneath, steps), *warnings(chosen[0]))
    elif not as_json:
        for table in chosen:
            if table is not chosen[0]:
                output.show("")
            for line, hang in listing(table):
                output.show(line, hang=hang)
    if as_json:
        output.show_json(report)

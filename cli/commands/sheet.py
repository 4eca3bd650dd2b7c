"""`deadlog sheet`."""

from pathlib import Path

import click

from deadlog.cli.exits import FOUND_FAULTS
from deadlog.cli.library.sheet_files import scratch_table
from deadlog.cli.render.views.sheets import sheet_json, sheet_lines
from deadlog.cli.terminal import output
from deadlog.engine.gm.people import load_sheet, rules_of
from deadlog.events.base import DiceEvent
from deadlog.events.campaign import Narrated
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal


@click.command("sheet")
@click.argument("file")
@click.option("--rules", metavar="ID", help="The rulebook, for a sheet that names none.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(file: str, rules: str | None, as_json: bool) -> None:
    """Check a character sheet, and show it with its derived values."""
    sheet = load_sheet(Path(file))
    try:
        table = scratch_table(rules or rules_of(sheet), seed="sheet")
        steps = list(table.submit(Command("add", {"sheet": sheet})))
        while question := table.state.question:
            steps += table.choose(question.default)
    except Refusal as faults:
        output.show(f"{file}: {faults}", err=True)
        raise SystemExit(FOUND_FAULTS) from None
    view, book = table.state, table.game.rules
    who = next(iter(view.characters.values()))
    if as_json:
        output.show_json(sheet_json(view, book, who))
    else:
        output.show(*sheet_lines(view, book, who), hang=4)
    events = [event for step in steps for event in step.entry.events]
    notes = [event.text for event in events if isinstance(event, Narrated) and event.style == "warning"]
    if any(isinstance(event, DiceEvent) and event.faces for event in events):
        notes.append(
            "The sheet leaves some dice unrolled. These values are a sample; a campaign rolls its own."
        )
    for note in notes:
        output.show([("warning", note)], err=as_json)

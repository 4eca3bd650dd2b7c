"""`deadlog create`."""

from pathlib import Path

import click

from deadlog.cli.library.sheet_files import refuse_existing, save_sheet, scratch_table
from deadlog.cli.render.views.sheets import sheet_lines
from deadlog.cli.repl.interpreter import Interpreter
from deadlog.cli.repl.loop import converse
from deadlog.cli.terminal import output
from deadlog.cli.terminal.consoles import open_console
from deadlog.cli.terminal.plain import Console
from deadlog.engine.campaign import Campaign
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.engine.text.files import clean_text
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal

_UNFINISHED = "The survivor was not finished, so nothing was written."


@click.command("create")
@click.option("--rules", metavar="ID", help=f"The rulebook: {', '.join(RULESET_IDS)}. [default: the first]")
@click.option("--random", "rolled", is_flag=True, help="Roll up a sensible survivor, with no questions.")
@click.option("--name", default="", metavar="TEXT", help="Their name.")
@click.option("--seed", metavar="TEXT", help="The same seed gives the same dice.")
@click.option("-o", "--output", "file", required=True, type=Path, metavar="FILE", help="The new sheet.")
def command(rules: str | None, rolled: bool, name: str, seed: str | None, file: Path) -> None:
    """Make a survivor, question by question, and save the sheet."""
    refuse_existing(file)
    table, name = scratch_table(rules, seed), clean_text(name).strip()
    if rolled:
        table.submit(Command("random", {"name": name}))
        while question := table.state.question:
            table.choose(question.default)
    else:
        _interview(table, open_console(), name)
    if table.state.question or not table.state.survivors:
        raise Refusal(_UNFINISHED)
    who = table.state.survivors[0]
    save_sheet(table.game.rules, who, file)
    output.show(*sheet_lines(table.state, table.game.rules, who), f"Saved as {file}.", hang=4)


def _interview(table: Campaign, console: Console, name: str) -> None:
    while not name.strip():
        if (line := console.read("Name: ")) is None or not (line or console.attended):
            raise Refusal(_UNFINISHED)
        name = clean_text(line)
    interpreter = Interpreter(table, None, console.show)
    interpreter.submit(Command("create", {"name": name.strip()}))
    if status := converse(interpreter, console, until=lambda: not table.state.question):
        raise SystemExit(status)

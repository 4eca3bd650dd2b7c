"""`deadlog state`."""

import click

from deadlog.cli import paths
from deadlog.cli.library.logs import to_read
from deadlog.cli.render.views.state import standing
from deadlog.cli.render.views.status import status_lines, title
from deadlog.cli.repl.prompts import prompt_lines
from deadlog.cli.terminal import output


@click.command("state")
@click.argument("log")
@click.option("--day", type=int, metavar="N", help="At the dawn of this day.")
@click.option("--at", type=int, metavar="SEQ", help="Just after this entry.")
@click.option("--session", type=int, metavar="N", help="At the end of this game session.")
@click.option("--gm", is_flag=True, help="Include what is kept from the players.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(log: str, day: int | None, at: int | None, session: int | None, gm: bool, as_json: bool) -> None:
    """Show a campaign as it is now, or as it was."""
    file = to_read(paths.existing(log))
    found = standing(file, day=day, at=at, session=session)
    if file.torn:
        output.show("The last line is torn, and is left out. `deadlog play` will set it aside.", err=True)
    if as_json:
        output.show_json(found.to_json(gm=gm))
        return
    rules, asked = found.game.rules, found.asked(gm=gm)
    output.show([("heading", title(found.position.seen.setup, rules))])
    output.show(*status_lines(found.position, rules, gm=gm), hang=4)
    if asked:
        output.show(*(prompt_lines(asked, again=True) or [asked.text]))
    output.show(
        [("dim", f"{found.entries:,} entries, {found.events:,} events")], [("dim", f"Seal: {found.seal}")]
    )

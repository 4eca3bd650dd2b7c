"""`deadlog play`."""

import click

from deadlog.cli import homes
from deadlog.cli.consoles import open_console
from deadlog.cli.opening import to_play
from deadlog.cli.repl.sitting import play


@click.command("play")
@click.argument("log")
def command(log: str) -> None:
    """Resume a campaign, with a recap."""
    path = homes.existing(log)
    raise SystemExit(play(to_play(path), path, open_console(), new=False))

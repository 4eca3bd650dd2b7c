"""`deadlog play`."""

import click

from deadlog.cli import paths
from deadlog.cli.library.logs import to_play
from deadlog.cli.repl.loop import play
from deadlog.cli.terminal.consoles import open_console


@click.command("play")
@click.argument("log")
def command(log: str) -> None:
    """Resume a campaign, with a recap."""
    path = paths.existing(log)
    raise SystemExit(play(to_play(path), path, open_console(), new=False))

"""`deadlog play`."""

import click

from deadlog.cli import paths
from deadlog.cli.library.logs import to_play
from deadlog.cli.repl.loop import play
from deadlog.cli.screen.launch import open_screen


@click.command("play")
@click.argument("log")
@click.option("--plain", is_flag=True, help="A scrolling prompt, in place of the full screen.")
def command(log: str, plain: bool) -> None:
    """Resume a campaign, with a recap."""
    path = paths.existing(log)
    raise SystemExit(play(to_play(path), path, open_screen(plain=plain), new=False))

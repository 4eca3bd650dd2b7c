"""`deadlog watch`."""

from contextlib import suppress
from time import sleep

import click

from deadlog.cli import paths
from deadlog.cli.screen.launch import can_fill
from deadlog.cli.terminal import output
from deadlog.cli.viewer.following import PAUSE, Follower, told


@click.command("watch", short_help="Show the players a campaign as it is played.")
@click.argument("log")
@click.option("--plain", is_flag=True, help="Print each line as it is written, even on a terminal.")
def command(log: str, plain: bool) -> None:
    """Show the players a campaign as it is played, on a second terminal. It never shows a secret."""
    follower = Follower(paths.existing(log))
    if can_fill() and not plain:
        from deadlog.cli.viewer.watch import Watch

        Watch(follower).run()
        return
    with suppress(KeyboardInterrupt):
        output.show(*told(follower.standing()))
        while True:
            sleep(PAUSE)
            trouble = follower.trouble
            output.show(*told(follower.poll() or ()))
            if follower.trouble and not trouble:
                output.show(follower.trouble, err=True)

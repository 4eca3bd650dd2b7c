"""`deadlog recap`."""

import click

from deadlog.cli import paths
from deadlog.cli.library.logs import to_read
from deadlog.cli.render.story.recap import recap_of
from deadlog.cli.terminal import output


@click.command("recap", short_help="What happened last time, and how things stand.")
@click.argument("log")
@click.option("--session", type=int, metavar="N", help="Of this game session, as things stood at its end.")
@click.option("--gm", is_flag=True, help="Show secrets too.")
def command(log: str, session: int | None, gm: bool) -> None:
    """Sum up the last game session and what has followed: who is hurt, threads, clocks and notes."""
    output.show(*recap_of(to_read(paths.existing(log)), gm=gm, session=session), hang=4)

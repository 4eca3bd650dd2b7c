"""`deadlog fork`."""

import click

from deadlog.cli import paths
from deadlog.cli.render.history.forking import fork_as
from deadlog.cli.terminal import output


@click.command("fork", short_help="Start a new campaign from a past point.")
@click.argument("log")
@click.argument("new")
@click.option("--day", type=int, metavar="N", help="From the dawn of this day.")
@click.option("--at", type=int, metavar="SEQ", help="From just after this entry.")
@click.option("--session", type=int, metavar="N", help="From the end of this game session.")
def command(log: str, new: str, day: int | None, at: int | None, session: int | None) -> None:
    """Start the campaign NEW from a past point of LOG, which is left as it is.

    Damage after that point does no harm, so this also rescues a damaged log.
    """
    if [day, at, session].count(None) != 2:
        raise click.UsageError("Say where to fork, with one of --day N, --at SEQ and --session N.")
    output.show(*fork_as(paths.existing(log), new, day=day, at=at, session=session))

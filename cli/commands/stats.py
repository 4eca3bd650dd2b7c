"""`deadlog stats`."""

import click

from deadlog.cli import paths
from deadlog.cli.library.logs import to_read
from deadlog.cli.render.story.stats import count, stats_json, stats_lines
from deadlog.cli.terminal import output


@click.command("stats", short_help="Each survivor's checks, luck, shots, damage and kills.")
@click.argument("log")
@click.option("--session", type=int, metavar="N", help="Only this game session.")
@click.option("--gm", is_flag=True, help="Count what was secret too.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(log: str, session: int | None, gm: bool, as_json: bool) -> None:
    """Count each survivor's checks, luck against the odds, shots, ammunition, damage and kills."""
    survivors = count(to_read(paths.existing(log)), gm=gm, session=session)
    if as_json:
        output.show_json(stats_json(survivors, session))
    else:
        output.show(*stats_lines(survivors, session))

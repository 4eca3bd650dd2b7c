"""`deadlog compare`."""

import click

from deadlog.cli import paths
from deadlog.cli.library.logs import to_read
from deadlog.cli.render.history.comparing import Comparison
from deadlog.cli.terminal import output


@click.command("compare", short_help="Show what differs between two moments.")
@click.argument("log")
@click.argument("moments", nargs=-1, metavar="FROM [TO]")
@click.option("--gm", is_flag=True, help="Show secrets too.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(log: str, moments: tuple[str, ...], gm: bool, as_json: bool) -> None:
    """Show what differs between two moments of a campaign.

    Each is a dawn (day 3), the end of a game session (session 2), an entry's number (41) or now.
    Without TO, FROM is compared with now.
    """
    comparison = Comparison(to_read(paths.existing(log)), " ".join(moments), gm=gm)
    if as_json:
        output.show_json(comparison.to_json())
    else:
        output.show(*comparison.lines(), hang=2)

"""`deadlog replay`."""

import click

from deadlog.cli import paths
from deadlog.cli.library.logs import to_read
from deadlog.cli.render.story.filters import KINDS, OUTCOMES, read_sieve
from deadlog.cli.terminal import output
from deadlog.cli.viewer.launch import replay


@click.command("replay", short_help="Tell a campaign again.")
@click.argument("log")
@click.option("--day", metavar="N", help="Only this day, or several: 3-5, or 3- to the end.")
@click.option("--session", metavar="N", help="Only this game session, or several.")
@click.option("--fight", metavar="N", help="Only this fight of the campaign, or several.")
@click.option("--who", metavar="NAME", multiple=True, help="Only what concerns this character. Repeatable.")
@click.option(
    "--kind", metavar="KIND", multiple=True, help=f"Only {', '.join(KINDS)}, or an event type. Repeatable."
)
@click.option(
    "--outcome", type=click.Choice(OUTCOMES, case_sensitive=False), help="Only the rolls that ended so."
)
@click.option("--detail", is_flag=True, help="Every roll and change, and the undos.")
@click.option("--text", is_flag=True, help="Print it all, even on a terminal.")
@click.option("--gm", is_flag=True, help="With the secrets, the undos and the entries' numbers.")
def command(
    log: str,
    day: str | None,
    session: str | None,
    fight: str | None,
    who: tuple[str, ...],
    kind: tuple[str, ...],
    outcome: str | None,
    detail: bool,
    text: bool,
    gm: bool,
) -> None:
    """Tell a campaign again. On a terminal, step through it: ? lists the keys."""
    file = to_read(paths.existing(log))
    sieve = read_sieve(
        file, gm=gm, day=day, session=session, who=who, kinds=kind, outcome=outcome or "", fight=fight
    )
    replay(file, sieve, output.show, gm=gm, detail=detail, text=text)

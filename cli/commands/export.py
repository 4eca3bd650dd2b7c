"""`deadlog export`."""

import sys

import click

from deadlog.cli import paths
from deadlog.cli.exports import FORMATS, export
from deadlog.cli.exports.saving import save
from deadlog.cli.library.logs import to_read
from deadlog.cli.terminal import output


@click.command("export", short_help="Write a campaign as a diary, a web page, Lonelog or CSV.")
@click.argument("log")
@click.option(
    "--format",
    "-f",
    "format_",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="Without it, FILE's ending decides, or else markdown.",
)
@click.option("--session", type=int, metavar="N", help="Only this game session.")
@click.option("--gm", is_flag=True, help="The GM's edition, with the secrets and the undos.")
@click.option("--output", "-o", "file", metavar="FILE", help="Write here, not to standard output.")
def command(log: str, format_: str | None, session: int | None, gm: bool, file: str | None) -> None:
    """Write the player's edition of a campaign. FILE is replaced, unless it is a log."""
    data = export(to_read(paths.existing(log)), format_ or _format_of(file or ""), gm=gm, session=session)
    if file in (None, "-"):
        # As bytes where it can be, so that neither the locale nor Windows' line ends change it.
        click.echo(data if hasattr(sys.stdout, "buffer") else data.decode(), nl=False)
    else:
        output.show(f"Wrote {save(data, str(file))}", err=True)


def _format_of(file: str) -> str:
    name = file.casefold()
    fitting = [(len(ending), format_) for format_, (_, ending) in FORMATS.items() if name.endswith(ending)]
    return max(fitting, default=(0, "markdown"))[1]

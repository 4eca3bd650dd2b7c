"""`deadlog list`."""

import click

from deadlog.cli import homes, output
from deadlog.cli.saved import look_at


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(as_json: bool) -> None:
    """List the saved campaigns, last played first."""
    paths, campaigns = homes.saved_logs(), []
    with output.progress("Reading campaigns", len(paths)) as update:
        for path in paths:
            campaigns.append(look_at(path))
            update(len(campaigns))
    if as_json:
        output.show_json([saved.to_json() for saved in campaigns])
    elif campaigns:
        rows = [(saved.path.stem, f"{saved.played:%Y-%m-%d %H:%M}", saved.summary) for saved in campaigns]
        output.show(*output.aligned(rows), [("dim", f"They are kept in {homes.data_folder()}")], hang=4)
    else:
        output.show(f"There are no campaigns in {homes.data_folder()} yet. `deadlog` starts one.")

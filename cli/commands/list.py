"""`deadlog list`."""

import click

from deadlog.cli import paths
from deadlog.cli.library.saved import look_at
from deadlog.cli.terminal import output


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(as_json: bool) -> None:
    """List the saved campaigns, last played first."""
    logs, campaigns = paths.saved_logs(), []
    with output.progress("Reading campaigns", len(logs)) as update:
        for saved in look_at(logs):
            campaigns.append(saved)
            update(len(campaigns))
    if as_json:
        output.show_json([saved.to_json() for saved in campaigns])
    elif campaigns:
        rows = [(saved.name, f"{saved.played:%Y-%m-%d %H:%M}", saved.summary) for saved in campaigns]
        output.show(*output.aligned(rows), [("dim", f"They are kept in {paths.data_folder()}")], hang=4)
    else:
        output.show(f"There are no campaigns in {paths.data_folder()} yet. `deadlog` starts one.")

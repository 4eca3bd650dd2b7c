"""`deadlog audit`."""

from pathlib import Path

import click

from deadlog.cli import paths
from deadlog.cli.library.corruption import rescue_command
from deadlog.cli.render.history.auditing import examine, report_json, report_lines, verdict_lines
from deadlog.cli.terminal import output
from deadlog.engine.history.audit.verdict import Verdict
from deadlog.events.log import LogFile


@click.command("audit", short_help="Verify a log and report what a GM should know.")
@click.argument("log")
@click.option("--seal", metavar="HASH", help="A seal kept from earlier, which the log must still hold.")
@click.option("--strict", is_flag=True, help="Fail on entries that today's rules do not confirm.")
@click.option("--session", type=int, metavar="N", help="Report on one game session.")
@click.option("--all", "whole", is_flag=True, help="List everything, not only the latest.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(
    log: str, seal: str | None, strict: bool, session: int | None, whole: bool, as_json: bool
) -> None:
    """Verify a log's chain, dice, sums and decisions, and report what a GM should know.

    It shows every secret. The exit status is 1 when it finds a fault.
    """
    path = paths.existing(log)
    verdict, report = examine(
        LogFile(path), seal=seal, strict=strict, session=session, whole=whole or as_json
    )
    if as_json:
        output.show_json({**verdict.to_json(), "report": report and report_json(report)})
    else:
        output.show(*verdict_lines(verdict), *_way_out(verdict, path), hang=4)
        if report and verdict.ok:
            output.show(*report_lines(report, whole=whole), hang=6)
    if not verdict.ok:
        raise SystemExit(1)


def _way_out(verdict: Verdict, path: Path) -> list[str]:
    first = verdict.faults[0] if verdict.faults else None
    if first is None or first.seq < 1 or first.kind in ("seal", "unconfirmed"):
        return []
    return [
        f"Entries 0 to {first.seq - 1} pass. To play on from there:",
        f"  {rescue_command(path, first.seq - 1)}",
    ]

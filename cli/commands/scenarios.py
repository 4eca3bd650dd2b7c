"""`deadlog scenarios`."""

from pathlib import Path

import click

from deadlog.cli.terminal import output
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.engine.text.names import counted, listed
from deadlog.events.errors import Faults
from deadlog.scenarios.script import library
from deadlog.scenarios.script.model import script_from


@click.command("scenarios")
@click.argument("file", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(file: str | None, as_json: bool) -> None:
    """List the scenarios, or check one of your own."""
    if file:
        _check(file, as_json)
    elif as_json:
        output.show_json([_listing(one) for one in library.shipped()])
    else:
        for one in library.shipped():
            books = "any rulebook" if len(one.rules) == len(RULESET_IDS) else listed(one.rules, "or")
            output.show([("key", one.id), ("bold", f"  {one.title}"), ("dim", f"  ({books})")], hang=4)
            output.show(f"    {one.summary}")


def _listing(one: library.Listing) -> dict[str, object]:
    return {"id": one.id, "title": one.title, "rules": list(one.rules), "summary": one.summary}


def _check(file: str, as_json: bool) -> None:
    try:
        script = script_from(library.load(file))
    except Faults as error:
        if as_json:
            output.show_json(
                [{"id": Path(file).stem, "title": "", "rules": [], "faults": list(error.faults)}]
            )
        output.show(*str(error).split("\n"), err=True, hang=4)
        raise SystemExit(1) from error
    if as_json:
        listing = library.Listing(script.id, script.title, script.summary, script.rules or RULESET_IDS)
        output.show_json([{**_listing(listing), "faults": []}])
        return
    parts = [
        counted(len(script.places), "place"),
        counted(len(script.people), "person", "people"),
        counted(len(script.events), "event"),
        counted(len(script.endings), "ending"),
    ]
    output.show(f"{script.title} has no faults. With what it includes, it has {listed(parts)}.")

"""`deadlog why`."""

import click

from deadlog.cli import paths
from deadlog.cli.library.logs import to_read
from deadlog.cli.render.history.tracing import Tracing
from deadlog.cli.terminal import output
from deadlog.engine.history.explain.why import IN_FULL, why
from deadlog.engine.history.moments import moment, until
from deadlog.engine.rulesets import ruleset


@click.command("why", short_help="Trace a value, a death or an entry to its dice and rules.")
@click.argument("log")
@click.argument("thing", nargs=-1)
@click.option("--session", type=int, metavar="N", help="As things stood at the end of this game session.")
@click.option("--gm", is_flag=True, help="Show secrets too.")
@click.option("--all", "whole", is_flag=True, help="Give every change in full, not only the latest.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(
    log: str, thing: tuple[str, ...], session: int | None, gm: bool, whole: bool, as_json: bool
) -> None:
    """Trace THING from the choice, through each die and modifier, to the result and its rule.

    THING is a value (mara.blood), a store (food), somebody (mara), their last infection check
    (mara.infection) or an entry's number (41). Without one, the last roll is explained.
    """
    file = to_read(paths.existing(log))
    point = moment(file, session=session)
    view = point.position.view(gm=gm)
    rules = ruleset(view.setup.rules)
    trace = why(until(file, point), view, rules, " ".join(thing), gm=gm, in_full=None if whole else IN_FULL)
    tracing = Tracing(trace, view, rules, gm=gm)
    if as_json:
        output.show_json(tracing.to_json())
    else:
        output.show(*tracing.lines(), hang=4)

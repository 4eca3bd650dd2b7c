"""Two figures for docs/balance.md: how many wins had a breach, and how many weapons turned up."""

from collections.abc import Sequence

from deadlog.engine.rulesets import ruleset
from deadlog.events.records import Setup
from deadlog.scenarios.bots.coverage import coverage
from deadlog.scenarios.bots.simulation import Result
from deadlog.scenarios.script.model import script_from

WEAPON_GAMES = 100


def figures(setup: Setup, results: Sequence[Result]) -> list[tuple[str, str]]:
    """Each is a row: its name and its value."""
    wins, first = [result for result in results if result.won], results[:WEAPON_GAMES]
    counts = coverage(script_from(setup.script), ruleset(setup.rules), (one.reached for one in first))
    breached = sum(result.breached for result in wins)
    return [
        (
            "Careful wins in which a siege was breached",
            f"{breached} of {len(wins)}, {breached / max(1, len(wins)):.0%}",
        ),
        (f"Weapons that turned up in {len(first)} games", str(sum(map(bool, counts["weapons"].values())))),
    ]

"""One package per rulebook. Each is imported only when it is played."""

from functools import cache
from importlib import import_module

from deadlog.engine.ruleset import Ruleset
from deadlog.events.errors import NewerLog

RULESET_IDS = ("zombocalypse", "d6", "undead-survival", "unisystem", "zombieworld")


@cache
def ruleset(ruleset_id: str) -> Ruleset:
    if ruleset_id not in RULESET_IDS:
        raise NewerLog(
            f"This deadlog has no rules called {ruleset_id!r:.40}. Upgrade it to play that campaign."
        )
    found: Ruleset = import_module(f"{__name__}.{ruleset_id.replace('-', '_')}.ruleset").RULESET
    return found

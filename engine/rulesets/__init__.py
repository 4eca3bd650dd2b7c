"""One package per rulebook. Each is imported only when it is played."""

from functools import cache
from importlib import import_module
from types import ModuleType

from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.events.errors import NewerLog

RULESET_IDS = ("zombocalypse", "d6", "undead-survival", "unisystem", "zombieworld")


def ruleset(ruleset_id: str) -> Ruleset:
    found: Ruleset = _module(ruleset_id).RULESET
    return found


def package_of(ruleset_id: str) -> str:
    return f"{__name__}.{ruleset_id.replace('-', '_')}"


@cache
def _module(ruleset_id: str) -> ModuleType:
    if ruleset_id not in RULESET_IDS:
        raise NewerLog(
            f"This deadlog has no rules called {ruleset_id!r:.40}. Upgrade it to play that campaign."
        )
    return import_module(f"{package_of(ruleset_id)}.ruleset")

"""What helpers add to a check."""

from collections.abc import Sequence

from deadlog.engine.modifiers import Forbid, effects
from deadlog.engine.rulesets.zombocalypse.body import can_act, die
from deadlog.engine.rulesets.zombocalypse.skills import ATTRIBUTES
from deadlog.engine.rulesets.zombocalypse.traits import traits_of
from deadlog.engine.state import State
from deadlog.events.records import Character, Modifier


def _aloof(who: Character) -> bool:
    return any(effects(traits_of(who), {"teamwork"}, Forbid))


def limit(leader: Character, what: str) -> int:
    return max(leader.skills.get(what, 0), die(leader, "brains") // 2)


def can_help(helper: Character, leader: Character, what: str) -> bool:
    able = what in ATTRIBUTES or helper.skills.get(what, 0) > 0
    return able and helper.id != leader.id and can_act(helper) and not (_aloof(helper) or _aloof(leader))


def bonuses(state: State, leader: Character, what: str, helpers: Sequence[Character]) -> list[Modifier]:
    """Those who cannot help, and those past the limit, add nothing."""
    able = [helper for helper in helpers if can_help(helper, leader, what)][: limit(leader, what)]
    return [
        Modifier(f"{helper.name} helps", max(1, leader.bonds.get(helper.id, 0)), "zomb.teamwork")
        for helper in able
    ]

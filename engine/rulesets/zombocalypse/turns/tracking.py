"""What a GM's tracker shows of a fight."""

from deadlog.engine.core.state import State
from deadlog.engine.rulebook.ruleset import Tracking
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.combat import melee, shooting
from deadlog.engine.rulesets.zombocalypse.field import actions, ground, weapons
from deadlog.events.records import Character, Item, Pool


def _actions(state: State, who: Character) -> dict[str, Pool]:
    """Skill and Move Actions are both major, and so is a blow that a perk has added to one."""
    majors, minors = (max(0, left) for left in actions.left(state, who))
    if who.side == "zombie":
        return {"action": Pool(int(majors > 0 and not state.count(keys.ATTACKED.of(who))), 1)}
    blows = melee.attacks_left(state, who, weapons.in_hand(who))
    whole = majors + blows + state.count(keys.MAJORS_TAKEN.of(who))
    return {"major": Pool(majors + blows, whole), "minor": Pool(minors, 1)}


def _rounds(state: State, who: Character, gun: Item) -> int:
    return shooting.rounds_ready(state, who, weapons.launched(gun))


TRACKING = Tracking(actions=_actions, gap=ground.distance, unit="m", holders=ground.holders, rounds=_rounds)

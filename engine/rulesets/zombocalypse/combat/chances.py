"""The chances that are shown beside a survivor's moves, in closed form."""

from functools import cache

from deadlog.engine.core.state import State
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import die
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check, Hand
from deadlog.engine.rulesets.zombocalypse.combat import zombies
from deadlog.engine.rulesets.zombocalypse.combat.attacks import CLEAN_HIT, Damage
from deadlog.events.records import Character

_HEAD = 1 / 12


@cache
def _at_least(need: int, dice: int, sides: int, explodes_on: int) -> float:
    if need <= dice:
        return 1.0
    if not dice:
        return 0.0
    if need > 60:
        return 0.0  # nothing worth showing, and the recursion stays shallow
    by_face = (_at_least(need - f, dice - (f < explodes_on), sides, explodes_on) for f in range(1, sides + 1))
    return sum(by_face) / sides


def deals(damage: Damage, need: int) -> float:
    """The chance of at least this much."""
    if need <= 1:
        return 1.0
    dice = damage.dice, damage.sides, damage.explodes_on
    return _with_meat(need - total(damage.modifiers), damage.meat, damage.halved, *dice)


@cache
def _with_meat(need: int, meat: int, halved: bool, dice: int, sides: int, explodes_on: int) -> float:
    faces = [(face + 1) // 2 if halved else face for face in range(1, meat + 1)] or [0]
    return sum(_at_least(need - face, dice, sides, explodes_on) for face in faces) / len(faces)


def against_zombie(
    state: State, zombie: Character, hand: Hand, target: int, damage: Damage, shift: int = 0
) -> tuple[float, float]:
    """One attack's chance to destroy it, and to floor it. Aim may `shift` the location."""
    hit = hand.chance(target)
    clean = hand.chance(max(target, CLEAN_HIT)) if state.option("clean-hit") else 0.0
    head = hit if keys.FLOORED.on(zombie) else clean + (hit - clean) * min(1, _HEAD * (1 + shift))
    destroyed = head * deals(damage, keys.HEAD.now(zombie))
    return destroyed, (hit - head) * deals(damage, keys.FLOORED_BY.of(zombie))


def shove(state: State, who: Character, zombie: Character) -> float:
    return _outdoes(state, who, zombie, *zombies.shove_checks(state, who))


def push(state: State, who: Character, zombie: Character) -> float:
    """Somebody else's Meat against its own."""
    return _outdoes(state, who, zombie, Check("meat"), Check("meat"))


def _outdoes(state: State, who: Character, zombie: Character, attempt: Check, answer: Check) -> float:
    mine = checks.hand_of(state, who, Check(attempt.what, "contest", attribute=attempt.attribute))
    added, sides = total(answer.modifiers), die(zombie, keys.MEAT)
    return sum(mine.chance(-99 if face == 1 else face + added) for face in range(1, sides + 1)) / sides


def bite(state: State, zombie: Character, victim: Character) -> float:
    return checks.odds(state, zombie, zombies.attack_check(state, zombie, victim))

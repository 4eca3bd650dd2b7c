"""What each condition of the body does."""

from collections.abc import Iterable

from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.modifiers import Add, Effect, Forbid, Trait
from deadlog.engine.rulesets.zombocalypse.character.body import LIMBS, missing_limbs
from deadlog.engine.rulesets.zombocalypse.character.modifiers import Grant
from deadlog.events.characters import ConditionEnded
from deadlog.events.records import Character


def _does(rule: str, name: str, *effects: Effect) -> Trait:
    return Trait(f"zomb.{rule}", name, "", effects)


_ON_THE_GROUND = (Add("check attack melee", -2), Add("check dodge", -2))
_PRONE = _does("prone", "prone", *_ON_THE_GROUND)
_CRAWLING = _does("wound.leg", "crawling", Grant("crawling"))


def _hurt_limb(limb: str) -> Trait:
    name = limb.replace("_", " ")
    if limb.endswith("arm"):
        return _does("wound.arm", name, Add("check group:combat", -1))
    return _does("wound.leg", name, Add("speed", -2))


_HURT_LIMBS = {limb: _hurt_limb(limb) for limb in LIMBS}
CONDITIONS = {
    "disabled:head": _does("wound.head", "head wound", Add("check action", -1)),
    "disabled:torso": _does("wound.torso", "torso wound", Add("max-breath", -2), Add("encumbrance", -2)),
    **{f"disabled:{limb}": trait for limb, trait in _HURT_LIMBS.items()},
    "prone": _PRONE,
    "infected": _does("infection.progress", "pain", Add("check action", -1)),
    "groggy": _does("sleep.groggy", "groggy", Add("check action", -1)),
    "remorse": _does("flaw.pacifist.key", "remorse", Add("check action", -1)),
    "flurry": _does("perk.martial-arts.key", "flurry", Add("attacks melee tag:martial-arts", 3)),
    "quickened": _does("karma.speed", "Karma", Add("speed", 2)),
    "unburdened": _does("perk.pack-mule.key", "Pack Mule", Grant("any-load")),
    "looking-around": _does("look-around", "looking around", Add("check perception sight", -2)),
    "ill-1": _does("disease.symptoms", "illness", Add("check action", -1)),
    "ill-2": _does("disease.symptoms", "illness", Add("check action", -2)),
    "blind": _does(
        "disease.symptoms",
        "blind",
        Forbid("check sight", "cannot see"),
        Forbid("check attack ranged", "cannot see"),
    ),
    "deaf": _does("disease.symptoms", "deaf", Forbid("check hearing", "cannot hear")),
}


def forget(play: Play, who: Character, condition: str, *, rule: str = "") -> None:
    """End a condition without a word, where saying so would be noise or would read as good news."""
    if had := play[who].conditions.get(condition):
        play.emit(ConditionEnded(who=who.id, condition=condition, label="", rule=rule, secret=had.secret))


def of_missing_limbs(who: Character) -> Iterable[Trait]:
    """A missing limb counts as a destroyed one for good, and nobody stands on a destroyed leg."""
    missing = missing_limbs(who)
    found = [_HURT_LIMBS[limb] for limb in missing]
    if any(leg in missing or f"destroyed:{leg}" in who.conditions for leg in ("left_leg", "right_leg")):
        found += [_CRAWLING] if "prone" in who.conditions else [_CRAWLING, _PRONE]
    return found

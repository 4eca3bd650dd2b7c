"""What each condition of the body does."""

from collections.abc import Iterable

from deadlog.engine.core.keys import ConditionKey
from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.modifiers import Add, Effect, Forbid, Trait
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import LIMBS, missing_limbs
from deadlog.engine.rulesets.zombocalypse.character.modifiers import Grant
from deadlog.events.characters import ConditionEnded
from deadlog.events.records import Character


def does(rule: str, name: str, *effects: Effect) -> Trait:
    return Trait(f"zomb.{rule}", name, effects)


_ON_THE_GROUND = (Add("check attack melee", -2), Add("check dodge", -2))
_PRONE = does("prone", "prone", *_ON_THE_GROUND)
_CRAWLING = does("wound.leg", "crawling", Grant("crawling"))


def _hurt_limb(limb: str) -> Trait:
    name = limb.replace("_", " ")
    if limb.endswith("arm"):
        return does("wound.arm", name, Add("check group:combat", -1))
    return does("wound.leg", name, Add("speed", -2))


_HURT_LIMBS = {limb: _hurt_limb(limb) for limb in LIMBS}
CONDITIONS: dict[str, Trait] = {
    keys.DISABLED.about(keys.HEAD): does("wound.head", "head wound", Add("check action", -1)),
    keys.DISABLED.about(keys.TORSO): does(
        "wound.torso", "torso wound", Add("max-breath", -2), Add("encumbrance", -2)
    ),
    **{keys.DISABLED.about(limb): trait for limb, trait in _HURT_LIMBS.items()},
    keys.PRONE: _PRONE,
    keys.INFECTED: does("infection.progress", "pain", Add("check action", -1)),
    keys.GROGGY: does("sleep.groggy", "groggy", Add("check action", -1)),
    keys.REMORSE: does("flaw.pacifist.key", "remorse", Add("check action", -1)),
    keys.FLURRY: does("perk.martial-arts.key", "flurry", Add("attacks melee tag:martial-arts", 3)),
    keys.QUICKENED: does("karma.speed", "Karma", Add("speed", 2)),
    keys.UNBURDENED: does("perk.pack-mule.key", "Pack Mule", Grant("any-load")),
    keys.LOOKING_AROUND: does(
        "look-around", "looking around", Add("check perception sight looking-around", -2)
    ),
    keys.ILL_PENALTY.about("1"): does("disease.symptoms", "illness", Add("check action", -1)),
    keys.ILL_PENALTY.about("2"): does("disease.symptoms", "illness", Add("check action", -2)),
    keys.BLIND: does(
        "disease.symptoms",
        "blind",
        Forbid("check sight", "cannot see"),
        Forbid("check attack ranged", "cannot see"),
    ),
    keys.DEAF: does("disease.symptoms", "deaf", Forbid("check hearing", "cannot hear")),
}


def forget(play: Play, who: Character, condition: ConditionKey, *, rule: str = "") -> None:
    """End a condition without a word, where saying so would be noise or would read as good news."""
    if had := condition.on(play[who]):
        play.emit(ConditionEnded(who=who.id, condition=condition, label="", rule=rule, secret=had.secret))


def of_missing_limbs(who: Character) -> Iterable[Trait]:
    """A missing limb counts as a destroyed one for good, and nobody stands on a destroyed leg."""
    missing = missing_limbs(who)
    found = [_HURT_LIMBS[limb] for limb in missing]
    if any(leg in missing or keys.DESTROYED.about(leg).on(who) for leg in LIMBS[2:]):
        found += [_CRAWLING] if keys.PRONE.on(who) else [_CRAWLING, _PRONE]
    return found

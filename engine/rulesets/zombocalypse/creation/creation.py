"""From a player's choices and dice to a character."""

from collections.abc import Mapping

from attrs import Factory

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.keys import AttributeKey, PoolKey
from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.modifiers import breakdown, total
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import vibes
from deadlog.engine.rulesets.zombocalypse.character.body import LOCATIONS, MISSING_LIMB
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE, is_perk
from deadlog.engine.rulesets.zombocalypse.character.skills import stepped
from deadlog.events.classes import record
from deadlog.events.records import Character, Pool

STARTING_DICE = (12, 10, 8, 8, 6)
TOP_STARTING_RANK, PERK_PRICE = 3, 2
# The dice of each formula, in the order that a sheet lists their faces.
FORMULAS: dict[str, tuple[AttributeKey, ...]] = {
    "blood": (keys.MEAT, keys.GUTS),
    "death": (keys.GUTS, keys.WIT),
    "speed": (keys.GRACE,),
    "breath": (keys.GUTS,),
    "spirit": (keys.GUTS, keys.BRAINS),
    "humanity": (keys.BRAINS, keys.WIT),
    "encumbrance": (keys.MEAT,),
    "cp": (keys.BRAINS,),
    "relationships": (keys.WIT,),
}
_RULES = {"cp": "zomb.starting-cp", "relationships": "zomb.relationship.max"}
FLOORS: dict[str, int] = {keys.DEATH: 0, keys.SPEED: 0}
_SCORES = (keys.DEATH, keys.SPEED, keys.HUMANITY, keys.ENCUMBRANCE, keys.CP)
AGE = "zomb.flaw.age"
BEFORE_AGE = "before age "  # with a formula, keys the faces as they fell

Rolls = Mapping[str, tuple[int, ...]]


@record
class Build:
    """What a player chose."""

    name: str
    attributes: Mapping[str, int]
    skills: Mapping[str, int] = Factory(dict)
    traits: Mapping[str, str] = Factory(dict)
    details: Mapping[str, str] = Factory(dict)

    @property
    def price(self) -> int:
        perks = sum(map(is_perk, self.traits))
        return sum(self.skills.values()) + PERK_PRICE * max(0, perks - (len(self.traits) - perks))


def title(formula: str) -> str:
    return "CP" if formula == "cp" else formula.title()


def roll_formula(
    play: Play, attributes: Mapping[str, int], formula: str, *, rule: str = ""
) -> tuple[int, ...]:
    """With a `rule` of its own it is a reroll."""
    purpose = f"starting {title(formula)}"
    cup = play.cup(purpose)
    faces = tuple(cup.draw(max(1, attributes[attribute])) for attribute in FORMULAS[formula])
    play.record(cup, purpose=purpose, rule=rule or _RULES.get(formula, f"zomb.{formula}"), reroll=bool(rule))
    return faces


def roll_secondaries(play: Play, attributes: Mapping[str, int], known: Rolls) -> Rolls:
    return {name: known[name] if name in known else roll_formula(play, attributes, name) for name in FORMULAS}


def _aged(build: Build, rolls: Rolls) -> tuple[dict[str, int], Rolls]:
    """Age lowers the faces that were rolled. It never rolls them again."""
    lowered = build.traits.get(AGE, "").split()
    dice = {name: stepped(sides, -(name in lowered)) for name, sides in build.attributes.items()}
    if not lowered:
        return dice, rolls

    def lower(face: int, name: str) -> int:
        return max(1, face - (2 if face - 1 > dice.get(name, face) else 1)) if name in lowered else face

    after = {formula: tuple(map(lower, faces, FORMULAS[formula])) for formula, faces in rolls.items()}
    return dice, after | {BEFORE_AGE + formula: faces for formula, faces in rolls.items()}


def location_pools(blood: int) -> dict[PoolKey, int]:
    arm, leg = blood // 4, half_up(blood)
    shares = (half_up(blood, 4), half_up(3 * blood, 4), arm, arm, leg, leg)
    return {location: max(1, share) for location, share in zip(LOCATIONS, shares, strict=True)}


def starting_cp(rolls: Rolls) -> int:
    return 10 + half_up(sum(rolls["cp"]))


def base(secondary: str, *traits: str) -> int:
    """What those perks and flaws add to it for good."""
    return total(breakdown((CATALOGUE.traits[key] for key in traits), {"base", secondary}))


def secondaries(traits: Mapping[str, str], rolls: Rolls) -> dict[str, int]:
    rolled = {formula: sum(faces) for formula, faces in rolls.items()}
    values: dict[str, int] = {
        keys.BLOOD: 10 + rolled["blood"],
        keys.DEATH: rolled["death"] // 2 + 1,
        keys.SPEED: 5 + rolled["speed"],
        keys.BREATH: 5 + rolled["breath"],
        keys.SPIRIT: 5 + rolled["spirit"],
        keys.HUMANITY: 5 + rolled["humanity"],
        keys.ENCUMBRANCE: 3 + rolled["encumbrance"],
    }
    return {name: max(FLOORS.get(name, 1), value + base(name, *traits)) for name, value in values.items()}


def assemble(build: Build, rolls: Rolls, earned: Mapping[str, int] | None = None) -> Character:
    """A veteran's dice are taken as they stand, and their `earned` values replace the formulas'."""
    dice, rolls = _aged(build, rolls) if earned is None else (dict(build.attributes), rolls)
    values = {**secondaries(build.traits, rolls), keys.CP: starting_cp(rolls) - build.price, **(earned or {})}
    tops = {name: values[name] for name in (keys.BLOOD, keys.BREATH, keys.SPIRIT)}
    tops[keys.KARMA] = vibes.BASE_KARMA + vibes.vibe(values[keys.HUMANITY])[1]
    tops |= location_pools(values[keys.BLOOD])
    missing = build.traits.get(MISSING_LIMB, "").split()
    return Character(
        "",
        build.name,
        attributes=dice,
        skills={key: rank for key, rank in build.skills.items() if rank},
        pools={name: Pool(0 if name in missing else top, top) for name, top in tops.items()},
        scores={name: values[name] for name in _SCORES},
        traits=dict(build.traits),
        details=dict(build.details),
        rolls=dict(rolls),
    )

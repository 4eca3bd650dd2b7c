"""From a player's choices and dice to a character."""

from collections.abc import Mapping

from attrs import Factory, frozen

from deadlog.engine.dice import half_up
from deadlog.engine.modifiers import breakdown, total
from deadlog.engine.play import Play
from deadlog.engine.rulesets.zombocalypse import humanity
from deadlog.engine.rulesets.zombocalypse.body import LOCATIONS, MISSING_LIMB
from deadlog.engine.rulesets.zombocalypse.traits import catalogue, is_perk
from deadlog.events.records import Character, Pool

STARTING_DICE = (12, 10, 8, 8, 6)
TOP_STARTING_RANK, PERK_PRICE = 3, 2
# The dice of each formula, in the order that a sheet lists their faces.
FORMULAS = {
    "blood": ("meat", "guts"),
    "death": ("guts", "wit"),
    "speed": ("grace",),
    "breath": ("guts",),
    "spirit": ("guts", "brains"),
    "humanity": ("brains", "wit"),
    "encumbrance": ("meat",),
    "cp": ("brains",),
    "relationships": ("wit",),
}
_RULES = {"cp": "zomb.starting-cp", "relationships": "zomb.relationship.max"}
_FLOORS = {"death": 0, "speed": 0, "relationships": -99}

Rolls = Mapping[str, tuple[int, ...]]


@frozen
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


def roll_secondaries(play: Play, attributes: Mapping[str, int], known: Rolls) -> Rolls:
    rolls = {}
    for formula, dice in FORMULAS.items():
        if formula in known:
            rolls[formula] = known[formula]
            continue
        purpose = f"starting {'CP' if formula == 'cp' else formula.title()}"
        cup = play.cup(purpose)
        rolls[formula] = tuple(cup.draw(attributes[attribute]) for attribute in dice)
        play.record(cup, purpose=purpose, rule=_RULES.get(formula, f"zomb.{formula}"))
    return rolls


def location_pools(blood: int) -> dict[str, int]:
    shares = (
        half_up(blood, 4),
        half_up(3 * blood, 4),
        blood // 4,
        blood // 4,
        half_up(blood),
        half_up(blood),
    )
    return {location: max(1, share) for location, share in zip(LOCATIONS, shares, strict=True)}


def starting_cp(rolls: Rolls) -> int:
    return 10 + half_up(sum(rolls["cp"]))


def secondaries(traits: Mapping[str, str], rolls: Rolls) -> dict[str, int]:
    """Relationships is the base value, before Humanity."""
    rolled = {formula: sum(faces) for formula, faces in rolls.items()}
    values = {
        "blood": 10 + rolled["blood"],
        "death": rolled["death"] // 2 + 1,
        "speed": 5 + rolled["speed"],
        "breath": 5 + rolled["breath"],
        "spirit": 5 + rolled["spirit"],
        "humanity": 5 + rolled["humanity"],
        "encumbrance": 3 + rolled["encumbrance"],
        "relationships": (rolled["relationships"] + 4) // 3,
    }
    records = [catalogue().traits[key] for key in traits]
    return {
        name: max(_FLOORS.get(name, 1), value + total(breakdown(records, {"base", name})))
        for name, value in values.items()
    }


def assemble(build: Build, rolls: Rolls) -> Character:
    values = secondaries(build.traits, rolls)
    tops = {name: values[name] for name in ("blood", "breath", "spirit")}
    tops["karma"] = humanity.BASE_KARMA + humanity.vibe(values["humanity"])[1]
    tops |= location_pools(values["blood"])
    missing = build.traits.get(MISSING_LIMB, "").split()
    scores = {name: values[name] for name in ("death", "speed", "humanity", "encumbrance")}
    return Character(
        "",
        build.name,
        attributes=dict(build.attributes),
        skills={key: rank for key, rank in build.skills.items() if rank},
        pools={name: Pool(0 if name in missing else top, top) for name, top in tops.items()},
        scores={**scores, "cp": starting_cp(rolls) - build.price},
        traits=dict(build.traits),
        details=dict(build.details),
        rolls=dict(rolls),
    )

"""Reading a character: the state they are in, and the numbers that wounds and loads change."""

from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments, bonus, granted
from deadlog.events.records import Character, Modifier

LOCATIONS = ("head", "torso", "left_arm", "right_arm", "left_leg", "right_leg")
LIMBS = LOCATIONS[2:]
MISSING_LIMB = "zomb.flaw.missing-limb"
ROUNDS_A_SLOT = 20
TOP_BAND = 6


def now(who: Character, pool: str) -> int:
    return who.pools[pool].now if pool in who.pools else 0


def die(who: Character, attribute: str) -> int:
    """An attribute that has wasted to nothing can only roll a 1."""
    return max(1, who.attributes.get(attribute, 0))


def roll_of(play: Play, who: Somebody, attribute: str, *, purpose: str, rule: str) -> int:
    """The book's "a roll of Guts": the bare die, for an amount."""
    sides = die(play[who], attribute)
    return play.roll(sides, purpose=purpose, rule=rule, who=who).total


def location_name(who: Character, location: str) -> str:
    name = location.replace("_", " ")
    return name.replace("leg", "hind leg").replace("arm", "foreleg") if who.side == "animal" else name


def missing_limbs(who: Character) -> list[str]:
    return who.traits.get(MISSING_LIMB, "").split()


def senseless(who: Character) -> bool:
    if who.side == "zombie":
        return False
    out = "unconscious" in who.conditions or "coma" in who.conditions or "asleep" in who.conditions
    return out or now(who, "blood") <= 0


def exhausted(who: Character) -> bool:
    return "breath" in who.pools and who.pools["breath"].now <= 0


def hindrance(who: Character) -> str:
    """Why they cannot act, to follow "is"; nothing when they can."""
    if who.fate:
        return who.fate
    if senseless(who):
        return "asleep" if "asleep" in who.conditions else "unconscious"
    return "out of Breath" if exhausted(who) else ""


def can_act(who: Character) -> bool:
    return not hindrance(who)


def level(who: Character, condition: str) -> int:
    return who.conditions[condition].level if condition in who.conditions else 0


def breath_cap(who: Character) -> int:
    """The most Breath that rest can bring back, wounded, hungry or ill as they are."""
    held_back = level(who, "hungry") + level(who, "ill-breath")
    return max(0, who.pools["breath"].max + bonus(who, "max-breath") - held_back)


def encumbrance(who: Character) -> int:
    return max(1, who.scores.get("encumbrance", 0) + bonus(who, "encumbrance"))


def load(who: Character) -> int:
    items = who.items.values()
    rounds = sum(item.count for item in items if "ammunition" in item.tags)
    slots = sum(
        max(0, item.stats.get("enc", 1)) * max(0, item.count - item.stats.get("thrown", 0))
        for item in items
        if "ammunition" not in item.tags
    )
    return slots + -(-rounds // ROUNDS_A_SLOT)


def load_band(who: Character) -> int:
    """0 within their Encumbrance, then 1 to 6 for each half of it begun."""
    if not who.items:
        return 0
    limit = encumbrance(who)
    excess = load(who) - limit
    return 0 if excess <= 0 or granted(who, "any-load") else min(TOP_BAND, -(-2 * excess // limit))


def speed_parts(who: Character) -> list[Modifier]:
    parts = [Modifier("Speed", who.scores.get("speed", 0), "zomb.speed"), *adjustments(who, "speed")]
    if band := load_band(who):
        parts.append(Modifier("overladen", -((band + 1) // 2), "zomb.load.speed"))
    return parts


def speed(who: Character) -> int:
    return max(0, total(speed_parts(who)))


def bad_shape(who: Character) -> bool:
    blood = who.pools["blood"]
    ailing = [who.conditions[key] for key in ("hungry", "ill", "infected") if key in who.conditions]
    return 2 * blood.now <= blood.max or any(not condition.secret for condition in ailing)

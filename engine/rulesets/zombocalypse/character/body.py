"""Reading a character: the state they are in, and the numbers that wounds and loads change."""

from deadlog.engine.core.keys import AttributeKey, PoolKey
from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.core.remembering import remembered
from deadlog.engine.rulebook.keys import HUNGRY, ILL
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments, bonus, granted
from deadlog.events.records import Character, Modifier

LOCATIONS = (keys.HEAD, keys.TORSO, keys.LEFT_ARM, keys.RIGHT_ARM, keys.LEFT_LEG, keys.RIGHT_LEG)
LIMBS = LOCATIONS[2:]
MISSING_LIMB = "zomb.flaw.missing-limb"
OUT_COLD = frozenset({keys.UNCONSCIOUS, keys.COMA, keys.ASLEEP})
ROUNDS_A_SLOT = 20
TOP_BAND = 6


def now(who: Character, pool: PoolKey) -> int:
    return who.pools[pool].now if pool in who.pools else 0


def at_half(who: Character, pool: PoolKey) -> bool:
    return 2 * pool.now(who) <= pool.top(who)


def spent(who: Character, pool: PoolKey) -> int:
    return pool.top(who) - pool.now(who)


def die(who: Character, attribute: AttributeKey) -> int:
    """An attribute that has wasted to nothing can only roll a 1."""
    return max(1, who.attributes.get(attribute, 0))


def roll_of(play: Play, who: Somebody, attribute: AttributeKey, *, purpose: str, rule: str) -> int:
    """The book's "a roll of Guts": the bare die, for an amount."""
    sides = die(play[who], attribute)
    return play.roll(sides, purpose=purpose, rule=rule, who=who).total


def location_name(who: Character, location: str) -> str:
    name = location.replace("_", " ")
    return name.replace("leg", "hind leg").replace("arm", "foreleg") if who.side == "animal" else name


def missing_limbs(who: Character) -> list[PoolKey]:
    return [PoolKey(limb) for limb in who.traits.get(MISSING_LIMB, "").split()]


def senseless(who: Character) -> bool:
    return who.side != "zombie" and (not OUT_COLD.isdisjoint(who.conditions) or now(who, keys.BLOOD) <= 0)


def exhausted(who: Character) -> bool:
    return keys.BREATH.on(who) and keys.BREATH.now(who) <= 0


@remembered
def hindrance(who: Character) -> str:
    """Why they cannot act, to follow "is"; nothing when they can."""
    if who.fate:
        return who.fate
    if senseless(who):
        return "asleep" if keys.ASLEEP.on(who) else "unconscious"
    return "out of Breath" if exhausted(who) else ""


def can_act(who: Character) -> bool:
    return not hindrance(who)


def breath_cap(who: Character) -> int:
    """The most Breath that rest can bring back, wounded, hungry or ill as they are."""
    held_back = HUNGRY.level(who) + keys.ILL_BREATH.level(who)
    return max(0, keys.BREATH.top(who) + bonus(who, "max-breath") - held_back)


def encumbrance(who: Character) -> int:
    return max(1, keys.ENCUMBRANCE.of(who) + bonus(who, "encumbrance"))


def load(who: Character) -> int:
    items = who.items.values()
    rounds = sum(item.count for item in items if "ammunition" in item.tags)
    slots = sum(
        max(0, item.stats.get(keys.BULK, 1)) * max(0, item.count - keys.THROWN.of(item))
        for item in items
        if "ammunition" not in item.tags
    )
    return slots + -(-rounds // ROUNDS_A_SLOT)


@remembered
def load_band(who: Character) -> int:
    """0 within their Encumbrance, then 1 to 6 for each half of it begun."""
    if not who.items:
        return 0
    limit = encumbrance(who)
    excess = load(who) - limit
    return 0 if excess <= 0 or granted(who, "any-load") else min(TOP_BAND, -(-2 * excess // limit))


def speed_parts(who: Character) -> list[Modifier]:
    parts = [Modifier("Speed", keys.SPEED.of(who), "zomb.speed"), *adjustments(who, "speed")]
    if band := load_band(who):
        parts.append(Modifier("overladen", -((band + 1) // 2), "zomb.load.speed"))
    return parts


@remembered
def speed(who: Character) -> int:
    return max(0, total(speed_parts(who)))


def ailing(who: Character) -> bool:
    """Hungry, ill or infected, as far as anybody knows."""
    return any((had := key.on(who)) and not had.secret for key in (HUNGRY, ILL, keys.INFECTED))


def bad_shape(who: Character) -> bool:
    return at_half(who, keys.BLOOD) or ailing(who)

"""What follows from the attributes, and everything that weighs on a character's numbers."""

from collections.abc import Mapping, Set
from functools import cache

from deadlog.engine.core.keys import ConditionKey, PoolKey
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import vitality
from deadlog.engine.rulebook.keys import ILL
from deadlog.engine.rulebook.modifiers import Trait, breakdown, total
from deadlog.engine.rulesets.undead_survival import figures, keys
from deadlog.engine.rulesets.undead_survival.figures import Capability, Dice, capabilities
from deadlog.events.records import Character, Modifier

LEAST_HP = 11
STABLE = "Stable"
_STATES = ((80, STABLE), (60, "Worried"), (40, "Disturbed"), (20, "Unstable"))


def maxima(attributes: Mapping[str, int]) -> dict[str, int]:
    return {
        keys.HP: max(LEAST_HP, attributes[keys.STR] + attributes[keys.CON]),
        keys.SAN: 5 * attributes[keys.MS],
        keys.FORTUNE: figures.figure("fortune"),
        keys.SP: attributes[keys.MS],
    }


def bulk(who: Character) -> tuple[Dice, int]:
    """Damage Bonus and Build."""
    power = 5 * (keys.STR.of(who) + keys.CON.of(who))
    band = next(row for row in figures.table("bands")["rows"] if power <= row["top"])
    return Dice(*band["bonus"]), band["build"]


def powers_of(who: Character) -> list[Capability]:
    return [capabilities()[key] for key in who.traits]


@cache
def _afflictions() -> Mapping[str, Trait]:
    def trait(rule: str, name: str, amount: str, *on: str) -> Trait:
        return figures.trait_of(f"undead.{rule}", name, dict.fromkeys(on, figures.figure(amount)))

    return {
        keys.SEQUELA.about("arm"): trait("sequela.arm", "maimed arm", "sequela", "handiwork"),
        keys.SEQUELA.about("leg"): trait("sequela.leg", "maimed leg", "sequela", "footwork"),
        keys.SEQUELA.about("torso"): trait("sequela.torso", "torn torso", "sequela", "physical"),
        keys.SEQUELA.about("head"): trait("sequela.head", "concussed", "sequela", "concentration"),
        keys.FALLEN: trait("fumble", "on the floor", "fallen", "attack", "dodge"),
        keys.OBSERVED: trait("actions", "saw an opening", "observed", "attack"),
        ILL: trait("harm", "ill", "ill", "physical", "concentration"),
        **{key: trauma.trait for key, trauma in figures.traumas().items()},
        **{keys.SURGE.about(key): row.trait for key, row in capabilities().items() if row.deed == "boost"},
    }


def modifiers(who: Character, situation: Set[str]) -> list[Modifier]:
    traits = [row.trait for row in powers_of(who) if row.kind == "passive"]
    traits += [_afflictions()[key] for key in who.conditions if key in _afflictions()]
    return breakdown(traits, figures.tags().situation(situation))


def bonus(who: Character, tag: str) -> int:
    return total(modifiers(who, {tag}))


def max_load(who: Character) -> float:
    return (5 * keys.CON.of(who) + 5 * keys.STR.of(who)) / 2 + 10 + bonus(who, "load")


def load(who: Character) -> float:
    return sum(item.count * max(0, keys.HALF_UNITS.of(item)) for item in who.items.values()) / 2


def overload(who: Character) -> int:
    excess = load(who) - max_load(who)
    return -10 - 5 * int(excess // 5) if excess > 0 else 0


def move(who: Character) -> int:
    """Metres in a turn."""
    metres = keys.DEX.of(who) + bonus(who, "move")
    return max(1, metres // 2 if keys.SEQUELA.about("leg").on(who) else metres)


def sequelae(who: Character) -> list[ConditionKey]:
    family = map(keys.SEQUELA.about, figures.LOCATIONS)
    return sorted((key for key in family if key.on(who)), key=list(who.conditions).index)


def is_down(who: Character) -> bool:
    return not who.in_play or keys.HP.now(who) <= 0 or bool(keys.COMA.on(who))


def lost(who: Character, pool: PoolKey) -> int:
    return pool.top(who) - pool.now(who) if pool.on(who) else 0


def mental_state(who: Character) -> str:
    san = who.pools[keys.SAN]
    if san.now <= 0:
        return "Mental Breakdown"
    return next((name for least, name in _STATES if 100 * san.now >= least * san.max), "Broken")


def known_infected(who: Character) -> bool:
    return vitality.shows(who, keys.INFECTED)


def alteration(who: Character) -> int:
    """How many MS tests the Struggle has won. It ends with the infection."""
    return keys.ALTERED.level(who) if known_infected(who) else 0


def meals_needed(who: Character) -> int:
    return 3 + bonus(who, "meals")


def after_turns(state: State, who: Character, turns: int) -> int:
    """The time at which they will have missed that many turns of their own."""
    already = bool(state.fight and who.id in state.fight.done)
    return state.clock + figures.ROUND * (turns + already)

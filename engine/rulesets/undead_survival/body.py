"""What follows from the attributes, and everything that weighs on a character's numbers."""

from collections.abc import Mapping, Set
from functools import cache

from deadlog.engine.core.state import State
from deadlog.engine.rulebook.modifiers import Add, Trait, breakdown, total
from deadlog.engine.rulesets.undead_survival.tables import (
    ROUND,
    Capability,
    Dice,
    capabilities,
    figure,
    table,
    traumas,
)
from deadlog.events.records import Character, Modifier

LEAST_HP = 11
SEQUELA = "sequela:"
SURGE = "surge:"  # an active capability that is still working
_STATES = ((80, "Stable"), (60, "Worried"), (40, "Disturbed"), (20, "Unstable"))


def maxima(attributes: Mapping[str, int]) -> dict[str, int]:
    return {
        "hp": max(LEAST_HP, attributes["str"] + attributes["con"]),
        "san": 5 * attributes["ms"],
        "fortune": figure("fortune"),
        "sp": attributes["ms"],
    }


def bulk(who: Character) -> tuple[Dice, int]:
    """Damage Bonus and Build."""
    power = 5 * (who.attributes["str"] + who.attributes["con"])
    band = next(row for row in table("bands")["rows"] if power <= row["top"])
    return Dice(*band["bonus"]), band["build"]


def powers_of(who: Character) -> list[Capability]:
    return [capabilities()[key] for key in who.traits]


@cache
def _afflictions() -> Mapping[str, Trait]:
    def trait(rule: str, name: str, amount: str, *tags: str) -> Trait:
        return Trait(f"undead.{rule}", name, "", tuple(Add(tag, figure(amount)) for tag in tags))

    return {
        f"{SEQUELA}arm": trait("sequela.arm", "maimed arm", "sequela", "handiwork"),
        f"{SEQUELA}leg": trait("sequela.leg", "maimed leg", "sequela", "footwork"),
        f"{SEQUELA}torso": trait("sequela.torso", "torn torso", "sequela", "physical"),
        f"{SEQUELA}head": trait("sequela.head", "concussed", "sequela", "concentration"),
        "fallen": trait("fumble", "on the floor", "fallen", "attack", "dodge"),
        "observed": trait("actions", "saw an opening", "observed", "attack"),
        "ill": trait("harm", "ill", "ill", "physical", "concentration"),
        **{key: trauma.trait for key, trauma in traumas().items()},
        **{SURGE + key: row.trait for key, row in capabilities().items() if row.deed == "boost"},
    }


def modifiers(who: Character, tags: Set[str]) -> list[Modifier]:
    traits = [row.trait for row in powers_of(who) if row.kind == "passive"]
    traits += [_afflictions()[key] for key in who.conditions if key in _afflictions()]
    return breakdown(traits, tags)


def bonus(who: Character, tag: str) -> int:
    return total(modifiers(who, {tag}))


def max_load(who: Character) -> float:
    return (5 * who.attributes["con"] + 5 * who.attributes["str"]) / 2 + 10 + bonus(who, "load")


def load(who: Character) -> float:
    return sum(item.count * max(0, item.stats.get("half_units", 0)) for item in who.items.values()) / 2


def overload(who: Character) -> int:
    excess = load(who) - max_load(who)
    return -10 - 5 * int(excess // 5) if excess > 0 else 0


def move(who: Character) -> int:
    """Metres in a turn."""
    metres = who.attributes["dex"] + bonus(who, "move")
    return max(1, metres // 2 if f"{SEQUELA}leg" in who.conditions else metres)


def sequelae(who: Character) -> list[str]:
    return [key for key in who.conditions if key.startswith(SEQUELA)]


def is_down(who: Character) -> bool:
    return not who.in_play or who.pools["hp"].now <= 0 or "coma" in who.conditions


def lost(who: Character, pool: str) -> int:
    return who.pools[pool].max - who.pools[pool].now if pool in who.pools else 0


def mental_state(who: Character) -> str:
    san = who.pools["san"]
    if san.now <= 0:
        return "Mental Breakdown"
    return next((name for least, name in _STATES if 100 * san.now >= least * san.max), "Broken")


def alteration(who: Character) -> int:
    """How many MS tests the Struggle has won. It ends with the infection."""
    return (
        who.conditions["altered"].level
        if {"altered", "infected"} <= who.conditions.keys() and not who.conditions["infected"].secret
        else 0
    )


def meals_needed(who: Character) -> int:
    return 3 + bonus(who, "meals")


def after_turns(state: State, who: Character, turns: int) -> int:
    """The time at which they will have missed that many turns of their own."""
    already = bool(state.fight and who.id in state.fight.done)
    return state.clock + ROUND * (turns + already)

"""Weapons, armour and ammo."""

from functools import partial

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import equipment
from deadlog.engine.mechanics.changes import change_item, change_store
from deadlog.engine.rulebook.keys import AMMO, ARMOUR, ROUNDS
from deadlog.engine.rulesets.zombieworld import keys
from deadlog.engine.rulesets.zombieworld.figures import ALIASES, FIGURES, GEAR
from deadlog.engine.text.words import Cause
from deadlog.events.records import Character, Item, Modifier


def make_item(kind: str) -> Item:
    name = ALIASES.get(kind, kind)
    if name not in GEAR:
        return Item("", name)
    kit = GEAR[name]
    stats: dict[str, int] = {keys.DIE: kit.die, keys.BONUS: kit.bonus} if kit.die else {ARMOUR: kit.armour}
    return Item("", name, name, kit.slot, stats=stats | ({ROUNDS: FIGURES.ammo} if kit.slot == "gun" else {}))


def benefit(state: State, who: Character, item: Item) -> float:
    aim = keys.BODY.of(who) if item.slot == "gun" else 0
    return keys.DIE.of(item) / 2 + keys.BONUS.of(item) + ARMOUR.of(item) + aim


def damage_die(who: Character, weapon: Item | None) -> int:
    """A foe's die is its own, unless it has been handed a weapon."""
    return max(1, keys.DIE.of(weapon) if weapon else who.attributes.get(keys.DAMAGE, FIGURES.fists))


def foe_weapon(foe: Character) -> Item | None:
    return foe.readied("gun") or foe.readied("melee")


def damage_bonus(weapon: Item | None) -> list[Modifier]:
    return [Modifier(weapon.name, keys.BONUS.of(weapon), "zw.gear")] if weapon else []


def armour(who: Character) -> list[Modifier]:
    return [evolve(layer, amount=-layer.amount) for layer in equipment.worn(who, "zw.gear")]


def ammo_left(state: State, who: Character) -> int:
    gun = who.readied("gun")
    return max(0, ROUNDS.of(gun)) + state.stock(AMMO) if gun else 0


def spend_ammo(play: Play, who: Character, *, rule: str, cause: Cause) -> None:
    gun = play[who].readied("gun")
    if gun and ROUNDS.of(gun) > 0:
        emptier = evolve(gun, stats={**gun.stats, ROUNDS: ROUNDS.of(gun) - 1})
        change_item(play, who, emptier, rule=rule, cause=cause)
    else:
        change_store(play, AMMO, -1, rule=rule, cause=cause, quiet=True)


def describe(item: Item) -> str:
    notes = [f"d{keys.DIE.of(item)}{keys.BONUS.of(item):+}".removesuffix("+0")] if keys.DIE.on(item) else []
    notes += [f"{stat} {stat.of(item)}" for stat in (ARMOUR, ROUNDS) if stat.on(item)]
    return equipment.described(item, notes + ["ready"] * item.ready if notes else [])


wear_out = partial(equipment.wear_down, stat=keys.BONUS, by=1, least=-1, rule="zw.gear")

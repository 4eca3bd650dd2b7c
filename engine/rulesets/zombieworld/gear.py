"""Weapons, armour and ammo."""

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import change_item, change_store, take_item
from deadlog.engine.rulesets.zombieworld.tables import ALIASES, FIGURES, GEAR
from deadlog.events.records import Character, Item, Modifier


def make_item(kind: str) -> Item:
    name = ALIASES.get(kind, kind)
    if name not in GEAR:
        return Item("", name)
    kit = GEAR[name]
    stats = {"die": kit.die, "bonus": kit.bonus} if kit.die else {"armour": kit.armour}
    return Item("", name, name, kit.slot, stats=stats | ({"ammo": FIGURES.ammo} if kit.slot == "gun" else {}))


def benefit(item: Item) -> float:
    return item.stats.get("die", 0) / 2 + item.stats.get("bonus", 0) + item.stats.get("armour", 0)


def damage_die(who: Character, weapon: Item | None) -> int:
    """A foe's die is its own, unless it has been handed a weapon."""
    return max(1, weapon.stats["die"] if weapon else who.attributes.get("damage", FIGURES.fists))


def damage_bonus(weapon: Item | None) -> list[Modifier]:
    return [Modifier(weapon.name, weapon.stats["bonus"], "zw.gear")] if weapon else []


def armour(who: Character) -> list[Modifier]:
    worn = (item for item in who.items.values() if item.ready and item.stats.get("armour", 0) > 0)
    return [Modifier(item.name, -item.stats["armour"], "zw.gear") for item in worn]


def ammo_left(state: State, who: Character) -> int:
    gun = who.readied("gun")
    return max(0, gun.stats["ammo"]) + state.stores.get("ammo", 0) if gun else 0


def spend_ammo(play: Play, who: Character, *, rule: str, cause: str) -> None:
    gun = play[who].readied("gun")
    if gun and gun.stats["ammo"] > 0:
        emptier = evolve(gun, stats={**gun.stats, "ammo": gun.stats["ammo"] - 1})
        change_item(play, who, emptier, rule=rule, cause=cause)
    else:
        change_store(play, "ammo", -1, rule=rule, cause=cause, quiet=True)


def wear_out(play: Play, who: Character) -> bool:
    weapon = who.readied("melee")
    if weapon is None:
        return False
    if weapon.stats["bonus"] < 0:
        take_item(play, who, weapon.id, rule="zw.gear", cause="broken")
    else:
        duller = evolve(weapon, stats={**weapon.stats, "bonus": weapon.stats["bonus"] - 1})
        change_item(play, who, duller, rule="zw.gear", cause="damaged")
    return True


def describe(item: Item) -> str:
    stats = item.stats
    notes = [f"d{stats['die']}{stats['bonus']:+}".removesuffix("+0")] if "die" in stats else []
    notes += [f"{stat} {stats[stat]}" for stat in ("armour", "ammo") if stat in stats]
    name = item.name + (f" x{item.count}" if item.count > 1 else "")
    return f"{name} ({', '.join(notes + ['ready'] * item.ready)})" if notes else name

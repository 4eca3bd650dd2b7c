"""Weapons and armour as things that somebody carries."""

from collections.abc import Sequence

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.mechanics.changes import change_item, take_item
from deadlog.engine.rulesets.unisystem.tables import Weapon, table, weapons
from deadlog.events.records import Character, Item, Modifier

_SMALLEST_DIE = 4


def catalogue() -> Sequence[str]:
    return [name for name in (*weapons(), *table("armour")) if name != "fists"]


def make_item(kind: str) -> Item:
    name = table("gear").get(kind, kind)
    if name in table("armour"):
        row = table("armour")[name]
        return Item("", name, name, row["slot"], stats={"armour": row["armour"]})
    if name in catalogue():
        weapon = weapons()[name]
        stats = {"die": weapon.die, "times": weapon.times}
        return Item("", name, name, "gun" if weapon.gun else "melee", stats=stats)
    return Item("", name)


def weapon_of(item: Item | None) -> Weapon:
    """Anything that is no weapon is no better than a fist."""
    if item is None or item.kind not in weapons():
        return weapons()["fists"]
    row = weapons()[item.kind]
    return Weapon(item.name, row.skill, max(2, item.stats["die"]), max(0, item.stats["times"]), row.slashing)


def armour(who: Character) -> list[Modifier]:
    return [
        Modifier(item.name, -item.stats["armour"], "uni.armour")
        for item in who.items.values()
        if item.ready and item.stats.get("armour", 0) > 0
    ]


def wear_out(play: Play, who: Character) -> bool:
    item = who.readied("melee")
    if item is None:
        return False
    if item.stats["die"] <= _SMALLEST_DIE:
        take_item(play, who, item.id, rule="uni.wear", cause="broken")
    else:
        worn = evolve(item, stats={**item.stats, "die": item.stats["die"] - 2})
        change_item(play, who, worn, rule="uni.wear", cause="damaged")
    return True

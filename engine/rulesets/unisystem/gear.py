"""Weapons and armour as things that somebody carries."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.mechanics import equipment
from deadlog.engine.rulebook.keys import ARMOUR
from deadlog.engine.rulesets.unisystem import keys
from deadlog.engine.rulesets.unisystem.figures import Weapon, table, weapons
from deadlog.events.records import Item

_SMALLEST_DIE = 4


def catalogue() -> Sequence[str]:
    return [name for name in (*weapons(), *table("armour")) if name != "fists"]


def make_item(kind: str) -> Item:
    name = table("gear").get(kind, kind)
    if name in table("armour"):
        row = table("armour")[name]
        return Item("", name, name, row["slot"], stats={ARMOUR: row["armour"]})
    if name in catalogue():
        weapon = weapons()[name]
        stats: dict[str, int] = {keys.DIE: weapon.die, keys.TIMES: weapon.times}
        return Item("", name, name, "gun" if weapon.gun else "melee", stats=stats)
    return Item("", name)


def weapon_of(item: Item | None) -> Weapon:
    """Anything that is no weapon is no better than a fist."""
    if item is None or item.kind not in weapons():
        return weapons()["fists"]
    row = weapons()[item.kind]
    return Weapon(item.name, row.skill, max(2, keys.DIE.of(item)), max(0, keys.TIMES.of(item)), row.slashing)


wear_out = partial(equipment.wear_down, stat=keys.DIE, by=2, least=_SMALLEST_DIE, rule="uni.wear")

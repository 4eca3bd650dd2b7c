"""Things that somebody carries, and what they do."""

from collections.abc import Sequence

from attrs import evolve, frozen

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import battlefield
from deadlog.engine.mechanics.changes import change_item, take_item
from deadlog.engine.rulesets.undead_survival import body
from deadlog.engine.rulesets.undead_survival.tables import Dice, damage_type, table
from deadlog.events.records import Character, Item, Modifier

PILL = "GeneTech pill"
_PLAIN_WEIGHT = 2  # half units


@frozen
class Weapon:
    name: str
    skill: str
    dice: Dice

    @property
    def gun(self) -> bool:
        return self.skill == "firearms"


def catalogue() -> Sequence[str]:
    return list(table("items"))


def make_item(kind: str) -> Item:
    name = table("gear").get(kind, kind)
    if name not in table("items"):
        return Item("", name, stats={"half_units": _PLAIN_WEIGHT})
    stats = dict(table("items")[name])
    slot, dice = stats.pop("slot", ""), stats.pop("dice", ())
    return Item(
        "", name, name, slot, stats={**stats, **dict(zip(("dice", "sides", "plus"), dice, strict=False))}
    )


def weapon_of(who: Character, item: Item | None) -> Weapon:
    if item and "dice" in item.stats:
        dice = Dice(min(20, max(1, item.stats["dice"])), max(2, item.stats["sides"]), item.stats["plus"])
        return Weapon(item.name, "firearms" if item.slot == "gun" else "melee", dice)
    natural = table("foes")[who.kind]["damage"] if who.side == "zombie" else "light"
    return Weapon("bare hands", "wrestling", damage_type(natural))


def armour(who: Character) -> list[Modifier]:
    worn = [
        Modifier(item.name, item.stats["armour"], "undead.armour")
        for item in who.items.values()
        if item.ready and item.stats.get("armour", 0) > 0
    ]
    return [*worn, *body.modifiers(who, {"armour"})]


def stoppage(state: State, who: Character, gun: Item) -> str:
    """Why the gun will not fire until it is reloaded."""
    if f"jammed:{gun.id}" in who.conditions:
        return "jammed"
    return "empty" if state.tally(who.id, f"shots {gun.id}", "fight") >= max(1, gun.stats["shots"]) else ""


def loaded_gun(state: State, who: Character) -> Item | None:
    gun = who.readied("gun")
    return gun if gun and battlefield.has_ammo(state, who) and not stoppage(state, who, gun) else None


def wear_out(play: Play, who: Character) -> bool:
    item = who.readied("melee")
    if item is None:
        return False
    if item.stats["plus"] <= 0:
        take_item(play, who, item.id, rule="undead.wear", cause="broken")
    else:
        worn = evolve(item, stats={**item.stats, "plus": item.stats["plus"] - 1})
        change_item(play, who, worn, rule="undead.wear", cause="damaged")
    return True

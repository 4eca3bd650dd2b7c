"""Things that somebody carries, and what they do."""

from functools import partial

from deadlog.engine.core.state import State
from deadlog.engine.mechanics import battlefield, equipment
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body
from deadlog.engine.rulesets.undead_survival.figures import Dice, damage_type, table
from deadlog.events.classes import record
from deadlog.events.records import Character, Item, Modifier

PILL = "GeneTech pill"
_PLAIN_WEIGHT = 2  # half units


@record
class Weapon:
    name: str
    skill: str
    dice: Dice

    @property
    def gun(self) -> bool:
        return self.skill == keys.FIREARMS


def make_item(kind: str) -> Item:
    name = table("gear").get(kind, kind)
    if name not in table("items"):
        return Item("", name, stats={keys.HALF_UNITS: _PLAIN_WEIGHT})
    stats = dict(table("items")[name])
    slot, dice = stats.pop("slot", ""), stats.pop("dice", ())
    stats |= zip((keys.DICE, keys.SIDES, keys.PLUS), dice, strict=False)
    return Item("", name, name, slot, stats=stats)


def weapon_of(who: Character, item: Item | None) -> Weapon:
    if item and keys.DICE.on(item):
        dice = Dice(min(20, max(1, keys.DICE.of(item))), max(2, keys.SIDES.of(item)), keys.PLUS.of(item))
        return Weapon(item.name, keys.FIREARMS if item.slot == "gun" else keys.MELEE, dice)
    natural = table("foes")[who.kind]["damage"] if who.side == "zombie" else "light"
    return Weapon("bare hands", keys.WRESTLING, damage_type(natural))


def armour(who: Character) -> list[Modifier]:
    return [*equipment.worn(who, "undead.armour"), *body.modifiers(who, {"armour"})]


def stoppage(state: State, who: Character, gun: Item) -> str:
    """Why the gun will not fire until it is reloaded."""
    if keys.JAMMED.about(gun.id).on(who):
        return "jammed"
    return "empty" if state.count(keys.FIRED.of(who, gun.id)) >= max(1, keys.SHOTS.of(gun)) else ""


def loaded_gun(state: State, who: Character) -> Item | None:
    gun = who.readied("gun")
    return gun if gun and battlefield.has_ammo(state, who) and not stoppage(state, who, gun) else None


wear_out = partial(equipment.wear_down, stat=keys.PLUS, by=1, least=0, rule="undead.wear")

"""Weapons and armour. An item carries its own numbers, so a GM may alter any of them."""

from functools import cache
from typing import Any, Literal

from attrs import evolve

from deadlog.engine.core.keys import StatKey
from deadlog.engine.rulebook.keys import ARMOUR
from deadlog.engine.rulebook.reference import Rule
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.engine.text.names import fold_name
from deadlog.events.classes import record
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Item, Slot

FISTS = "Bare Fists"
THROWN_RANGE, REACH = 10, 2
_TABLES = ("melee", "firearms", "other")
_COLUMNS = ("Range", "Ftg", "Enc", "Dur", "Ammo", "NR", "RoF", "Acc", "Melee")
_BUTT = "Large Flashlight"  # the book gives a gun's butt the same row


@cache
def rows() -> dict[str, dict[str, Any]]:
    return {name: {**row, "table": kind} for kind in _TABLES for name, row in table("weapons")[kind].items()}


@cache
def _kinds() -> dict[str, str]:
    """Each name that the rulebook knows, and its row."""
    names = {
        name: kind for kind, row in rows().items() if kind != FISTS for name in (kind, *row.get("also", ()))
    }
    return names | {
        name: name for name in (*table("weapons")["armour"], *table("weapons")["ammunition"].values())
    }


def catalogue() -> list[str]:
    return list(_kinds())


def mods() -> dict[str, dict[str, Any]]:
    return dict(table("weapons")["mods"])


def _weapon(kind: str, name: str, *, loaded: bool = True) -> Item:
    row = rows()[kind]
    stats = dict(row["stats"])
    if keys.CAPACITY in stats:
        stats[keys.LOADED] = stats[keys.CAPACITY] if loaded else 0
    slot: Slot = "melee" if row["table"] == "melee" else "gun"
    if row.get("family") in ("thrown", "bomb", "mine"):
        slot = ""
    return Item("", name, kind, slot, stats=stats, tags=tuple(row.get("tags", ())))


def make(name: str) -> Item:
    """A gun that the day loop asks for comes empty, and is fed from the stores."""
    gear = table("weapons")["gear"].get(name)
    if gear:
        kind, called = gear
    else:
        kind = next((kind for known, kind in _kinds().items() if fold_name(known) == fold_name(name)), "")
        called = name.lower()
    if kind in rows():
        return _weapon(kind, called, loaded=not gear)
    if armour := table("weapons")["armour"].get(kind):
        return Item("", called, kind, armour["slot"], stats=dict(armour["stats"]))
    if kind:
        return Item("", called, kind, tags=("ammunition",))
    return Item("", name, stats={keys.BULK: 1})


def family(item: Item) -> str:
    return str(rows().get(item.kind, {}).get("family", ""))


def is_weapon(item: Item) -> bool:
    return item.kind in rows()


def is_firearm(item: Item) -> bool:
    return is_weapon(item) and rows()[item.kind]["table"] == "firearms"


def is_melee(item: Item) -> bool:
    return is_weapon(item) and rows()[item.kind]["table"] == "melee"


def ammunition_name(item: Item) -> str:
    return str(table("weapons")["ammunition"].get(family(item), ""))


def spare_ammunition(who: Character, gun: Item) -> Item | None:
    return next((item for item in who.items.values() if item.kind == ammunition_name(gun) != ""), None)


def broken(item: Item) -> bool:
    return item.stats.get(keys.DURABILITY, 1) <= 0


def carried(item: Item) -> int:
    """How many of a stack have not been thrown."""
    return max(0, item.count - keys.THROWN.of(item))


def armour_at(who: Character, location: str) -> Item | None:
    return who.readied("helmet" if location == "head" else "armour")


def _damage(item: Item) -> str:
    stats = item.stats
    dice = f"{stats[keys.DICE]}d{stats[keys.SIDES]}" if keys.DICE in stats else ""
    added = f"{stats[keys.BONUS]:+}" if stats[keys.BONUS] or not dice else ""
    if item.kind == FISTS:
        return "half Meat"
    return f"Meat{'+' * bool(dice)}{dice}{added}" if is_melee(item) else f"{dice}{added}"


def _entry(kind: str) -> str:
    row, item = rows()[kind], _weapon(kind, kind)
    numbers = [f"{name} {item.stats[name.lower()]}" for name in _COLUMNS if name.lower() in item.stats]
    tags = [tag.title() for tag in item.tags if tag != "melee"]
    tags += [f"{tag.title()}*" for tag in row.get("optional", ())]
    return f"{kind}: {', '.join([_damage(item), *numbers, *tags])}."


def tables() -> list[Rule]:
    """The three weapon tables, for the reference."""
    note = {"melee": " A starred tag is the GM's to give."}
    return [
        Rule(f"zomb.weapons.{name}", " ".join(map(_entry, table("weapons")[name])) + note.get(name, ""))
        for name in _TABLES
    ]


def describe(item: Item) -> str:
    stats, notes = item.stats, []
    if ARMOUR in stats:
        notes.append(f"armour {stats[ARMOUR]}")
    elif is_weapon(item):
        notes.append(_damage(item))
        if keys.DURABILITY.on(item):
            notes.append("broken" if broken(item) else f"Dur {stats[keys.DURABILITY]}")
        notes += [f"{stats[keys.LOADED]}/{stats[keys.CAPACITY]} loaded"] if stats.get(keys.LOADED) else []
        notes += [f"fuel {stats[keys.TANK]}"] if keys.TANK in stats else []
        notes += [f"{stats[keys.THROWN]} to pick up"] if stats.get(keys.THROWN) else []
        notes += [tag for tag in item.tags if tag not in rows()[item.kind].get("tags", ())]
    count = f" x{item.count}" if item.count > 1 else ""
    return f"{item.name}{count}" + (f" ({', '.join(notes)})" if notes else "")


@record(slots=True)
class Use:
    """One way of using a weapon: swung, thrown or fired."""

    item: Item  # with the numbers that this use goes by
    skill: str
    way: Literal["melee", "thrown", "ranged"]
    meat: bool  # its damage starts from a Meat roll

    def stat(self, name: StatKey, default: int = 0) -> int:
        return self.item.stats.get(name, default)

    def has(self, tag: str) -> bool:
        return tag in self.item.tags

    @property
    def melee(self) -> bool:
        return self.way == "melee"

    @property
    def fists(self) -> bool:
        return self.item.kind == FISTS

    @property
    def firearm(self) -> bool:
        return not self.melee and is_firearm(self.item)

    @property
    def reach(self) -> int:
        return REACH if self.has("reach") else 1

    @property
    def hits(self) -> str:
        return "" if self.melee else str(rows()[self.item.kind].get("hits", ""))

    @property
    def tags(self) -> tuple[str, ...]:
        """Its part of a situation."""
        return ("melee" if self.melee else "ranged", *(f"tag:{tag}" for tag in self.item.tags))


@cache
def fists() -> Use:
    return Use(_weapon(FISTS, "fist"), "brawling", "melee", True)


def swung(item: Item | None) -> Use:
    if item is None:
        return fists()
    if is_melee(item):
        return Use(item, rows()[item.kind]["skill"], "melee", True)
    stats, skill = dict(rows()[_BUTT]["stats"]), rows()[_BUTT]["skill"]
    del stats[keys.DURABILITY]
    if keys.BUTT_BONUS.on(item):
        stats[keys.BONUS], skill = keys.BUTT_BONUS.of(item), "spears" if is_firearm(item) else "blades"
    return Use(evolve(item, stats=stats, tags=()), skill, "melee", True)


def launched(item: Item) -> Use:
    if not is_weapon(item) or (is_melee(item) and "thrown" not in item.tags):
        raise Refusal(f"The {item.name} is not made for throwing.")
    if is_melee(item):
        stats = {**item.stats, keys.RANGE: THROWN_RANGE, keys.RATE_OF_FIRE: 1}
        return Use(evolve(item, stats=stats), "projectiles", "thrown", True)
    return Use(item, rows()[item.kind]["skill"], "ranged" if item.slot else "thrown", False)


def in_hand(who: Character) -> Use:
    """What they fight with up close."""
    item = who.readied("melee")
    return swung(item if item and not broken(item) else None)

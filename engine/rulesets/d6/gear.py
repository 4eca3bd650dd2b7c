"""Weapons and armour. A weapon's first tag is its row in the tables, and the rest are its fittings."""

from functools import cache, partial
from itertools import combinations

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import equipment
from deadlog.engine.mechanics.changes import change_item
from deadlog.engine.rulebook.keys import ARMOUR
from deadlog.engine.rulesets.d6 import keys
from deadlog.engine.rulesets.d6.figures import ALIASES, FITTINGS, GUNS, MELEE, RATINGS
from deadlog.engine.rulesets.d6.wording import line
from deadlog.events.records import Character, Item, Slot


@cache
def _items() -> dict[str, Item]:
    items = {}
    for base in (*MELEE, *GUNS):
        slot: Slot = "gun" if base in GUNS else "melee"
        fittings = [word for word, guns in FITTINGS.items() if base in guns]
        for number in range(len(fittings) + 1):
            for fitted in combinations(fittings, number):
                for quality in (0, 1):
                    name, tags = " ".join((*["fine"] * quality, *fitted, base)), (base, *fitted)
                    items[name] = Item("", name, name, slot, stats={keys.QUALITY: quality}, tags=tags)
    for name, armour in RATINGS.items():
        items[name] = Item("", name, name, "helmet" if name == "helmet" else "armour", stats={ARMOUR: armour})
    return items


def catalogue() -> list[str]:
    return list(_items())


def make_item(kind: str) -> Item:
    return _items().get(ALIASES.get(kind, kind), Item("", kind))


def benefit(state: State, who: Character, item: Item) -> float:
    weapon = (MELEE | GUNS).get(item.tags[0]) if item.tags else None
    return 1 + weapon.add + weapon.feet / 100 + keys.QUALITY.of(item) if weapon else ARMOUR.of(item)


def stoppage(gun: Item) -> str:
    """What takes a turn to put right before it fires again."""
    return next((tag for tag in gun.tags if tag in ("jammed", "spent")), "")


def stop(play: Play, who: Character, gun: Item, how: str) -> None:
    gun = play[who].items[gun.id]
    rule = "d6.jam" if how == "jammed" else "d6.weapon.bolt-action"
    change_item(play, who, evolve(gun, tags=(*gun.tags, how)), rule=rule)


def reload(play: Play, who: Character, gun: Item) -> None:
    how = stoppage(gun)
    rule = "d6.jam" if how == "jammed" else "d6.weapon.bolt-action"
    change_item(play, who, evolve(gun, tags=tuple(tag for tag in gun.tags if tag != how)), rule=rule)
    play.detail(line("clears-jam" if how == "jammed" else "works-bolt", who=who), rule)


def describe(item: Item) -> str:
    notes = [f"quality {keys.QUALITY.of(item):+}"] if keys.QUALITY.of(item) else []
    notes += [f"armour {ARMOUR.of(item)}"] if ARMOUR.on(item) else []
    notes += filter(None, (stoppage(item), "ready" * item.ready))
    return equipment.described(item, notes)


wear_out = partial(equipment.wear_down, stat=keys.QUALITY, by=1, least=-1, rule="d6.weapon-quality")

"""Weapons and armour. A weapon's first tag is its row in the tables, and the rest are its fittings."""

from functools import cache
from itertools import combinations

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.mechanics.changes import change_item, take_item
from deadlog.engine.rulesets.d6.tables import ALIASES, ARMOUR, FITTINGS, GUNS, MELEE
from deadlog.events.records import Character, Item


@cache
def catalogue() -> dict[str, Item]:
    items = {}
    for base in (*MELEE, *GUNS):
        fittings = [word for word, guns in FITTINGS.items() if base in guns]
        for number in range(len(fittings) + 1):
            for fitted in combinations(fittings, number):
                for quality in (0, 1):
                    name = " ".join((*["fine"] * quality, *fitted, base))
                    items[name] = Item(
                        "",
                        name,
                        name,
                        "gun" if base in GUNS else "melee",
                        stats={"quality": quality},
                        tags=(base, *fitted),
                    )
    for name, armour in ARMOUR.items():
        items[name] = Item(
            "", name, name, "helmet" if name == "helmet" else "armour", stats={"armour": armour}
        )
    return items


def make_item(kind: str) -> Item:
    return catalogue().get(ALIASES.get(kind, kind), Item("", kind))


def benefit(item: Item) -> float:
    weapon = (MELEE | GUNS).get(item.tags[0]) if item.tags else None
    return (
        1 + weapon.add + weapon.feet / 100 + item.stats["quality"] if weapon else item.stats.get("armour", 0)
    )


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
    play.detail(f"{who.name} {'claws the bad round out' if how == 'jammed' else 'works the bolt'}.", rule)


def wear_out(play: Play, who: Character) -> bool:
    weapon = who.readied("melee")
    if weapon and weapon.stats["quality"] < 0:
        take_item(play, who, weapon.id, rule="d6.weapon-quality", cause="broken")
    elif weapon:
        worse = evolve(weapon, stats={"quality": weapon.stats["quality"] - 1})
        change_item(play, who, worse, rule="d6.weapon-quality", cause="damaged")
    return weapon is not None


def describe(item: Item) -> str:
    notes = [f"quality {item.stats['quality']:+}"] if item.stats.get("quality") else []
    notes += [f"armour {item.stats['armour']}"] if "armour" in item.stats else []
    notes += filter(None, (stoppage(item), "ready" * item.ready))
    return (
        item.name
        + (f" x{item.count}" if item.count > 1 else "")
        + (f" ({', '.join(notes)})" if notes else "")
    )

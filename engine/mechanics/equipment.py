"""Armour that takes a flat amount off a blow, weapons that wear down, and what a foe comes with."""

from collections.abc import Callable, Iterable, Sequence

from attrs import evolve

from deadlog.engine.core.keys import StatKey
from deadlog.engine.core.play import Play
from deadlog.engine.mechanics.changes import change_item, take_item
from deadlog.engine.rulebook.keys import ARMOUR
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.vocabulary import Harm
from deadlog.engine.text.catalogue import because
from deadlog.engine.text.words import Cause
from deadlog.events.records import Character, Item, Modifier

NO_ARMOUR_HELPS: tuple[Harm, ...] = ("illness", "cold", "fall")


def worn(who: Character, rule: str) -> list[Modifier]:
    layers = (item for item in who.items.values() if item.ready and ARMOUR.of(item) > 0)
    return [Modifier(item.name, ARMOUR.of(item), rule) for item in layers]


def soaked(damage: Iterable[Modifier], layers: Iterable[Modifier]) -> list[Modifier]:
    """Each layer takes off its amount, or what is left of the blow."""
    parts = list(damage)
    for layer in layers:
        parts.append(evolve(layer, amount=-min(layer.amount, total(parts))))
    return parts


def wear_down(play: Play, who: Character, *, stat: StatKey, by: int, least: int, rule: str) -> bool:
    """The hand weapon loses some of a stat, or breaks when that is at its least. False without one."""
    item = play[who].readied("melee")
    if item is None:
        return False
    if stat.of(item) <= least:
        take_item(play, who, item.id, rule=rule, cause=because("broken"))
    else:
        worse = evolve(item, stats={**item.stats, stat: stat.of(item) - by})
        change_item(play, who, worse, rule=rule, cause=because("damaged"))
    return True


def cause_of_wound(by: Character, *, gun: bool) -> Cause:
    return because("mauling" if by.side == "zombie" else "gunshot" if gun else "blow")


def described(item: Item, notes: Sequence[str]) -> str:
    name = item.name + (f" x{item.count}" if item.count > 1 else "")
    return f"{name} ({', '.join(notes)})" if notes else name


def issued(make: Callable[[str], Item], names: Iterable[str]) -> dict[str, Item]:
    return {name: evolve(make(name), id=name, ready=True) for name in names}

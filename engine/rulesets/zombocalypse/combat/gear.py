"""What gear is worth to somebody, and what bad luck does to it."""

from deadlog.engine.play import Play
from deadlog.engine.rulesets.zombocalypse import checks
from deadlog.engine.rulesets.zombocalypse.checks import Check
from deadlog.engine.rulesets.zombocalypse.combat import melee, weapons
from deadlog.engine.state import State
from deadlog.events.records import Character, Item

_BAD_LUCK = 3  # points of Durability


def benefit(state: State, who: Character, item: Item) -> float:
    """The damage that an attack can expect, or that armour stops."""
    if not weapons.is_weapon(item) or weapons.broken(item):
        return item.stats.get("armour", 0)
    use = weapons.swung(item) if weapons.is_melee(item) else weapons.launched(item)
    mean = use.stat("bonus") + use.stat("dice") * (use.stat("sides") + 1) / 2
    mean += (who.attributes.get("meat", 0) + 1) / 2 if use.meat else 0
    return mean * max(0.05, checks.odds(state, who, Check(use.skill, " ".join(use.tags))))


def wear_out(play: Play, who: Character) -> bool:
    item = play[who].readied("melee")
    if item is None:
        return False
    melee.wear(play, who, item, _BAD_LUCK)
    return True

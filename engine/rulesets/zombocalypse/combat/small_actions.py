"""Drawing a weapon."""

from deadlog.engine.changes import change_item
from deadlog.engine.play import Play
from deadlog.engine.rulesets.zombocalypse.combat import actions
from deadlog.events.records import Character, Item, evolve


def draw(play: Play, who: Character, item: Item, *, free: bool = False) -> None:
    actions.take(play, who, "free" if free else "minor")
    if held := who.readied(item.slot):
        change_item(play, who, evolve(held, ready=False), rule="zomb.actions")
    change_item(play, who, evolve(who.items[item.id], ready=True), rule="zomb.actions")

"""An altered foe or item as a prep file, which `prep` reads back."""

from typing import Any

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.homebrew.making import own_gear
from deadlog.engine.homebrew.model import Numbers, homebrew_of
from deadlog.engine.rulebook.keys import BEHAVIOURS, LIKE
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.text.names import fresh_id
from deadlog.events.entry import Command
from deadlog.events.records import Character, Item


def _numbers(who: Character) -> dict[str, int]:
    return {
        **who.skills,
        **who.attributes,
        **who.scores,
        **{key: pool.max for key, pool in who.pools.items()},
    }


def _differing(rules: Ruleset, now: dict[str, int], usual: dict[str, int], own: Numbers) -> dict[str, Any]:
    """What it was given for other rulebooks is kept."""
    numbers = {str(key): value for key, value in now.items() if key in usual and value != usual[key]}
    books = {book: one for book, one in {**own, rules.id: numbers}.items() if one}
    return {"set": books} if books else {}


def foe_as_prep(rules: Ruleset, state: State, foe: Character) -> dict[str, Any]:
    """With its numbers as they would be unhurt."""
    usual = rules.sheets.make_foe(Play(rules, state, Command("save", seeded=True)), foe.kind)
    name = foe.name if foe.name != foe.id else foe.breed
    spec: dict[str, Any] = {"name": name, "like": list(dict.fromkeys([foe.kind, foe.side]))}
    if behaviours := BEHAVIOURS.of(foe).split():
        spec["behaviours"] = behaviours
    own = homebrew_of(state).foes.get(LIKE.of(foe))
    if own and own.looks:
        spec["looks"] = list(own.looks)
    spec |= _differing(rules, _numbers(foe), _numbers(usual), own.set if own else {})
    saved = (item_as_prep(rules, state, item)["gear"] for item in foe.items.values())
    carried = {key: one for gear in saved for key, one in gear.items()}
    spec |= {"gear": list(carried)} if carried else {}
    return {"foes": {fresh_id(name, ()): spec}, **({"gear": carried} if carried else {})}


def item_as_prep(rules: Ruleset, state: State, item: Item) -> dict[str, Any]:
    usual = rules.equipment.make(item.kind or item.name)
    own = homebrew_of(state).gear.get(own_gear(state).get(item.name, ""))
    spec = {"name": item.name, "like": list(own.like) if own else [item.kind] * bool(item.kind)}
    numbers = _differing(rules, dict(item.stats), dict(usual.stats), own.set if own else {})
    return {"gear": {fresh_id(item.name, ()): spec | numbers}}

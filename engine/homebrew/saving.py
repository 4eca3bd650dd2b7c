"""An altered foe or item as a prep file, which `prep` reads back."""

from typing import Any

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.homebrew.model import homebrew_of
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


def _differing(rules: Ruleset, now: dict[str, int], usual: dict[str, int]) -> dict[str, Any]:
    numbers = {str(key): value for key, value in now.items() if key in usual and value != usual[key]}
    return {"set": {rules.id: numbers}} if numbers else {}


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
    spec |= _differing(rules, _numbers(foe), _numbers(usual))
    if others := {book: numbers for book, numbers in (own.set if own else {}).items() if book != rules.id}:
        spec["set"] = others | spec.get("set", {})
    carried = {
        key: one for item in foe.items.values() for key, one in item_as_prep(rules, item)["gear"].items()
    }
    spec |= {"gear": list(carried)} if carried else {}
    return {"foes": {fresh_id(name, ()): spec}, **({"gear": carried} if carried else {})}


def item_as_prep(rules: Ruleset, item: Item) -> dict[str, Any]:
    usual = rules.equipment.make(item.kind or item.name)
    spec = {"name": item.name, "like": [item.kind] * bool(item.kind)}
    return {"gear": {fresh_id(item.name, ()): spec | _differing(rules, dict(item.stats), dict(usual.stats))}}

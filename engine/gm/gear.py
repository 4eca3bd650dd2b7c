"""Giving, taking and readying gear."""

from typing import get_args

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Name, Number, Verb, Who, Word, anyone, is_friend
from deadlog.engine.homebrew import making
from deadlog.engine.mechanics import cast
from deadlog.engine.mechanics.changes import change_item, take_item
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.rulebook.vocabulary import Gear
from deadlog.engine.text.catalogue import because, line
from deadlog.engine.text.names import find, fold_name
from deadlog.events.base import GM_WORD
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json


def items_of(state: State, args: Json) -> dict[str, str]:
    """The gear of the character named as `who`, for a Word."""
    items = state.characters[args["who"]].items.values()
    return {**{item.name: item.id for item in reversed(list(items))}, **{item.id: item.id for item in items}}


def _give(play: Play, who: Character, item: str = "", number: int = 1, called: str = "") -> None:
    if not item and not called:
        raise Refusal(
            'Give what? Name something from the rulebook, or anything else as: give WHO called "a map".'
        )
    catalogue = {name: name for name in play.rules.equipment.catalogue()}
    made = making.make_item(play.rules, play.state, item or find(called, catalogue, exact=True) or called)
    cast.equip(play, who, evolve(made, name=called or made.name, count=number if number > 1 else made.count))


def _giveable(rules: Ruleset, state: State) -> dict[str, str]:
    """One spelling for each, or a name that two share would be ambiguous."""
    names = {
        "pistol": "handgun",  # where the rulebook has none of that name
        **{name: name for name in (*get_args(Gear), *rules.equipment.catalogue())},
        **making.own_gear(state),
    }
    return dict({fold_name(name): (name, value) for name, value in names.items()}.values())


def _take(play: Play, who: Character, item: str, number: int = 0) -> None:
    held = who.items[item]
    if 0 < number < held.count:
        change_item(play, who, evolve(held, count=held.count - number), rule=GM_WORD, cause=because("taken"))
    else:
        take_item(play, who, item, rule=GM_WORD)


def _hand(play: Play, who: Character, item: str, other: Character) -> None:
    if who.id == other.id:
        raise Refusal(f"{who.name} already has it.")
    if play.state.solo and other.id not in {near.id for near in play.state.around(who)}:
        raise Refusal(f"{other.name} is not there with {who.name}.")
    cast.equip(play, other, take_item(play, who, item, cause=because("handed", other=other), quiet=True))


def _ready(play: Play, who: Character, item: str) -> None:
    wanted = who.items[item]
    if not wanted.slot:
        raise Refusal(f"That cannot be wielded or worn: {wanted.name}.")
    if wanted.ready:
        raise Refusal(f"{who.name} already has the {wanted.name} ready.")
    with play.secretly(play.is_unseen(who, item)):
        if held := who.readied(wanted.slot):
            change_item(play, who, evolve(held, ready=False))
        change_item(play, who, evolve(wanted, ready=True))
        play.say(line("readies", who=who, item=wanted))


def verbs(rules: Ruleset) -> list[Verb]:
    owned, number = Word("item", items_of), Number("number", 1, optional=True, dice=True)
    known = Word("item", lambda state, _: _giveable(rules, state), optional=True)
    friend = Who("who", is_friend)
    return [
        Verb(
            "give", _give, (Who("who", each=True), known, number, Name("called", keyed=True)), word="ruling"
        ),
        Verb("take", _take, (Who("who", anyone), owned, number), word="ruling"),
        Verb("hand", _hand, (friend, owned, Who("other", is_friend)), where="anywhere"),
        Verb("ready", _ready, (friend, owned), where="anywhere"),
        Verb("equip", _ready, (friend, owned), where="anywhere"),
    ]

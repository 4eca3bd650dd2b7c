"""Weapons that a search turns up, and the player's choice of who carries what."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.homebrew.making import gear_names, item_from
from deadlog.engine.homebrew.model import GearSpec
from deadlog.engine.mechanics import cast
from deadlog.engine.mechanics.changes import take_item
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.names import fold_name
from deadlog.engine.text.words import Price, Words, option, together, verbatim
from deadlog.events.records import Character, Item, Place
from deadlog.scenarios.script.model import Find, Script
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.people import party
from deadlog.scenarios.solo.wording import because, line, stake

RULE = "solo.finds"
BETTER = 3  # times as likely, for a hand weapon that somebody would do better with
LEAVE, CARRY = "leave-it", "carry-it-all"


def turn_up(play: Play, place: Place) -> None:
    """A place has one find at most, and the deeper the search the likelier it is."""
    script = facts.script_of(play.state)
    there = {
        key: find
        for key, find in _in_this_rulebook(script, play.rules).items()
        if place.mission in find.missions and not play.state.count(keys.FOUND.about(key))
    }
    if not there or play.state.count(keys.RUMMAGED.of(place.id)):
        return
    with play.quietly():
        face = play.roll(6, purpose="whether a weapon turns up", rule=RULE).total
    if face > script.missions[place.mission].finds + play.state.count(keys.SEARCHES):
        return
    made = {key: _made(play.rules, key, find) for key, find in there.items()}
    weights = [
        find.weight * (BETTER if _is_better(play.state, made[key]) else 1) for key, find in there.items()
    ]
    key = play.pick(list(there), purpose="what turns up", rule=RULE, weights=weights)
    play.once(keys.RUMMAGED.of(place.id))
    play.once(keys.FOUND.about(key))
    with play.quietly():
        item = play.rules.equipment.as_found(play, made[key])
    play.say(line("find", item=item, where=there[key].where), rule=RULE)
    offer(play, facts.able(play.state), item)


@remembered
def _in_this_rulebook(script: Script, rules: Ruleset) -> Mapping[str, Find]:
    known = set(map(fold_name, gear_names(rules)))
    return {
        key: find for key, find in script.finds.items() if not known.isdisjoint(map(fold_name, find.like))
    }


@remembered
def _made(rules: Ruleset, key: str, find: Find) -> Item:
    return item_from(rules, key, GearSpec(find.like, find.name))


def _is_better(state: State, item: Item) -> bool:
    return item.slot == "melee" and any(party.gain_from(state, who, item) > 0 for who in facts.able(state))


def share_out(play: Play, item: Item) -> None:
    """Among everybody, by the player's choice where the scenario has finds."""
    give = offer if facts.script_of(play.state).finds and item.slot else party.hand_out
    give(play, play.state.survivors, item)


def _load_with(state: State, who: Character, item: Item) -> Price | None:
    """Once what it replaces has been put down."""
    held = who.readied(item.slot) if item.slot and party.gain_from(state, who, item) > 0 else None
    items = {key: one for key, one in who.items.items() if one != held} | {"": item}
    return _load(state, evolve(who, items=items))


def _load(state: State, who: Character) -> Price | None:
    load = ruleset(state.setup.rules).equipment.load(who)
    return load and stake("overladen" if load[0] > load[1] else "load", load[0], limit=load[1])


def _overladen(load: Price | None) -> bool:
    return load is not None and load.key == "overladen"


def _taking(state: State, who: Character, item: Item) -> Words:
    equipment, held = ruleset(state.setup.rules).equipment, who.readied(item.slot) if item.slot else None
    now, then = (equipment.benefit(state, who, one) if one else 0.0 for one in (held, item))
    key = "takes-spare" if held and then <= now else "takes-instead" if held else "takes"
    change: Price | None = stake("worth" if item.slot in ("melee", "gun") else "stops", now=now, then=then)
    change = change if item.slot else stake("thrown-for", then=then) if then else None
    return line(key, who=who, held=held).noting(change, _load_with(state, who, item))


def offer(play: Play, people: Sequence[Character], item: Item) -> None:
    """Enter gives it to whoever it helps most and does not overload. What it replaces is offered next."""
    state, people = play.state, [play[who] for who in people if play[who].in_play]
    gains = {
        who.id: party.gain_from(state, who, item)
        for who in people
        if not _overladen(_load_with(state, who, item))
    }
    best = max(gains, key=gains.__getitem__, default=LEAVE)
    choices = [option(who.id, _taking(state, who, item)) for who in people]
    quirks = [verbatim(text) for tag, text in facts.script_of(state).quirks.items() if tag in item.tags]
    chosen = play.ask(
        together([line("who-takes", item=play.rules.equipment.describe(item)), *quirks]),
        [*choices, option(LEAVE, line("leave-it"))],
        default=best if gains.get(best, 0) > 0 else LEAVE,
        topic="find",
    )
    if chosen == LEAVE:
        return
    held = play[chosen].readied(item.slot) if item.slot else None
    if cast.equip(play, chosen, item).ready and held:
        _hand_down(play, people, play[chosen], held)
    _lighten(play, play[chosen])


def _hand_down(play: Play, people: Sequence[Character], owner: Character, old: Item) -> None:
    """One that is no better than what anybody holds is kept as a spare, or if it is armour, left."""
    wanted = any(party.gain_from(play.state, play[who], old) > 0 for who in people)
    if wanted or old.slot not in ("melee", "gun"):
        take_item(play, owner, old.id, rule=RULE, cause=because("replaced"), quiet=True)
    if wanted:
        offer(play, people, old)


def _lighten(play: Play, who: Character) -> None:
    while _overladen(load := _load(play.state, play[who])):
        state, items = play.state, play[who].items
        choices = [
            option(
                key,
                line("leave-item", item=play.rules.equipment.describe(item)).noting(
                    _load(state, evolve(play[who], items={k: v for k, v in items.items() if k != key}))
                ),
            )
            for key, item in items.items()
        ]
        spare = next((key for key, item in items.items() if item.slot and not item.ready), CARRY)
        carry = option(CARRY, line("carry-it-all").noting(load))
        key = play.ask(line("too-heavy", who=who), [*choices, carry], default=spare, who=who, topic="find")
        if key == CARRY:
            return
        take_item(play, who, key, rule=RULE, cause=because("too-heavy"))

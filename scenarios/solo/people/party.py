"""People joining the party, and who gets what is found."""

from collections.abc import Sequence

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.homebrew import lessons, making
from deadlog.engine.homebrew.making import own_gear
from deadlog.engine.homebrew.model import homebrew_of
from deadlog.engine.mechanics import cast
from deadlog.engine.mechanics.changes import give_item, take_item
from deadlog.engine.rulebook.keys import (
    PERSON,
)
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.names import find
from deadlog.events.records import Character, Item
from deadlog.scenarios.solo import facts, keys, progress
from deadlog.scenarios.solo.wording import because, line


def bring_in(play: Play, person_id: str, *, ready_made: bool = False) -> Character:
    who = making.bring_in(play, person_id, ready_made=ready_made)
    own = making.traits_of(play.state, homebrew_of(play.state).people[person_id])
    if traits := [one for one in own if lessons.read(play.rules, one)]:
        play.say(line("known-for", who=who, traits=", ".join(traits)))
    if not ready_made:
        progress.mark(play, who, keys.NEWCOMER)
    return play[who]


def strangers(state: State) -> list[str]:
    """Those who could be met by chance and have not been."""
    script = facts.script_of(state)
    known = {PERSON.of(who) for who in state.characters.values()}
    known |= {place.person for place in script.places.values()}
    known |= {one.person for one in state.setup.returning}
    unmet = [
        key
        for key, person in script.people.items()
        if person.meet and key not in known and not state.count(keys.PASSED.about(key))
    ]
    return facts.least_seen(state, "person", unmet)


def has_room(state: State) -> bool:
    return len(state.survivors) < facts.script_of(state).pressure.most_survivors


def gain_from(state: State, who: Character, item: Item) -> float:
    held = who.readied(item.slot) if item.slot else None
    return _benefit(state, who, item) - (_benefit(state, who, held) if held else 0)


@remembered
def _benefit(state: State, who: Character, item: Item) -> float:
    return ruleset(state.setup.rules).equipment.benefit(state, who, item)


def hand_out(play: Play, people: Sequence[Character], item: Item) -> None:
    """To whoever it helps most. What that replaces goes down the line, until nobody wants it."""
    taker = max((play[who] for who in people), key=lambda who: gain_from(play.state, who, item))
    if item.slot and gain_from(play.state, taker, item) <= 0:
        if find(item.name, own_gear(play.state), exact=True):  # a story may ask after it
            give_item(play, taker, evolve(item, ready=False))
        return
    replaced = taker.readied(item.slot) if item.slot else None
    cast.equip(play, taker, item)
    if replaced:
        hand_out(play, people, take_item(play, taker, replaced.id, cause=because("replaced"), quiet=True))

"""Bonds forming, deepening and ending, and the `bond` command."""

from itertools import combinations

from deadlog.engine.core.keys import Counter
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State, pair
from deadlog.engine.core.verbs import Flag, Number, Verb, Who
from deadlog.engine.rulesets.zombocalypse.character import bonds, prejudice
from deadlog.engine.rulesets.zombocalypse.character.bonds import TIED_UP, TOP_VALUE
from deadlog.engine.rulesets.zombocalypse.checks.moments import in_party
from deadlog.engine.rulesets.zombocalypse.keys import BOND_DAY, BOND_GOSSIP, BOND_SESSION, RELATIONSHIPS
from deadlog.engine.rulesets.zombocalypse.morale import humanity
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.engine.text.names import fold_name, fresh_id
from deadlog.events.base import GM_WORD
from deadlog.events.errors import Refusal
from deadlog.events.records import Character

WEEK = 7
SESSIONS = (0, 1, 2, 2)  # to reach each value; it also takes that value in weeks
_CLOSER = {1: "bond-of-1", 2: "bond-of-2", 3: "bond-of-3"}


def _count(state: State, who: Character, other: Character, counter: Counter) -> int:
    return state.count(counter.about(pair(who.id, other.id)))


def _clock(play: Play, who: Character, other: Character, day: int, session: int) -> None:
    """When they began to grow closer. Day 0 is not at all."""
    for counter, value in ((BOND_DAY, day), (BOND_SESSION, session), (BOND_GOSSIP, 0)):
        play.set(counter.about(pair(who.id, other.id)), value)


def gossip(play: Play, who: Character, other: Character) -> None:
    """It counts as a week together."""
    if who.bonds.get(other.id, 0) >= TOP_VALUE:
        raise Refusal(f"{who.name} and {other.name} could be no closer.")
    if not _count(play.state, who, other, BOND_DAY):
        _clock(play, who, other, play.state.day, play.state.session)
    play.add(BOND_GOSSIP.about(pair(who.id, other.id)))
    play.say(line("bond-gossip", who=who, other=other), rule="zomb.diary.relationship")


def _obstacle(state: State, who: Character, other: Character) -> str:
    value = who.bonds.get(other.id, 0) + 1
    if value > TOP_VALUE:
        return f"{who.name} and {other.name} could be no closer."
    for one, toward in ((who, other), (other, who)):
        if not bonds.has_room(state, one, toward, value):
            grudge = ", and a prejudice costs one more" * prejudice.against(one, toward)
            used = f"{bonds.invested(state, one)} of {bonds.maximum(one)}"
            return f"{one.name} has used {used} Relationship Points{grudge}."
    if value == TOP_VALUE and not any(friend.id in other.bonds for friend in bonds.partners(state, who)):
        return "A bond of 3 takes a friend in common."
    return ""


def _people(state: State) -> list[Character]:
    """No bond forms by itself with somebody whom the players have not been shown."""
    return [who for who in state.characters.values() if in_party(who) and not who.hidden]


def _ripen(play: Play, session: int) -> None:
    """In solo play, where everybody is always growing closer, each gains one bond at a time."""
    people, grown = _people(play.state), set[str]()
    for one, two in combinations(people, 2):
        state, who, other = play.state, play[one], play[two]
        began, value = _count(state, who, other, BOND_DAY), who.bonds.get(other.id, 0) + 1
        if not began or grown & {who.id, other.id} or _obstacle(state, who, other):
            continue
        weeks = (state.day - began) // WEEK + _count(state, who, other, BOND_GOSSIP)
        if weeks >= value and session - _count(state, who, other, BOND_SESSION) >= SESSIONS[value]:
            rule = "zomb.relationship.establish" if value == 1 else "zomb.relationship.raise"
            play.say(line(_CLOSER[value], who=who, other=other), rule=rule)
            bonds.set_value(play, who, other, value, rule=rule, cause=because("time-together"))
            _clock(play, who, other, state.day if state.solo else 0, session)
            grown |= {who.id, other.id} if state.solo else set()


def dawn(play: Play) -> None:
    if not play.state.solo:
        _ripen(play, play.state.session)


def end_session(play: Play) -> None:
    if not play.summing_up:
        _ripen(play, play.state.session + 1)


def declared(who: Character) -> dict[str, int]:
    """The bonds that their sheet asked for, by name."""
    entries = (entry.rpartition("=") for entry in prejudice.listed_in(who, RELATIONSHIPS))
    return {name: int(value) for name, _, value in entries}


def _wanted(who: Character, other: Character) -> int:
    names = (fold_name(other.name), fold_name(fresh_id(other.name, ())))
    return next((value for name, value in declared(who).items() if fold_name(name) in names), 0)


def joined(play: Play, who: Character) -> None:
    """Two survivors must name each other on their sheets. An NPC's consent is the GM's."""
    people = [one for one in _people(play.state) if one.id != who.id]
    for other in people if in_party(who) and not who.hidden else ():
        asked = [_wanted(one, two) for one, two in ((who, other), (other, who)) if one.side == "survivor"]
        value = min(asked, default=0)
        if value and bonds.both_have_room(play.state, play[who], play[other], value):
            bonds.set_value(play, who, other, value, rule="zomb.creation.relationships")
        for trait, tied in TIED_UP.items():
            if bonds.is_named(who, trait, other) or bonds.is_named(other, trait, who):
                bonds.set_value(play, who, other, max(tied, value), rule=trait)
        if play.state.solo:
            _clock(play, who, other, play.state.day, play.state.session)


def shift(play: Play, who: Character, other: Character, by: int) -> None:
    """A story's doing, as far as both have room for it."""
    who, other = play[who], play[other]
    value = max(0, min(TOP_VALUE, who.bonds.get(other.id, 0) + by))
    while not bonds.both_have_room(play.state, who, other, value):
        value -= 1
    bonds.set_value(play, who, other, value, rule=f"zomb.relationship.{'establish' if by > 0 else 'lower'}")


def _end(play: Play, who: Character, other: Character) -> None:
    rule, value = "zomb.relationship.end", who.bonds.get(other.id, 0)
    if not value:
        raise Refusal(f"{who.name} has no bond with {other.name}.")
    bonds.set_value(play, who, other, 0, rule=rule)
    _clock(play, who, other, 0, 0)
    humanity.shift(play, who, -value, rule=rule, cause=because("bond-ended"))


def _bond(play: Play, who: Character, other: Character, value: int | None = None, end: bool = False) -> None:
    state = play.state
    if who.id == other.id:
        raise Refusal("A bond takes two people.")
    if end:
        _end(play, who, other)
    elif value is not None:
        if state.solo:
            raise Refusal("Only a GM sets a bond by hand. Here they grow with time.")
        if not bonds.both_have_room(state, who, other, value):
            raise Refusal(f"{who.name} and {other.name} do not both have the Relationship Points for that.")
        bonds.set_value(play, who, other, value, rule=GM_WORD)
    elif why := _obstacle(state, who, other):
        raise Refusal(why)
    elif began := _count(state, who, other, BOND_DAY):
        raise Refusal(f"{who.name} and {other.name} have been growing closer since day {began}.")
    else:
        _clock(play, who, other, state.day, state.session)
        value = who.bonds.get(other.id, 0) + 1
        play.say(line("bond-begun", who=who, other=other, value=value, sessions=SESSIONS[value]))


VERBS = (
    Verb(
        "bond",
        _bond,
        (
            Who("who", in_party),
            Who("other", in_party),
            Number("value", 0, TOP_VALUE, optional=True, ruling=True),
            Flag("end"),
        ),
        where="anywhere",
    ),
)

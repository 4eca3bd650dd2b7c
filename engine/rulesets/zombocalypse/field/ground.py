"""Who stands where, who is set against whom, and who has hold of whom."""

from collections.abc import Mapping, Sequence

from deadlog.engine.core.keys import ConditionKey
from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import turn_order
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.modifiers import granted
from deadlog.events.errors import Refusal
from deadlog.events.fights import Moved
from deadlog.events.records import Character, Condition, Range

OPENING_METRES: dict[Range, int] = {"close": 1, "near": 6, "far": 20}
ADJACENT = 1
_GRAB = "zomb.zombie.grab"


def distance(state: State, who: Character, other: Character) -> int:
    """Friends start side by side."""
    known = state.distance(who.id, other.id)
    if known is not None:
        return known
    return OPENING_METRES[state.fight.range] if state.fight and who.hostile != other.hostile else ADJACENT


def must_reach(state: State, who: Character, other: Character, reach: int) -> None:
    if (apart := distance(state, who, other)) > reach:
        raise Refusal(f"{other.name} is {apart} m from {who.name}. Close in first: move {who.id} {other.id}")


def adjacent(state: State, who: Character, other: Character) -> bool:
    return distance(state, who, other) <= ADJACENT


def move(play: Play, who: Character, other: Character, metres: int) -> None:
    """Toward `other`, or away when `metres` is negative. A foe closes on the party as a group."""
    for one in dict.fromkeys([other.id, *(one.id for one in play.state.enemies(who) if who.hostile)]):
        before = distance(play.state, who, play[one])
        after = max(min(before, ADJACENT), before - metres)
        if after != before:
            secret = play[one].hidden
            play.emit(Moved(who=who.id, other=one, distance=after, rule="zomb.round", secret=secret))


def subject(who: Character, condition: ConditionKey) -> str:
    return who.conditions[condition].subject if condition in who.conditions else ""


def is_down(who: Character) -> bool:
    return keys.PRONE in who.conditions or keys.FLOORED in who.conditions


def holders(state: State, who: Character) -> list[Character]:
    if not keys.HELD.on(who):
        return []
    return [one for one in state.characters.values() if subject(one, keys.HOLDING) == who.id and one.in_play]


def victim_of(state: State, zombie: Character) -> Character | None:
    victim = state.characters.get(subject(zombie, keys.HOLDING))
    return victim if victim and victim.in_play and keys.HELD.on(victim) else None


def grab(play: Play, zombie: Character, victim: Character) -> None:
    afflict(play, zombie, Condition(keys.HOLDING, subject=victim.id, ends_with_fight=True), rule=_GRAB)
    afflict(play, victim, Condition(keys.HELD, "held", ends_with_fight=True), rule=_GRAB)


def release(play: Play, zombie: Somebody) -> Character | None:
    """Gives whoever is now free of every grip."""
    grip = relieve(play, zombie, keys.HOLDING, rule=_GRAB)
    victim = play.state.characters.get(grip.subject) if grip else None
    if victim and not holders(play.state, victim) and relieve(play, victim, keys.HELD, rule=_GRAB):
        return victim
    return None


def let_go(play: Play, who: Somebody) -> None:
    """They are out of the fight: nobody holds them, and they hold nobody."""
    release(play, who)
    relieve(play, who, keys.ENGAGED)
    for zombie in holders(play.state, play[who]):
        release(play, zombie)


def attackers(state: State, target: Character) -> Sequence[str]:
    """Those set against them hand to hand, in the order they came."""
    return _engagements(state.characters).get(target.id, ())


@remembered
def _engagements(characters: Mapping[str, Character]) -> Mapping[str, Sequence[str]]:
    engaged = [one for one in characters.values() if keys.ENGAGED in one.conditions and one.in_play]
    found: dict[str, list[str]] = {}
    for one in sorted(engaged, key=keys.ENGAGED.level):
        found.setdefault(subject(one, keys.ENGAGED), []).append(one.id)
    return found


def place(state: State, who: Character, target: Character) -> int:
    """How many came at the target before `who` did."""
    ids = attackers(state, target)
    return ids.index(who.id) if who.id in ids else len(ids)


def engage(play: Play, who: Character, target: Character) -> None:
    if play.state.fight and subject(play[who], keys.ENGAGED) != target.id:
        last = max((keys.ENGAGED.level(play[one]) for one in attackers(play.state, target)), default=0)
        engaged = Condition(keys.ENGAGED, "", last + 1, target.id, ends_with_fight=True)
        afflict(play, who, engaged, rule="zomb.attack")


def surprised(state: State, who: Character) -> bool:
    """With no GM to pass on its warning, Danger Sense simply keeps them ready."""
    caught = state.fight is not None and state.fight.round <= 1 and who.id in state.fight.surprised
    return caught and not (state.solo and granted(who, "uneasy"))


def has_had_turn(state: State, who: Character) -> bool:
    fight = turn_order.current(state)
    return who.id in fight.done and fight.acting != who.id

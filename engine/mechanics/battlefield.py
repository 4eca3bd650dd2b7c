"""Bookkeeping of a fight that is the same under any dice: the gap to a foe, surprise, shared ammunition."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import change_store
from deadlog.engine.rulebook.keys import AMMO
from deadlog.engine.text.catalogue import because
from deadlog.events.errors import Refusal
from deadlog.events.fights import Moved, ShotFired
from deadlog.events.records import Character, Item


def gap(state: State, one: Character, other: Character, openings: Mapping[str, int]) -> int:
    """`openings` gives the distance at which a fight of each range starts."""
    known = state.distance(one.id, other.id)
    if known is not None:
        return known
    return openings[state.fight.range] if state.fight else 0


def advance(
    play: Play,
    who: Character,
    toward: Sequence[Character],
    by: int,
    openings: Mapping[str, int],
    *,
    rule: str,
) -> None:
    """A negative distance backs away."""
    for other in toward:
        before = gap(play.state, who, other, openings)
        if (after := max(0, before - by)) != before:
            play.emit(Moved(who=who.id, other=other.id, distance=after, rule=rule, secret=other.hidden))


def caught_out(state: State, who: Character) -> bool:
    """Surprised, and it is still the first round."""
    return bool(state.fight and state.fight.round <= 1 and who.id in state.fight.surprised)


def acting_before(state: State, who: Character) -> set[str]:
    """Those whose turn is still to come in this round, and comes first."""
    ahead = takewhile(lambda one: one.id != who.id, state.combatants)
    return {one.id for one in ahead} - set(state.fight.done if state.fight else ())


def has_ammo(state: State, who: Character, rounds: int = 1) -> bool:
    """Only the party draws on the stores, and not at a table whose GM keeps no ammunition in them."""
    return who.side != "survivor" or state.stores.get(AMMO, 0 if state.setup.scenario else rounds) >= rounds


def check_attack(state: State, who: Character, target: Character, item: Item | None) -> None:
    """Refuse a typed attack that no rulebook would allow."""
    if who.id == target.id:
        raise Refusal(f"Name somebody for {who.name} to attack.")
    if item and item.slot not in ("melee", "gun"):
        raise Refusal(f"The {item.name} is not a weapon.")
    if item and item.slot == "gun" and not has_ammo(state, who):
        raise Refusal("There is no ammunition left. `stock ammo N` adds some.")


def fire(play: Play, who: Character, gun: Item, *, rule: str) -> None:
    if who.side == "survivor":
        change_store(play, AMMO, -1, rule=rule, cause=because("shot"), quiet=True)
    play.emit(ShotFired(who=who.id, weapon=gun.name, rule=rule))

"""A survivor's order for the round: what is open to them, what is proposed, and what stands."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.homebrew import behaviours
from deadlog.engine.homebrew.model import Behaviour
from deadlog.engine.mechanics import tactics, turn_order
from deadlog.engine.rulebook.keys import BEHAVIOURS
from deadlog.engine.rulebook.ruleset import Tactics
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets import ruleset
from deadlog.events.classes import record
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.fight import barring
from deadlog.scenarios.solo.fight.grips import holders
from deadlog.scenarios.solo.wording import line, stake

AT = "at-"  # begins the key of a called shot
_SCARCE = ("sp", "karma")  # stakes that no proposal has
_FOR_ONE_FOE = ("blast", "weapon-gone")  # stakes that are not spent on whoever is next
_WHEN_HOPELESS = ("aim", "all-out")  # may be proposed where the plain attack has no chance
_HURRYING: tuple[Behaviour, ...] = ("screams", "spits")
_OTHER_WEAPON = ("draw-", "with-")


@record
class Order:
    key: str
    move: Move
    foe: Character | None
    given: bool = False


def tactics_of(state: State) -> Tactics:
    return ruleset(state.setup.rules).combat.tactics


def _is_free(state: State, who: Character) -> bool:
    return tactics_of(state).ready(state, who) and not state.count(keys.SPOKE.of(who))


def yet_to_act(state: State) -> list[Character]:
    fight = turn_order.current(state)
    team = [
        who
        for who in state.combatants
        if not who.hostile and (who.id == fight.acting or who.id not in fight.done)
    ]
    return [who for who in facts.able(state, team) if _is_free(state, who)]


@remembered
def foes_for(state: State, who: Character) -> Sequence[Character]:
    """Those that they could go for, the most urgent first."""
    urgency = tactics_of(state).urgency
    ranks = ((urgency(state, who, foe), foe) for foe in state.enemies(who) if not foe.hidden)
    ranked = [(rank, foe) for rank, foe in ranks if rank is not None]
    return [foe for _, foe in sorted(ranked, key=lambda pair: pair[0])]


def open_to(state: State, who: Character, foe: Character | None) -> Iterator[Move]:
    yield from tactics_of(state).options(state, who, foe)
    yield from beyond_the_plain(state, who, foe)


def beyond_the_plain(state: State, who: Character, foe: Character | None) -> Iterator[Move]:
    book = tactics_of(state)
    underfoot = any(behaviours.has(one, "lurks") for one in state.enemies(who) if not one.hidden)
    for move in book.orders(state, who, foe) if foe else ():
        if not (underfoot and move.key == "fall-back"):
            yield move
    yield from _drags(state, who)
    yield from barring.moves(state, who, foes_for(state, who))


def _drags(state: State, who: Character) -> Iterator[Move]:
    for friend in () if facts.vitals(state, who).held else state.allies(who):
        vitals = facts.vitals(state, friend)
        if vitals.down and not (vitals.held or state.count(keys.DRAGGED.of(friend))):
            label = line("order-drag", who=who, friend=friend).noting(stake("then-run"))
            yield Move(f"drag-{friend.id}", label, partial(_drag, who, friend), worth=0.0)


def _drag(who: Character, friend: Character, play: Play) -> None:
    play.once(keys.DRAGGED.of(friend))
    play.say(line("drags", who=who, friend=friend), rule="solo.orders")


def has_stake(move: Move, among: Collection[str]) -> bool:
    return any(note.key in among for note in move.label.notes)


def chance_of(move: Move) -> float | None:
    return move.label.chance


def _plainest(state: State, moves: Sequence[Move]) -> Move | None:
    """Not even an arrow is spent until they have been told to shoot, nor then where it cannot hit."""
    guns = bool(state.count(keys.GUNS))
    free = [move for move in moves if not has_stake(move, _SCARCE) and (guns or move.key != "shoot")]
    free = [move for move in free if move.key != "shoot" or chance_of(move) != 0] or free
    return tactics.best(free, guns=guns, tending=facts.tending(state)) if free else None


def _quarry(state: State, who: Character, foes: Sequence[Character]) -> Character | None:
    """A special one that they were set on, or else a screamer, if a blow can land and no friend is held."""
    special = [foe for foe in foes if BEHAVIOURS.of(foe)]
    wanted = [foe for foe in special if state.count(keys.QUARRY.of(who, foe.id))]
    wanted += [foe for foe in special if behaviours.has(foe, "screams")]
    for foe in wanted if wanted and not holders(state) else ():
        if (blow := plain_attack(state, who, foe)) and chance_of(blow):
            return foe
    return None


def is_hurried(state: State) -> bool:
    """Time is on the other side."""
    foes = (foe for foe in state.combatants if foe.hostile)
    pressing = (foe.side != "zombie" or behaviours.has(foe, way) for foe in foes for way in _HURRYING)
    return any(pressing) or bool(holders(state))


def proposal(state: State, who: Character) -> Order | None:
    book, foes = tactics_of(state), foes_for(state, who)
    foe = _quarry(state, who, foes) or next(iter(foes), None)
    moves = list(book.options(state, who, foe))
    if foe and not who.readied("melee"):
        moves += [
            move
            for move in book.orders(state, who, foe)
            if move.key.startswith(_OTHER_WEAPON) and move.kind == "melee"
        ]
    move = _plainest(state, moves)
    if foe and move and move.kind == "melee" and chance_of(move) == 0:
        helps = [one for one in book.orders(state, who, foe) if one.key in _WHEN_HOPELESS and chance_of(one)]
        move = max(helps, key=lambda one: one.worth, default=move)
    if foe and move and move.key == "attack" and chance_of(move) is None and not is_hurried(state):
        # Walking out to meet them would only scatter the team.
        move = next((one for one in book.orders(state, who, foe) if one.key == "wait"), move)
    return Order(move.key, move, foe) if move else None


def plain_attack(state: State, who: Character, foe: Character) -> Move | None:
    moves = list(tactics_of(state).options(state, who, foe))
    return _plainest(state, [move for move in moves if move.key in ("attack", "close", "shoot")])


def _held(state: State) -> int:
    return sum(facts.vitals(state, who).held for who in facts.present(state))


def give(play: Play, who: Character, key: str, foe: Character | None) -> None:
    state, serial = play.state, play.add(keys.ORDERS_GIVEN)
    for counter in (
        keys.ORDERED.of(who),
        keys.ORDER.of(who, key),
        *([keys.TARGET.of(who, foe.id)] if foe else ()),
    ):
        play.set(counter, serial)
    for other in state.enemies(who):
        if BEHAVIOURS.of(other):
            play.set(keys.QUARRY.of(who, other.id), bool(foe and foe.id == other.id))
    play.set(keys.HELD_THEN.of(who), _held(state))
    play.set(keys.RESCUING.of(who), foe in holders(state))


def _given(state: State, who: Character) -> Order | None:
    serial = state.count(keys.ORDERED.of(who))
    if not serial or _held(state) > state.count(keys.HELD_THEN.of(who)):
        return None
    foes = foes_for(state, who)
    wanted = [foe for foe in foes if foe in holders(state)] if state.count(keys.RESCUING.of(who)) else foes
    target = next((foe for foe in wanted if state.count(keys.TARGET.of(who, foe.id)) == serial), None)
    foe = target or next(iter(foes), None)
    for place in ruleset(state.setup.rules).health.locations:
        ordered = state.count(keys.ORDER.of(who, AT + place)) == serial
        if ordered and foe and (called := tactics_of(state).called(state, who, foe, place)):
            return Order(AT + place, called, foe, given=True)
    for move in open_to(state, who, foe):
        if state.count(keys.ORDER.of(who, move.key)) == serial and (
            target or not has_stake(move, _FOR_ONE_FOE)
        ):
            return Order(move.key, move, foe, given=True)
    plain = plain_attack(state, who, target) if target else None
    return Order(plain.key, plain, target, given=True) if plain else None


@remembered
def standing(state: State, who: Character) -> Order | None:
    """An order outlives its target, and goes to the next. A grab since it was given voids it."""
    return (_given(state, who) or proposal(state, who)) if _is_free(state, who) else None

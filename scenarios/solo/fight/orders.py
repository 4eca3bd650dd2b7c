"""A survivor's order for the round: what is open to them, what is proposed, and what stands."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from deadlog.engine.core.keys import Counter
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import tactics, turn_order
from deadlog.engine.rulebook.ruleset import Tactics
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets import ruleset
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, keys

AT = "at-"  # begins the key of a called shot
_SCARCE = ("sp", "karma")  # stakes that no proposal has


@frozen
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


def foes_for(state: State, who: Character) -> list[Character]:
    """Those that they could go for, the most urgent first."""
    ranked = [
        (tactics_of(state).urgency(state, who, foe), foe) for foe in state.enemies(who) if not foe.hidden
    ]
    return [
        foe
        for _, foe in sorted((pair for pair in ranked if pair[0] is not None), key=lambda pair: pair[0] or ())
    ]


def open_to(state: State, who: Character, foe: Character | None) -> list[Move]:
    book = tactics_of(state)
    return [*book.options(state, who, foe), *(book.orders(state, who, foe) if foe else ())]


def _plainest(state: State, moves: Sequence[Move]) -> Move | None:
    free = [move for move in moves if not any(note.key in _SCARCE for note in move.label.notes)]
    guns = bool(state.count(keys.GUNS))
    return tactics.best(free, guns=guns, tending=facts.tending(state)) if free else None


def proposal(state: State, who: Character) -> Order | None:
    book = tactics_of(state)
    move = _plainest(state, tactics.moves(book, state, who))
    return Order(move.key, move, tactics.target(book, state, who)) if move else None


def plain_attack(state: State, who: Character, foe: Character) -> Move | None:
    moves = list(tactics_of(state).options(state, who, foe))
    return _plainest(state, [move for move in moves if move.key in ("attack", "close", "shoot")])


def give(play: Play, who: Character, key: str, foe: Character | None) -> None:
    serial = play.add(keys.ORDERS_GIVEN)
    play.set(keys.ORDER.of(who, key), serial)
    if foe:
        play.set(keys.TARGET.of(who, foe.id), serial)
    play.set(keys.ORDERED_FREE.of(who), not facts.vitals(play.state, who).held)


def _latest(state: State, counter: Counter, who: Character, among: Iterable[str]) -> tuple[int, str]:
    return max(((state.count(counter.of(who, key)), key) for key in among), default=(0, ""))


def _given(state: State, who: Character) -> Order | None:
    serial, target = _latest(state, keys.TARGET, who, turn_order.current(state).initiative)
    if not serial or (state.count(keys.ORDERED_FREE.of(who)) and facts.vitals(state, who).held):
        return None
    foes = foes_for(state, who)
    if not foes:
        return None
    foe = next((foe for foe in foes if foe.id == target), foes[0])
    moves = {move.key: move for move in open_to(state, who, foe)}
    for place in ruleset(state.setup.rules).health.locations:
        if state.count(keys.ORDER.of(who, AT + place)) and (
            move := tactics_of(state).called(state, who, foe, place)
        ):
            moves[AT + place] = move
    latest, key = _latest(state, keys.ORDER, who, moves)
    if latest == serial:
        return Order(key, moves[key], foe, given=True)
    plain = plain_attack(state, who, foe) if foe.id == target else None
    return Order(plain.key, plain, foe, given=True) if plain else None


def standing(state: State, who: Character) -> Order | None:
    """An order outlives its target, and goes to the next. Being grabbed since it was given voids it."""
    if not _is_free(state, who):
        return None
    return (state.count(keys.ORDERS_GIVEN) and _given(state, who)) or proposal(state, who)

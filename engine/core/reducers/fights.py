"""Reducers for the course of a fight."""

from deadlog.engine.core.reducers.campaign import clear_tallies
from deadlog.engine.core.reducers.registry import Mismatch, evolve, reduces, stale, without
from deadlog.engine.core.state import Fight, State, pair
from deadlog.events import fights as events


def _fight(state: State) -> Fight:
    if state.fight is None:
        raise Mismatch("it belongs to a fight, and there was none")
    return state.fight


@reduces(events.FightBegan)
def _began(state: State, event: events.FightBegan) -> State:
    tallies = clear_tallies(state, "turn", "round", "fight")
    return evolve(state, fight=Fight(event.range, event.surprised), tallies=tallies)


@reduces(events.InitiativeSet)
def _initiative(state: State, event: events.InitiativeSet) -> State:
    return evolve(state, fight=evolve(_fight(state), initiative=event.initiative))


@reduces(events.Reordered)
def _reordered(state: State, event: events.Reordered) -> State:
    fight = _fight(state)
    if event.who == event.after:
        raise Mismatch(f"it has {event.who} act after {event.after}")
    done = tuple(who for who in fight.done if not (event.delayed and who == event.who))
    return evolve(state, fight=evolve(fight, moves=(*fight.moves, event), done=done))


@reduces(events.Attacked)
def _attacked(state: State, event: events.Attacked) -> State:
    fight = state.fight
    return evolve(state, fight=evolve(fight, attackers=(*fight.attackers, event.who))) if fight else state


@reduces(events.RoundBegan)
def _round(state: State, event: events.RoundBegan) -> State:
    moves = tuple(move for move in _fight(state).moves if not move.delayed)
    fight = evolve(_fight(state), round=event.round, acting="", done=(), attackers=(), moves=moves)
    return evolve(state, fight=fight, tallies=clear_tallies(state, "turn", "round"))


@reduces(events.TurnBegan)
def _turn(state: State, event: events.TurnBegan) -> State:
    fight = _fight(state)
    fight = evolve(fight, acting=event.who, done=(*fight.done, event.who))
    tallies = without(state.tallies, "turn") if "turn" in state.tallies else state.tallies
    return evolve(state, fight=fight, tallies=tallies)


@reduces(events.LeftFight)
def _left(state: State, event: events.LeftFight) -> State:
    fight = _fight(state)
    done = tuple(who for who in fight.done if who != event.who)
    return evolve(state, fight=evolve(fight, initiative=without(fight.initiative, event.who), done=done))


@reduces(events.Moved)
def _moved(state: State, event: events.Moved) -> State:
    return evolve(state, distances={**state.distances, pair(event.who, event.other): event.distance})


@reduces(events.ShotFired)
def _shot(state: State, _: events.ShotFired) -> State:
    return evolve(state, gunfire=True)


@reduces(events.ZombiesDrawn)
def _drawn(state: State, event: events.ZombiesDrawn) -> State:
    if state.drawn != event.before:
        raise stale(event, "the zombies drawn", state.drawn)
    return evolve(state, drawn=event.after)


@reduces(events.FightEnded)
def _ended(state: State, _: events.FightEnded) -> State:
    _fight(state)
    return evolve(state, fight=None, distances={}, tallies=clear_tallies(state, "turn", "round", "fight"))

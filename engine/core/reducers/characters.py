"""Reducers for what happens to a character."""

from typing import Any

from deadlog.engine.core.reducers.registry import Mismatch, assign, evolve, reduces, stale, without
from deadlog.engine.core.state import State
from deadlog.events import characters as events
from deadlog.events.records import Character, Pool

_NO_POOL = Pool(0, 0)


def _put(state: State, who: Character) -> State:
    return evolve(state, characters={**state.characters, who.id: who})


@reduces(events.Joined)
def _joined(state: State, event: events.Joined) -> State:
    if event.character.id in state.characters:
        raise Mismatch(f"it adds {event.character.id} a second time")
    return _put(state, evolve(event.character, hidden=True) if event.secret else event.character)


@reduces(events.Revealed)
def _revealed(state: State, event: events.Revealed) -> State:
    return _put(state, event.character)


@reduces(events.Disclosed)
def _disclosed(state: State, event: events.Disclosed) -> State:
    who, known = state.characters[event.who], getattr(event.known, event.part)
    held = getattr(who, event.part)
    part = {**held, **known} if known else {key: one for key, one in held.items() if key != event.key}
    changed: dict[str, Any] = {event.part: part}
    return _put(state, evolve(who, **changed))


@reduces(events.Removed)
def _removed(state: State, event: events.Removed) -> State:
    distances = {key: far for key, far in state.distances.items() if event.who not in key.split(" ")}
    return evolve(state, characters=without(state.characters, event.who), distances=distances)


@reduces(events.ChangedSides)
def _sides(state: State, event: events.ChangedSides) -> State:
    return _put(state, evolve(state.characters[event.who], side=event.side))


@reduces(events.AttendanceChanged)
def _attendance(state: State, event: events.AttendanceChanged) -> State:
    who = state.characters[event.who]
    return _put(state, evolve(who, absent_since=state.clock) if event.absent else who.back_at(state.clock))


@reduces(events.Renamed)
def _renamed(state: State, event: events.Renamed) -> State:
    return _put(state, evolve(state.characters[event.who], name=event.name))


@reduces(events.Died)
def _died(state: State, event: events.Died) -> State:
    return _put(
        state, evolve(state.characters[event.who], fate="dead", cause=event.cause, cause_id=event.cause_id)
    )


@reduces(events.LeftPlay)
def _left(state: State, event: events.LeftPlay) -> State:
    return _put(
        state,
        evolve(state.characters[event.who], fate=event.fate, cause=event.cause, cause_id=event.cause_id),
    )


@reduces(events.Rose)
def _rose(state: State, event: events.Rose) -> State:
    return _put(state, evolve(state.characters[event.who], fate="risen"))


@reduces(events.Revived)
def _revived(state: State, event: events.Revived) -> State:
    return _put(state, evolve(state.characters[event.who], fate="", cause="", cause_id=""))


@reduces(events.PoolChange)
def _pool(state: State, event: events.PoolChange) -> State:
    who = state.characters[event.who]
    if event.pool in who.scores:
        return _put(state, evolve(who, scores=assign(who.scores, event.pool, event)))
    pool = who.pools[event.pool]
    if pool.now != event.before:
        raise stale(event, f"{event.who}.{event.pool}", pool.now)
    return _put(state, evolve(who, pools={**who.pools, event.pool: Pool(event.after, pool.max)}))


@reduces(events.MaximumChanged)
def _maximum(state: State, event: events.MaximumChanged) -> State:
    who = state.characters[event.who]
    pool = who.pools.get(event.pool, _NO_POOL)
    if pool.max != event.before:
        raise stale(event, f"the top of {event.who}.{event.pool}", pool.max)
    return _put(state, evolve(who, pools={**who.pools, event.pool: Pool(pool.now, event.after)}))


@reduces(events.ScoreChanged)
def _score(state: State, event: events.ScoreChanged) -> State:
    who = state.characters[event.who]
    return _put(state, evolve(who, scores=assign(who.scores, event.score, event)))


@reduces(events.AttributeChanged)
def _attribute(state: State, event: events.AttributeChanged) -> State:
    who = state.characters[event.who]
    return _put(state, evolve(who, attributes=assign(who.attributes, event.attribute, event)))


@reduces(events.SkillChanged)
def _skill(state: State, event: events.SkillChanged) -> State:
    who = state.characters[event.who]
    return _put(state, evolve(who, skills=assign(who.skills, event.skill, event)))


@reduces(events.BondChanged)
def _bond(state: State, event: events.BondChanged) -> State:
    who = state.characters[event.who]
    bonds = assign(who.bonds, event.other, event)
    return _put(state, evolve(who, bonds=bonds if event.after else without(bonds, event.other)))


@reduces(events.TraitGained)
def _trait(state: State, event: events.TraitGained) -> State:
    who = state.characters[event.who]
    return _put(state, evolve(who, traits={**who.traits, event.trait: event.subject}))


@reduces(events.TraitLost)
def _trait_lost(state: State, event: events.TraitLost) -> State:
    who = state.characters[event.who]
    return _put(state, evolve(who, traits=without(who.traits, event.trait)))


@reduces(events.Described)
def _described(state: State, event: events.Described) -> State:
    who = state.characters[event.who]
    return _put(state, evolve(who, details={**who.details, event.detail: event.text}))


@reduces(events.ConditionGained)
def _condition(state: State, event: events.ConditionGained) -> State:
    who = state.characters[event.who]
    condition = evolve(event.condition, secret=True) if event.secret else event.condition
    return _put(state, evolve(who, conditions={**who.conditions, condition.id: condition}))


@reduces(events.ConditionEnded)
def _condition_ended(state: State, event: events.ConditionEnded) -> State:
    who = state.characters[event.who]
    return _put(state, evolve(who, conditions=without(who.conditions, event.condition)))


@reduces(events.ItemGained)
def _item(state: State, event: events.ItemGained) -> State:
    who = state.characters[event.who]
    if event.item.id in who.items:
        raise Mismatch(f"it gives {event.who} a second item called {event.item.id}")
    return _put(state, evolve(who, items={**who.items, event.item.id: event.item}))


@reduces(events.ItemChanged)
def _item_changed(state: State, event: events.ItemChanged) -> State:
    who = state.characters[event.who]
    if who.items[event.after.id] != event.before:
        raise Mismatch(f"{event.who}'s {event.after.id} was not as it says")
    return _put(state, evolve(who, items={**who.items, event.after.id: event.after}))


@reduces(events.ItemLost)
def _item_lost(state: State, event: events.ItemLost) -> State:
    who = state.characters[event.who]
    return _put(state, evolve(who, items=without(who.items, event.item.id)))

"""Short ways for a rule to emit the common changes, each with its right "from" value."""

from collections.abc import Iterable
from math import inf
from typing import Any

from attrs import evolve

from deadlog.engine.core.keys import ConditionKey, PoolKey, ScoreKey, StoreKey, WorkKey
from deadlog.engine.core.play import Play, Somebody, id_of
from deadlog.engine.text.names import fresh_id
from deadlog.engine.text.words import Cause
from deadlog.events import characters as events
from deadlog.events.base import Change
from deadlog.events.fights import ZombiesDrawn
from deadlog.events.records import Condition, Item, Modifier
from deadlog.events.world import Built, ComplicationsChanged, SanctuaryDamaged, StoresGained, StoresSpent

MAX_COMPLICATIONS = 6


def drain(
    play: Play,
    kind: type[events.PoolChange],
    who: Somebody,
    pool: PoolKey | ScoreKey,
    amount: int,
    *,
    rule: str,
    cause: Cause | None = None,
    floor: int | None = 0,
    parts: Iterable[Modifier] = (),
    **more: Any,
) -> int:
    """Take from a pool or a score, down to `floor` if there is one. Gives how much went."""
    owner = play[who]
    before = owner.scores[pool] if pool in owner.scores else owner.pools[pool].now
    after = before - amount if floor is None else min(before, max(floor, before - amount))
    if after != before:
        details = {"cause": cause or "", "parts": tuple(parts), "rule": rule, **more}
        play.emit(kind(who=owner.id, pool=pool, before=before, after=after, **details))
    return before - after


def refill(
    play: Play,
    kind: type[events.PoolChange],
    who: Somebody,
    pool: PoolKey | ScoreKey,
    amount: int,
    *,
    rule: str,
    cause: Cause | None = None,
    parts: Iterable[Modifier] = (),
) -> int:
    """Add to a pool, up to its maximum, or to a score. Gives how much came."""
    owner = play[who]
    if pool not in owner.scores:
        amount = min(amount, owner.pools[pool].max - owner.pools[pool].now)
    if amount <= 0:
        return 0
    return -drain(play, kind, who, pool, -amount, rule=rule, cause=cause, floor=None, parts=parts)


def _set(play: Play, kind: type[Change], before: int, after: int, cause: Cause | None, **fields: Any) -> None:
    if after != before:
        play.emit(kind(before=before, after=after, cause=cause or "", **fields))


def set_maximum(
    play: Play, who: Somebody, pool: PoolKey, value: int, *, rule: str, cause: Cause | None = None
) -> None:
    """What the pool holds now is left alone."""
    before = play[who].pools[pool].max if pool in play[who].pools else 0
    _set(play, events.MaximumChanged, before, value, cause, who=id_of(who), pool=pool, rule=rule)


def shift_maximum(play: Play, who: Somebody, pool: PoolKey, by: int, *, rule: str, cause: Cause) -> None:
    """A pool grows with its top, which stays at 1 or more, and shrinks only to fit under it."""
    held = play[who].pools[pool]
    top = max(1, held.max + by)
    set_maximum(play, who, pool, top, rule=rule, cause=cause)
    refill(play, events.PointsGained, who, pool, by, rule=rule, cause=cause)
    drain(play, events.PointsSpent, who, pool, max(0, held.now - top), rule=rule, cause=cause)


def set_score(
    play: Play, who: Somebody, score: ScoreKey, value: int, *, rule: str, cause: Cause | None = None
) -> None:
    before = play[who].scores.get(score, 0)
    _set(play, events.ScoreChanged, before, value, cause, who=id_of(who), score=score, rule=rule)


def set_attribute(
    play: Play, who: Somebody, attribute: str, value: int, *, rule: str, cause: Cause | None = None
) -> None:
    before = play[who].attributes.get(attribute, 0)
    _set(play, events.AttributeChanged, before, value, cause, who=id_of(who), attribute=attribute, rule=rule)


def set_skill(
    play: Play, who: Somebody, skill: str, value: int, *, rule: str, cause: Cause | None = None
) -> None:
    before = play[who].skills.get(skill, 0)
    _set(play, events.SkillChanged, before, value, cause, who=id_of(who), skill=skill, rule=rule)


def set_bond(
    play: Play, who: Somebody, other: Somebody, value: int, *, rule: str, cause: Cause | None = None
) -> None:
    before = play[who].bonds.get(id_of(other), 0)
    _set(play, events.BondChanged, before, value, cause, who=id_of(who), other=id_of(other), rule=rule)


def afflict(play: Play, who: Somebody, condition: Condition, *, rule: str, sooner: bool = False) -> None:
    """Give or replace a condition. One marked secret stays out of the players' view.

    A timed one never cuts short the one that it replaces, unless it is meant to end `sooner`.
    """
    owner = play[who]
    had = owner.conditions.get(condition.id)
    if had and not sooner and condition.until is not None and (had.until or inf) > condition.until:
        brief = had.ends_with_fight and condition.ends_with_fight
        condition = evolve(condition, until=had.until, ends_with_fight=brief)
    if had != condition:
        play.emit(
            events.ConditionGained(who=owner.id, condition=condition, rule=rule, secret=condition.secret)
        )


def relieve(play: Play, who: Somebody, condition: ConditionKey, *, rule: str = "") -> Condition | None:
    """End a condition if they have it, and give it back."""
    owner = play[who]
    had = owner.conditions.get(condition)
    if had:
        play.emit(
            events.ConditionEnded(
                who=owner.id, condition=condition, label=had.label, rule=rule, secret=had.secret
            )
        )
    return had


def give_item(play: Play, who: Somebody, item: Item, *, rule: str = "", quiet: bool = False) -> Item:
    """Gives the item back, under an id that is free in their gear."""
    owner = play[who]
    item = evolve(item, id=fresh_id(item.name, owner.items))
    play.emit(events.ItemGained(who=owner.id, item=item, rule=rule, quiet=quiet))
    return item


def change_item(play: Play, who: Somebody, item: Item, *, rule: str = "", cause: Cause | None = None) -> None:
    """Replace the item of the same id."""
    owner = play[who]
    if item != (before := owner.items[item.id]):
        play.emit(events.ItemChanged(who=owner.id, before=before, after=item, rule=rule, cause=cause or ""))


def take_item(
    play: Play, who: Somebody, item: str, *, rule: str = "", cause: Cause | None = None, quiet: bool = False
) -> Item:
    owner = play[who]
    play.emit(
        events.ItemLost(who=owner.id, item=owner.items[item], rule=rule, cause=cause or "", quiet=quiet)
    )
    return owner.items[item]


def change_store(
    play: Play, store: StoreKey, by: int, *, rule: str, cause: Cause, quiet: bool = False
) -> int:
    """Never below nothing. Gives how much came or went."""
    before = play.state.stores.get(store, 0)
    after = max(0, before + by)
    if after != before:
        kind = StoresGained if by > 0 else StoresSpent
        play.emit(kind(store=store, before=before, after=after, rule=rule, cause=cause, quiet=quiet))
    return abs(after - before)


def change_sanctuary(play: Play, work: WorkKey, by: int, *, rule: str, cause: Cause) -> int:
    before = play.state.sanctuary.get(work, 0)
    after = max(0, before + by)
    if after != before:
        kind = Built if by > 0 else SanctuaryDamaged
        play.emit(kind(work=work, before=before, after=after, rule=rule, cause=cause))
    return abs(after - before)


def change_complications(play: Play, by: int, *, rule: str, cause: Cause, quiet: bool = False) -> int:
    before = play.state.complications
    after = max(0, min(max(before, MAX_COMPLICATIONS), before + by))
    if after != before:
        play.emit(ComplicationsChanged(before=before, after=after, rule=rule, cause=cause, quiet=quiet))
    return abs(after - before)


def draw_zombies(play: Play, by: int, *, rule: str, cause: Cause) -> None:
    before = play.state.drawn
    if (after := max(0, before + by)) != before:
        play.emit(ZombiesDrawn(before=before, after=after, rule=rule, cause=cause))

"""Tracing a value, a fate, a roll or an entry back through the log. It streams, and keeps only the end."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Literal

from deadlog.engine.core.state import State
from deadlog.engine.history.causes import Action, Fact, Link, actions, infections, link_around, link_to
from deadlog.engine.history.explain.things import EXPOSURE, Thing, resolve
from deadlog.engine.history.ledger import Account
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.events import characters, world
from deadlog.events.base import Change, DiceEvent, Event
from deadlog.events.campaign import QuestionAsked
from deadlog.events.classes import record
from deadlog.events.errors import Refusal
from deadlog.events.log import Log
from deadlog.events.records import Character, Item

IN_FULL = 3

_ENTRY = re.compile(r"(?:#|entry +)?(-?[0-9]{1,18})", re.IGNORECASE)

_Result = tuple[Action, Event]


@record
class Trace:
    about: Literal["roll", "entry", "value", "fate", "infection", "person"]
    links: tuple[Link, ...]
    thing: Thing | None = None
    roll: DiceEvent | None = None
    origin: Fact | None = None  # the joining of whoever the value belongs to
    earlier: Account | None = None  # a number's changes before the first link, summed
    item: tuple[Item, Item] | None = None  # an item as it first was, and after its earlier changes


def why(
    log: Log, view: State, rules: Ruleset, text: str, *, gm: bool, in_full: int | None = IN_FULL
) -> Trace:
    """`view` is the end of the log as the reader may see it. With `in_full` None, nothing is summed."""
    text = text.strip().removesuffix("?").strip()
    if not text:
        return _last_roll(actions(log, gm=gm))
    if number := _ENTRY.fullmatch(text):
        return _entry(log, int(number[1]), gm)
    thing = resolve(text, view, rules)
    if thing.kind == "person":
        return _person(actions(log, gm=gm), thing, view.characters[thing.who], rules, in_full)
    if thing.kind == EXPOSURE:
        checks = (
            (action, event)
            for action, event in _results(actions(log, gm=gm))
            if isinstance(event, characters.InfectionChecked) and event.who == thing.who
        )
        return Trace("infection", _links(deque(checks, maxlen=1)), thing)
    return _value(actions(log, gm=gm), thing, in_full)


def _results(history: Iterable[Action]) -> Iterator[_Result]:
    return ((action, event) for action in history for event in action.step.events(gm=action.gm))


def _last_roll(history: Iterable[Action]) -> Trace:
    """The last that the story showed, or failing that the last of all."""
    last: tuple[Action, DiceEvent] | None = None
    shown = last
    for action, event in _results(history):
        if isinstance(event, DiceEvent):
            last = (action, event)
            shown = shown if getattr(event, "quiet", False) and not event.typed else last
        elif isinstance(event, QuestionAsked) and event.question.kind == "offer":
            shown = last if last and last[0].step is action.step else shown
    found = shown or last
    return Trace("roll", (link_around(*found),), roll=found[1]) if found else Trace("roll", ())


def _entry(log: Log, seq: int, gm: bool) -> Trace:
    for action in actions(log, gm=gm, everything=True):
        if action.step.entry.seq == seq:
            shown = action if action.step.events(gm=gm) else Action((action.step,), "", gm)
            beside = _counterparts(log, action) if gm else ()
            return Trace("entry", tuple(Link(one, tuple(one.facts)) for one in (shown, *beside)))
    raise Refusal(f"There is no entry {seq}. `replay` shows the entries with their numbers.")


def _counterparts(log: Log, action: Action) -> Iterable[Action]:
    """What an amendment put this action in place of, and what one put in place of it."""
    command, own = action.step.entry.command, {step.entry.seq for step in action.steps}
    old = command.again if command else 0
    if not (old or action.step.withdrawn):
        return ()
    found: dict[int, Action] = {}  # each up to its last entry, by its first
    for other in actions(log, gm=True, everything=True):
        entry, pending = other.step.entry, other.step.before.pending
        if entry.command and not entry.aside and entry.withdraws is None:
            first = pending.seq if pending else entry.seq
            replaces = entry.command.again in own and entry.by == "player"
            if first in found or replaces or (old and entry.seq == old):
                found[first] = other
    return found.values()


@record
class _Move:
    action: Action
    event: Event
    by: int
    sources: tuple[_Result, ...] = ()  # in earlier actions


def _value(history: Iterable[Action], thing: Thing, in_full: int | None) -> Trace:
    origin, earlier, running = None, Account(), 0
    item: tuple[Item, Item] | None = None
    recent: deque[_Move] = deque()
    searches: deque[_Result] = deque(maxlen=IN_FULL)
    for action, event in _results(history):
        if isinstance(event, characters.Joined | characters.Revealed) and event.character.id == thing.who:
            value = thing.on_sheet(event.character) if thing.is_number else 0
            if origin is None or isinstance(event, characters.Joined):  # a foe's id is used again
                origin, earlier = Fact(action.step, event), Account(value)
                recent.clear()
            elif value != running:
                recent.append(_Move(action, event, value - running))
            running = value
        elif isinstance(event, characters.Disclosed) and event.who == thing.who and event.key == thing.key:
            value = thing.on_sheet(event.known) if thing.is_number else 0
            recent.append(_Move(action, event, value - running))
            running = value
        elif thing.moved_by(event):
            by = event.after - event.before if isinstance(event, Change) else 0
            recent.append(_Move(action, event, by, tuple(searches) if _is_haul(event) else ()))
            running += by
        else:
            if isinstance(event, world.MissionBegan):
                searches.clear()
            elif isinstance(event, world.Scavenged):
                searches.append((action, event))
            continue
        while in_full is not None and _too_many([move.action for move in recent], in_full):
            move = recent.popleft()
            earlier.book(move.by, move.event, move.action.step)
            if isinstance(move.event, characters.ItemGained):
                item = (move.event.item, move.event.item)
            elif isinstance(move.event, characters.ItemChanged):
                item = (item[0] if item else move.event.before, move.event.after)
    results = (result for move in recent for result in (*move.sources, (move.action, move.event)))
    return Trace("value", _links(results), thing, origin=origin, earlier=earlier, item=item)


def _is_haul(event: Event) -> bool:
    """What a mission brings home is chosen some entries after the searches that paid for it."""
    return isinstance(event, world.StoresGained) and event.rule == "solo.prices"


def _too_many(recent: list[Action], in_full: int) -> bool:
    """One action may change a number again and again, as a night's meals do."""
    return len({action.steps[0].entry.seq for action in recent}) > in_full or len(recent) > 3 * in_full


def _person(
    history: Iterable[Action], thing: Thing, who: Character, rules: Ruleset, in_full: int | None
) -> Trace:
    origin = None
    fate: list[_Result] = []
    infection: list[_Result] = []
    changes: deque[_Result] = deque(maxlen=in_full)
    decline: deque[_Result] = deque(maxlen=None if in_full is None else in_full - 1)
    vital = rules.morale_pool if who.fate == "broken" else rules.health.pool
    for action in history:
        for event in action.step.events(gm=action.gm):
            if isinstance(event, characters.Joined) and event.who == who.id:
                origin, fate, infection = Fact(action.step, event), [], []
                changes.clear()
                decline.clear()
            elif getattr(event, "who", "") != who.id:
                continue
            elif isinstance(event, characters.Died | characters.LeftPlay):
                # A rulebook without a pool for health wears down an attribute instead.
                fate = [*(decline if vital else list(changes)[-2:]), (action, event)]
            elif isinstance(event, characters.Rose):
                fate.append((action, event))
            elif isinstance(event, characters.PoolChange) and event.pool not in rules.health.locations:
                changes.append((action, event))
                if event.pool == vital and event.after < event.before:
                    decline.append((action, event))
                elif event.pool == vital and vital in who.pools and event.after >= who.pools[vital].max:
                    decline.clear()
            elif isinstance(event, characters.AttributeChanged) or (
                isinstance(event, characters.ConditionGained) and event.condition.label
            ):
                changes.append((action, event))
        caught = infections(action.step, rules, gm=action.gm)
        infection = [(action, event) for victim, event in caught if victim.id == who.id] or infection
    if not rules.health.vitals(who).infected:
        infection = []
    if who.fate:
        return Trace("fate", _links([*infection, *fate]), thing, origin=origin)
    if infection:
        return Trace("infection", _links(infection), thing, origin=origin)
    return Trace("person", _links(changes), thing, origin=origin)


def _links(results: Iterable[_Result]) -> tuple[Link, ...]:
    """In the log's order, with the results of one action together."""
    merged: dict[int, tuple[Action, set[int]]] = {}
    for action, event in sorted(results, key=lambda result: result[0].step.entry.seq):
        first = action.steps[0].entry.seq
        wanted = {id(fact.event) for fact in link_to(action, event).facts}
        merged[first] = (action, wanted | merged.get(first, (action, set()))[1])
    return tuple(
        Link(action, tuple(fact for fact in action.facts if id(fact.event) in wanted))
        for action, wanted in merged.values()
    )

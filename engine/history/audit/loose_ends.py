"""What is still open at some point of a campaign, secrets included."""

from collections.abc import Iterator
from typing import Literal

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Paused, Play
from deadlog.engine.core.state import DAY, HOUR, MINUTE, State
from deadlog.engine.core.timeline import Position
from deadlog.engine.mechanics.clock import time_of_day
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.text.names import counted
from deadlog.events.asides import clock_face
from deadlog.events.base import DiceEvent
from deadlog.events.characters import PointsGained
from deadlog.events.classes import record
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal


@record
class LooseEnd:
    kind: Literal["question", "fight", "timer", "lead", "clock", "thread", "award"]
    text: str


def loose_ends(position: Position, rules: Ruleset) -> Iterator[LooseEnd]:
    state = position.state
    if state.ending:
        return
    if state.question:
        yield LooseEnd("question", state.question.text)
    if state.fight:
        yield LooseEnd("fight", f"in round {state.fight.round}")
    yield from _timers(state)
    for place in state.places.values():
        if place.lead and not place.secured:
            yield LooseEnd("lead", f"{place.name}, {'not secured' if place.visits else 'not visited'}")
    for book, mark in ((position.asides.shared, ""), (position.asides.hidden, " (secret)")):
        for name, clock in book.clocks.items():
            yield LooseEnd("clock", f"{name} {clock_face(clock.now, clock.max)}{mark}")
        yield from (LooseEnd("thread", f"{name}{mark}") for name in book.threads)
    yield from _awards(state, rules)


def _timers(state: State) -> Iterator[LooseEnd]:
    running = [
        (held.until, who.name, held)
        for who in state.characters.values()
        for held in who.conditions.values()
        if held.until is not None and not held.ends_with_fight
    ]
    for until, name, held in sorted(running, key=lambda timer: timer[:2]):
        what = held.label or held.id.rpartition(":")[2].replace("_", " ")
        when = f"in {_span(until - state.clock)}, at {time_of_day(until)}"
        yield LooseEnd("timer", f"{name}, {what}: {when}{' (secret)' * held.secret}")


def _span(seconds: int) -> str:
    units = ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"))
    size, unit = next((unit for unit in units if seconds >= 2 * unit[0]), (1, "second"))
    return counted(half_up(seconds, size), unit)


def _awards(state: State, rules: Ruleset) -> Iterator[LooseEnd]:
    """Ending the game session on a copy of the state shows what it would pay."""
    play = Play(rules, state, Command("endsession"), assume_defaults=True)
    try:
        if rules.growth:
            rules.growth.end_session(play)
    except (Paused, Refusal, LookupError):
        return
    owed: dict[tuple[str, str], int] = {}
    rolled = False  # an amount that hangs on a die would show the next dice
    for event in play.events:
        rolled = rolled or isinstance(event, DiceEvent)
        if isinstance(event, PointsGained) and not rolled:
            owed[event.who, event.pool] = owed.get((event.who, event.pool), 0) + event.amount
    for (who, pool), amount in owed.items():
        yield LooseEnd(
            "award", f"{play[who].name}, {amount} {rules.labels.get(pool, pool)} at the session's end"
        )
    if rolled:
        yield LooseEnd("award", "some are still to be rolled at the session's end")

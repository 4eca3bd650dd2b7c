"""What asides add up to. It is kept apart from State, so no rule can read it and no undo rewinds it."""

from collections.abc import Mapping

from attrs import Factory

from deadlog.engine.core.reducers import Mismatch
from deadlog.engine.core.reducers.registry import evolve
from deadlog.events.asides import (
    ClockRemoved,
    ClockStarted,
    ClockTicked,
    Imagined,
    Table,
    TableImported,
    ThreadClosed,
    ThreadOpened,
)
from deadlog.events.base import DiceEvent, Event
from deadlog.events.classes import record
from deadlog.events.records import Pool

_REMEMBERED = 20


@record
class Notebook:
    tables: Mapping[str, Table] = Factory(dict)
    clocks: Mapping[str, Pool] = Factory(dict)
    threads: tuple[str, ...] = ()  # the open ones
    people: tuple[str, ...] = ()  # the last few that were imagined
    places: tuple[str, ...] = ()


@record
class Asides:
    """Secret events write in a notebook of their own, so the players' one cannot give them away."""

    dice: int = 0
    secret_dice: int = 0
    shared: Notebook = Factory(Notebook)
    hidden: Notebook = Factory(Notebook)


def reduce_aside(asides: Asides, event: Event) -> Asides:
    if isinstance(event, DiceEvent):
        asides = _count_dice(asides, event)
    if event.secret:
        return evolve(asides, hidden=_write(asides.hidden, event))
    return evolve(asides, shared=_write(asides.shared, event))


def _count_dice(asides: Asides, event: DiceEvent) -> Asides:
    if event.stream == "aside" and event.counter == asides.dice:
        return evolve(asides, dice=event.next_counter)
    if event.stream == "secret-aside" and event.counter == asides.secret_dice:
        return evolve(asides, secret_dice=event.next_counter)
    raise Mismatch("its dice are not the next in their sequence, so a roll was added or dropped")


def _write(book: Notebook, event: Event) -> Notebook:
    match event:
        case TableImported(table=table):
            return evolve(book, tables={**book.tables, table.name: table})
        case ClockStarted():
            return evolve(book, clocks={**book.clocks, event.name: Pool(event.filled, event.segments)})
        case ClockTicked():
            if book.clocks.get(event.name) != Pool(event.before, event.segments):
                raise Mismatch(f"the clock {event.name} did not stand at {event.before}")
            return evolve(book, clocks={**book.clocks, event.name: Pool(event.after, event.segments)})
        case ClockRemoved():
            return evolve(book, clocks={name: at for name, at in book.clocks.items() if name != event.name})
        case ThreadOpened():
            return evolve(book, threads=(*book.threads, event.name))
        case ThreadClosed():
            return evolve(book, threads=tuple(name for name in book.threads if name != event.name))
        case Imagined(kind="survivor"):
            return evolve(book, people=(*book.people, event.name)[-_REMEMBERED:])
        case Imagined(kind="place"):
            return evolve(book, places=(*book.places, event.name)[-_REMEMBERED:])
    return book

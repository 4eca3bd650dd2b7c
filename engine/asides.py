"""What asides add up to. It is kept apart from State, so no rule can read it and no undo rewinds it."""

from attrs import frozen

from deadlog.engine.reducers import Mismatch
from deadlog.events.base import DiceEvent, Event
from deadlog.events.records import evolve


@frozen(slots=False)
class Asides:
    dice: int = 0
    secret_dice: int = 0


def reduce_aside(asides: Asides, event: Event) -> Asides:
    if isinstance(event, DiceEvent):
        asides = _count_dice(asides, event)
    return asides


def _count_dice(asides: Asides, event: DiceEvent) -> Asides:
    if event.stream == "aside" and event.counter == asides.dice:
        return evolve(asides, dice=event.next_counter)
    if event.stream == "secret-aside" and event.counter == asides.secret_dice:
        return evolve(asides, secret_dice=event.next_counter)
    raise Mismatch("its dice are not the next in their sequence, so a roll was added or dropped")

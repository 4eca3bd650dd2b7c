"""What a run of events comes to once its prose is left out. The audit and a resumed question compare this."""

from collections.abc import Iterable
from typing import Any

from attrs import field

from deadlog.engine.core.state import State
from deadlog.events.base import Event
from deadlog.events.campaign import Narrated
from deadlog.events.characters import ConditionEnded, ConditionGained
from deadlog.events.classes import record
from deadlog.events.wording import facts_of


@record
class Happening:
    tag: str
    facts: dict[str, Any]
    event: Event = field(eq=False)


def happenings(events: Iterable[Event], before: State, *, causes: bool) -> list[Happening]:
    """A line of prose is not one, and neither is a condition that is given again under a new label."""
    held = {
        (who.id, key): facts_of(condition)
        for who in before.characters.values()
        for key, condition in who.conditions.items()
    }
    found = []
    for event in events:
        facts = facts_of(event, causes=causes)
        if isinstance(event, ConditionEnded):
            held.pop((event.who, event.condition), None)
        elif isinstance(event, ConditionGained):
            if held.get((event.who, event.condition.id)) == facts["condition"]:
                continue
            held[event.who, event.condition.id] = facts["condition"]
        if not isinstance(event, Narrated):
            found.append(Happening(event.tag, facts, event))
    return found

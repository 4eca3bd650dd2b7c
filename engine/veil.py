"""Keeping the names of those whom a GM has not revealed out of what the players are told."""

import re
from typing import Any, TypeVar

from deadlog.engine.state import State
from deadlog.events.base import GM_WORD, Event
from deadlog.events.campaign import Narrated, QuestionAsked
from deadlog.events.records import Condition, Modifier, evolve

_E = TypeVar("_E", bound=Event)
_LABELLED = ("purpose", "cause", "label", "note", "parts", "modifiers", "condition")


def veiled(event: _E, state: State) -> _E:
    """Prose or a question about them becomes secret. A fact that the players must see loses the name."""
    if event.secret or event.rule == GM_WORD:
        return event
    if words := _words(event):
        return event if unnamed(words, state) == words else event.altered(secret=True)
    labelled = {field: getattr(event, field) for field in _LABELLED if hasattr(event, field)}
    if isinstance(labelled.get("condition"), str):
        del labelled["condition"]  # an id, which a reducer looks up
    return event.altered(**{field: _relabelled(value, state) for field, value in labelled.items()})


def unnamed(text: str, state: State) -> str:
    """Only whole names count, and where one name holds another, the longer."""
    hidden: dict[str, bool] = {}
    for who in state.characters.values():
        for form in (who.name, who.name[:1].upper() + who.name[1:]):
            hidden[form] = hidden.get(form, True) and who.hidden
    any_name = "|".join(map(re.escape, sorted(hidden, key=len, reverse=True)))
    return re.sub(
        rf"(?<!\w)(?:{any_name})(?!\w)", lambda name: "somebody" if hidden[name[0]] else name[0], text
    )


def _words(event: Event) -> str:
    if isinstance(event, Narrated):
        return event.text
    if isinstance(event, QuestionAsked):
        return "\n".join((event.question.text, *(option.label for option in event.question.options)))
    return ""


def _relabelled(value: Any, state: State) -> Any:
    if isinstance(value, tuple):
        return tuple(_relabelled(part, state) for part in value)
    if isinstance(value, Modifier | Condition):
        return evolve(value, label=unnamed(value.label, state))
    return unnamed(value, state) if isinstance(value, str) else value

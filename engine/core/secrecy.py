"""Keeping those whom a GM has not revealed out of what the players are told. It goes by references."""

from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from deadlog.engine.core.state import State
from deadlog.engine.text.words import Words
from deadlog.events.base import Event
from deadlog.events.campaign import Narrated, QuestionAsked
from deadlog.events.records import Character, Condition, Modifier

_E = TypeVar("_E", bound=Event)
_Hidden = Callable[[Character], bool]


def concealing(event: _E, state: State) -> _E:
    """Prose or a question about them becomes secret. A fact that the players must see loses the name."""

    def hidden(who: Character) -> bool:
        return state.characters.get(who.id, who).hidden

    if isinstance(event, Narrated):
        said = [event.text]
    elif isinstance(event, QuestionAsked):
        said = [event.question.text, *(option.label for option in event.question.options)]
    else:
        return event.altered(**{name: _unnamed(value, hidden) for name, value in vars(event).items()})
    named = (who for words in said if isinstance(words, Words) for who in words.characters())
    return event.altered(secret=True) if any(map(hidden, named)) else event


def _unnamed(value: Any, hidden: _Hidden) -> Any:
    if isinstance(value, tuple):
        return tuple(_unnamed(part, hidden) for part in value)
    if isinstance(value, Modifier | Condition):
        return attrs.evolve(value, label=_unnamed(value.label, hidden))
    return str(value.without(hidden)) if isinstance(value, Words) else value

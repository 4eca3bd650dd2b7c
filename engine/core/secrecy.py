"""Keeping those whom a GM has not revealed out of what the players are told. It goes by references."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import attrs

from deadlog.engine.core.state import State
from deadlog.engine.text.words import Words
from deadlog.events.base import Event
from deadlog.events.campaign import Narrated, QuestionAnswered, QuestionAsked
from deadlog.events.entry import Command
from deadlog.events.records import Character, Condition, Modifier

_E = TypeVar("_E", bound=Event)
_Hidden = Callable[[Character], bool]


def secret_gear(state: State, seen: State) -> set[tuple[str, str]]:
    """Each owner's id with that of an item which the players do not know of."""
    if seen is state:
        return set()
    known = (who for who in state.characters.values() if seen.characters.get(who.id, who) is not who)
    return {
        (who.id, item) for who in known for item in who.items if item not in seen.characters[who.id].items
    }


def names_the_hidden(command: Command, state: State) -> bool:
    values = (one for value in command.args.values() for one in (value if type(value) is list else [value]))
    named = (state.characters.get(value) for value in values if isinstance(value, str))
    return any(who and who.hidden for who in named)


def line_shown(command: Command, state: State, events: Sequence[Event]) -> str:
    """As much of a typed line as the players may read. What it did in secret, it may also spell out."""
    if events and isinstance(events[0], QuestionAnswered) and events[0].declined:
        return "the last command"  # the line is that of a later entry, which may be secret
    if command.secret or names_the_hidden(command, state) or any(event.secret for event in events):
        return command.name
    # Some of the faces may be a secret roll's, which a later entry makes.
    typed = command.faces or (command.again and "@" in command.line)
    return (command.line.rpartition("@")[0].rstrip() if typed else command.line) or command.name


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

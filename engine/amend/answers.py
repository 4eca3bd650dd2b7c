"""Giving the answers that an action once got to the same questions when it is played again."""

from collections.abc import Iterator, Sequence

from deadlog.engine.amend.keeping import rolls_in
from deadlog.engine.core.gathering import offers_in, place_of
from deadlog.engine.core.play import NO
from deadlog.engine.core.timeline import Position, Step
from deadlog.engine.game import ANSWER
from deadlog.engine.text.words import Words
from deadlog.events.classes import record
from deadlog.events.records import Character, Item, Question


@record
class _Given:
    asked: Question
    subject: object
    key: str
    keys: frozenset[str]  # all that could have been given
    after: list[str] | None  # the rule of the roll before it, unless it stood further down a list of offers


class OldAnswers:
    """Those of one action that have not been given again yet."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self._given = [given for step in steps for given in _given_in(step)]

    def take(self, position: Position, question: Question) -> str | None:
        """The answer to this line about these things, or else that of this person at this point."""
        keys, subject = {option.key for option in question.options}, _subjects(question)[0]
        fitting = [
            (not same, at)
            for at, given in enumerate(self._given)
            if given.asked.kind == question.kind and (not keys or (given.key in keys and keys & given.keys))
            if (same := given.subject == subject)
            or (keys and (given.asked.who, given.after) == (question.who, _last_rule(position)))
        ]
        return self._given.pop(min(fitting)[1]).key if fitting else None


def _subjects(question: Question) -> list[object]:
    """One for each offer in a list. A scene's question has no line, and is known by its options."""
    if question.text:
        return list(map(_made_from, offers_in(question.text)))
    return [_made_from([option.label for option in question.options])]


def _made_from(value: object) -> object:
    """A line's key and what it was given, which no rewording changes."""
    if isinstance(value, Words):
        return value.key, {name: _made_from(part) for name, part in value.values.items()}
    if isinstance(value, list | tuple):
        return list(map(_made_from, value))
    return value.id if isinstance(value, Character | Item) else value


def _given_in(step: Step) -> Iterator[_Given]:
    """One answer to a list of offers declines those above the one that it takes."""
    asked, command = step.before.state.question, step.entry.command
    if not (asked and command) or asked.kind == "dice":
        return
    key, after = str(command.args[ANSWER]), _last_rule(step.before)
    subjects = dict(enumerate(_subjects(asked)))
    if asked.kind != "offer":
        yield _Given(asked, subjects[0], key, frozenset(option.key for option in asked.options), after)
        return
    offered = [place_of(option.key) for option in asked.options[:-1]]
    last, key = (offered[-1][0], NO) if key == NO else place_of(key)
    for place in range(last + 1):
        keys = frozenset(own for at, own in offered if at == place)
        yield _Given(asked, subjects.get(place), key if place == last else NO, keys, None if place else after)


def _last_rule(position: Position) -> list[str]:
    return [roll.rule for roll in rolls_in(position.pending.events if position.pending else ())[-1:]]

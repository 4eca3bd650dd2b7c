"""Giving the answers that an action once got to the same questions when it is played again."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from deadlog.engine.amend.keeping import rolls_in
from deadlog.engine.core.gathering import place_of
from deadlog.engine.core.play import NO
from deadlog.engine.core.timeline import Position, Step
from deadlog.engine.game import ANSWER
from deadlog.events.records import Question


@frozen
class _Given:
    asked: Question
    key: str
    keys: frozenset[str]  # all that could have been given
    after: list[str] | None  # the rule of the roll before it, unless it stood further down a list of offers


class OldAnswers:
    """Those of one action that have not been given again yet."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self._given = [given for step in steps for given in _given_in(step)]

    def take(self, position: Position, question: Question) -> str | None:
        """The answer to those very words, or else that of the same person at the same point."""
        keys = {option.key for option in question.options}
        fitting = [
            (not same_words, at)
            for at, given in enumerate(self._given)
            if given.asked.kind == question.kind and (not keys or (given.key in keys and keys & given.keys))
            if (same_words := _among(question, given.asked))
            or (keys and (given.asked.who, given.after) == (question.who, _last_rule(position)))
        ]
        return self._given.pop(min(fitting)[1]).key if fitting else None


def _among(question: Question, asked: Question) -> bool:
    """A list of offers holds the words of each. A scene's question has none, and is known by its options."""
    if question.text:
        return question.text in asked.text
    return [option.label for option in question.options] == [option.label for option in asked.options]


def _given_in(step: Step) -> Iterator[_Given]:
    """One answer to a list of offers declines those above the one that it takes."""
    asked, command = step.before.state.question, step.entry.command
    if not (asked and command) or asked.kind == "dice":
        return
    key, after = str(command.args[ANSWER]), _last_rule(step.before)
    if asked.kind != "offer":
        yield _Given(asked, key, frozenset(option.key for option in asked.options), after)
        return
    offered = [place_of(option.key) for option in asked.options[:-1]]
    last, key = (offered[-1][0], NO) if key == NO else place_of(key)
    for place in range(last + 1):
        keys = frozenset(own for at, own in offered if at == place)
        yield _Given(asked, key if place == last else NO, keys, None if place else after)


def _last_rule(position: Position) -> list[str]:
    return [roll.rule for roll in rolls_in(position.pending.events if position.pending else ())[-1:]]

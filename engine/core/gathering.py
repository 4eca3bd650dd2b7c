"""Under `dice players`: one question for all of an attack's dice, and one for a run of offers.

Each is found by trying the rest of the command on a Play that is then thrown away.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby, takewhile

from attrs import evolve

from deadlog.engine.core.play import NEW_THROW, NO, Gathered, Paused, Play
from deadlog.engine.text.catalogue import line
from deadlog.engine.text.words import Words, together
from deadlog.events.campaign import QuestionAsked
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal
from deadlog.events.records import Die, Option, Question

MOST_DICE, MOST_OPTIONS = 12, 9


class Gatherer:
    def __init__(
        self, start: Callable[..., Play], run: Callable[[Play], None], answers: Sequence[Command]
    ) -> None:
        self._start, self._run, self._answers = start, run, answers
        self._known: dict[int, Gathered] = {}

    def __call__(self, before: int, question: Question) -> Gathered:
        if question.kind not in ("dice", "offer"):
            return Gathered(question)
        if before not in self._known:
            self._known[before] = (self._dice if question.kind == "dice" else self._offers)(before, question)
        return self._known[before]

    def _tried(self, before: int, guess: Callable[[Play, Die], int] | None = None) -> Play:
        play = self._start(
            self._answers[:before], assume_defaults=True, asking=True, gather=self, guess=guess
        )
        with suppress(Paused, Refusal):
            self._run(play)
        return play

    def _dice(self, before: int, question: Question) -> Gathered:
        """The longest course that the first roll could set off."""
        guesses = [_Guess(face) for face in (_good, _poor, _top)]
        plays = [self._tried(before, guess) for guess in guesses]
        dice = max((guess.dice for guess in guesses), key=lambda dice: len({die.purpose for die in dice}))
        if not dice:
            return Gathered(question)
        rolls = [(purpose, list(same)) for purpose, same in groupby(dice, lambda die: die.purpose)]
        who = plays[0][dice[0].who]
        named = [line("roll-of", purpose=purpose, dice=_spelled(same)) for purpose, same in rolls]
        text = line("dice-listed", who=who, rolls=together(named, ", "), dice=_spelled(dice))
        if len(rolls) == 1:
            text = line(
                "dice-wanted", what=line("dice-for", who=who, purpose=rolls[0][0]), dice=_spelled(dice)
            )
        return Gathered(evolve(question, text=text, dice=tuple(dice)))

    def _offers(self, before: int, question: Question) -> Gathered:
        """Those that would follow one another, were each declined."""
        events = self._tried(before).events
        start = [at for at, event in enumerate(events) if isinstance(event, QuestionAsked)][before]
        # What the players are offered must not hang on how a secret roll falls.
        alike = takewhile(lambda event: event.secret == events[start].secret, events[start:])
        asked = (event.question for event in alike if isinstance(event, QuestionAsked))
        offers = list(takewhile(lambda one: one.kind == "offer", asked))
        while offers[1:] and sum(len(offer.options) - 1 for offer in offers) >= MOST_OPTIONS:
            offers.pop()
        if len(offers) < 2:
            return Gathered(question)
        rows, replies = [], {NO: [NO] * len(offers)}
        options: list[Option] = []
        for passed, offer in enumerate(offers):
            first = len(options) + 1
            for option in offer.options[:-1]:
                key = f"{passed}:{option.key}" if passed else option.key
                options.append(evolve(option, key=key))
                replies[key] = [*[NO] * passed, option.key]
            numbers = str(first) if first == len(options) else f"{first}-{len(options)}"
            rows.append(line("offer-among", text=offer.text, numbers=numbers))
        text, last = together(rows, "\n"), question.options[-1]
        gathered = evolve(question, text=text, options=(*options, last))
        return Gathered(gathered, replies)


def offers_in(text: str) -> list[str]:
    """The words of each offer in a list that was made just now. Any other text is its own."""
    rows = text.values.values() if isinstance(text, Words) else ()
    among = (row for row in rows if isinstance(row, Words) and row.key == "offer-among")
    return [row.values["text"] for row in among] or [text]


def place_of(key: str) -> tuple[int, str]:
    """For an option in a list of offers: how many offers stand above its own, and its key there."""
    passed, colon, own = key.partition(":")
    return (int(passed), own) if colon and passed.isdecimal() else (0, key)


class _Guess:
    """Notes one player's dice up to the next attack. All but those of the first roll fall in the middle."""

    def __init__(self, first: Callable[[int], int]) -> None:
        self._first = first
        self._began = 0
        self.dice: list[Die] = []

    def __call__(self, play: Play, die: Die) -> int:
        self._began = self._began if self.dice else len(play.events)
        since = play.events[self._began :]
        if len(self.dice) >= MOST_DICE or any(isinstance(event, NEW_THROW) for event in since):
            raise Paused
        if not self.dice or die.who == self.dice[0].who:
            self.dice.append(die)
        # Only one die shows its top face, which may explode.
        first = not since and (self._first is not _top or len(self.dice) == 1)
        return self._first(die.sides) if first else (die.sides + 1) // 2


def _good(sides: int) -> int:
    """Percentile dice are rolled under."""
    return 10 if sides == 100 else max(1, sides - 1)


def _poor(sides: int) -> int:
    return 90 if sides == 100 else min(2, sides)


def _top(sides: int) -> int:
    return 10 if sides == 100 else sides


def _spelled(dice: Sequence[Die]) -> str:
    runs = ((len(list(same)), die.sides) for die, same in groupby(dice))
    return " ".join(f"{count if count > 1 else ''}d{sides}" for count, sides in runs)

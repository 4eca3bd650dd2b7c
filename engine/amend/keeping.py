"""Giving the dice that an action once rolled to the same rolls when it is played again."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import zip_longest

from attrs import evolve

from deadlog.engine.core.timeline import Position, Step
from deadlog.engine.game import Game
from deadlog.events.base import Event
from deadlog.events.entry import Command, Kept
from deadlog.events.errors import Refusal
from deadlog.events.records import Die
from deadlog.events.rolls import Rolled

_Likeness = Callable[[Rolled], Hashable]
_NEW = Kept()
_MOST_TRIES = 100

# What makes a roll the same roll, the best likeness first.
_SAME: tuple[_Likeness, ...] = (
    lambda roll: (roll.rule, roll.who, roll.purpose),
    lambda roll: (roll.rule, roll.who, roll.sides[0]),
)
# The corrected command may name another person or another deed, and the die on the table is still that die.
_ALIKE: tuple[_Likeness, ...] = (*_SAME, lambda roll: (roll.rule, roll.sides[0]), lambda roll: roll.sides[0])


def rolls_in(events: Iterable[Event]) -> list[Rolled]:
    return [event for event in events if isinstance(event, Rolled) and event.faces]


def thrown(step: Step) -> list[tuple[Die, Kept]]:
    """The dice that a player threw together for an attack, whether they were needed or not."""
    asked, command = step.before.state.question, step.entry.command
    if not (asked and command) or step.entry.aside or len(command.faces) > len(asked.dice):
        return []
    pairs = zip(asked.dice, command.faces, strict=False)
    return [(die, Kept(face, step.entry.seq, typed=True)) for die, face in pairs]


class OldDice:
    """The rolls of one action that have not been used again yet."""

    def __init__(self, steps: Sequence[Step], *, loosely: bool) -> None:
        self._rolls = [(step.entry.seq, roll) for step in steps for roll in rolls_in(step.entry.events)]
        self._likenesses = _ALIKE if loosely else _SAME
        self._spare = [die for step in steps for die in thrown(step)]
        for _, roll in self._rolls:
            for index in roll.typed:
                _take(self._spare, roll, roll.sides[index])

    def deal(self, game: Game, position: Position, command: Command) -> Command:
        """Which rolls it makes hangs on how the first ones fall, so it is tried until the two agree."""
        every = [_kept(seq, roll, index) for seq, roll in self._rolls for index in range(len(roll.faces))]
        for likenesses in (self._likenesses, _SAME[:1]):
            guess = list(every)
            for die in sorted(every, key=lambda die: not die.typed)[: len(command.faces)]:
                guess.remove(die)
            for _ in range(_MOST_TRIES):
                rolls = rolls_in(game.decide(position, evolve(command, kept=tuple(guess))))
                pairs, spare = self._paired(rolls, likenesses), list(self._spare)
                kept = [
                    die for at, roll in enumerate(rolls) for die in self._dice(roll, pairs.get(at), spare)
                ]
                if all(due == given for due, given in zip_longest(kept, guess[: len(kept)], fillvalue=_NEW)):
                    self._rolls = [old for at, old in enumerate(self._rolls) if at not in pairs.values()]
                    self._spare = spare
                    while kept and kept[-1] == _NEW:
                        kept.pop()
                    return evolve(command, kept=tuple(kept))
                guess = kept
        raise Refusal("Its old dice cannot be matched to its new rolls.")

    def _paired(self, rolls: Sequence[Rolled], likenesses: Sequence[_Likeness]) -> dict[int, int]:
        pairs: dict[int, int] = {}
        for likeness in likenesses:
            free: dict[Hashable, list[int]] = {}
            for at in sorted(set(range(len(self._rolls))) - set(pairs.values())):
                free.setdefault(likeness(self._rolls[at][1]), []).append(at)
            for at, roll in enumerate(rolls):
                if at not in pairs and (alike := free.get(likeness(roll))):
                    pairs[at] = alike.pop(0)
        return pairs

    def _dice(self, roll: Rolled, twin: int | None, spare: list[tuple[Die, Kept]]) -> list[Kept]:
        """One for each of its dice that was not typed just now. A die is kept only as a die of its size."""
        free: dict[int, list[Kept]] = {}
        if twin is not None:
            seq, old = self._rolls[twin]
            for index, sides in enumerate(old.sides):
                free.setdefault(sides, []).append(_kept(seq, old, index))
        dice = [free[sides].pop(0) if free.get(sides) else _take(spare, roll, sides) for sides in roll.sides]
        return [die for index, die in enumerate(dice) if index in roll.kept or index not in roll.typed]


def _take(spare: list[tuple[Die, Kept]], roll: Rolled, sides: int) -> Kept:
    wanted = Die(roll.who, roll.purpose, sides)
    return next((spare.pop(at)[1] for at, (die, _) in enumerate(spare) if die == wanted), _NEW)


def _kept(seq: int, roll: Rolled, index: int) -> Kept:
    return Kept(roll.faces[index], seq, index in roll.typed)

"""Fitting typed faces to the dice that a command throws."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from deadlog.engine.core.gathering import Gatherer
from deadlog.engine.core.play import Paused, Play
from deadlog.engine.core.tray import BadFace
from deadlog.engine.text.catalogue import line
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Rolled

# Makes a Play from the answers so far, and any of its keywords.
Start = Callable[..., Play]
Run = Callable[[Play], None]
_FEW_SIDES = 12  # a larger die is tried at its ends alone


class SpareFaces(Refusal):
    pass


def fitted(start: Start, run: Run, answers: Sequence[Command]) -> Play:
    """Played up to the end or the next question. A face that nothing could use is refused.

    Two faces are a pair of percentile dice only where they would not fit one by one.
    """
    try:
        return _fitted(start, run, answers)
    except (BadFace, SpareFaces):
        with suppress(Refusal):
            return _fitted(partial(start, pairs=True), run, answers)
        raise


def _finishes(run: Run, play: Play) -> bool:
    try:
        run(play)
    except Paused:
        return False
    return True


def _fitted(start: Start, run: Run, answers: Sequence[Command]) -> Play:
    play = start(answers)
    if play.state.setup.players_dice:
        start = partial(start, gather=Gatherer(start, run, answers))
        play = start(answers)
    ahead = play
    finished = _finishes(run, play)
    asked = play.state.question
    if not finished and (play.faces or (asked and asked.kind == "dice" and not answers)):
        # Whatever would be refused after the question is refused now, while that costs nothing.
        _finishes(run, ahead := start(answers, assume_defaults=True))
    if ahead.faces:
        unused = next(_uses(start, run, answers, ahead), None)
        if unused is None:
            spare = " ".join(map(str, ahead.faces))
            raise SpareFaces(f"That is more dice than the rules call for: {spare} would be left over.")
        if finished:
            faces = [line("face-for", face=face, purpose=roll.purpose) for face, roll in unused]
            with play.secretly(any(roll.secret for _, roll in unused)):
                play.say(line("faces-unused", faces=faces))
    return play


def _typed(play: Play) -> list[tuple[int, Rolled]]:
    rolls = (event for event in play.events if isinstance(event, Rolled))
    return [(roll.faces[index], roll) for roll in rolls for index in roll.typed if index not in roll.kept]


def _uses(
    start: Start, run: Run, answers: Sequence[Command], done: Play
) -> Iterator[list[tuple[int, Rolled]]]:
    """What the spare faces would have been, had one of the rolls before them fallen another way."""
    last = max((at for at, answer in enumerate(answers, 1) if answer.faces), default=0)
    typed, first = _typed(done), 0
    while first < len(typed):
        roll = typed[first][1]
        places, sides = range(first, first + len(roll.typed)), min(roll.sides)
        for face in range(sides, 0, -1) if sides <= _FEW_SIDES else (sides - 1, 2, sides, 1):
            other = start(answers[:last], assume_defaults=True, instead=dict.fromkeys(places, face))
            with suppress(Refusal):
                _finishes(run, other)
                taken = _typed(other)
                # One more face for the same roll is an explosion, and no other outcome.
                if not other.faces and taken[len(typed) :] and len(taken[first][1].typed) == len(places):
                    yield taken[-len(done.faces) :]
        first = places.stop

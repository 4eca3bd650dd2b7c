"""What holds under any revision of the rules: dice come from the seed or the keyboard, and sums add up.

Each function says what is wrong, as the end of a sentence about the entry, or gives nothing.
"""

from collections.abc import Iterator

from deadlog.engine.core.dice import is_percentile_pair, seeded_die
from deadlog.engine.core.timeline import Step
from deadlog.engine.rulebook.modifiers import total
from deadlog.events.base import Change, DiceEvent, Event
from deadlog.events.characters import PoolChange
from deadlog.events.rolls import Checked, Rolled


def _called(event: DiceEvent) -> str:
    return f'its roll "{event.purpose}"' if isinstance(event, Rolled) else "its roll"


def _indexes(indexes: tuple[int, ...], size: int) -> bool:
    return len(set(indexes)) == len(indexes) and all(0 <= index < size for index in indexes)


def forged_die(event: DiceEvent, seed: str) -> str:
    if len(event.sides) != len(event.faces) or not all(
        _indexes(marked, len(event.faces)) for marked in (event.typed, event.kept)
    ):
        return f"the dice and the faces of {_called(event)} do not pair up"
    counter, typed = event.counter, {*event.typed, *event.kept}
    for index, (sides, face) in enumerate(zip(event.sides, event.faces, strict=True)):
        if not 1 <= face <= sides:
            return f"{_called(event)} shows {face} on a d{sides}"
        if index not in typed:
            if face != (true := seeded_die(seed, event.stream, counter, sides)):
                return f"{_called(event)} shows {face} on a d{sides}, where the seed gives {true}"
            counter += 1
    return ""


def _readings(faces: list[int]) -> Iterator[int]:
    for face, following in zip(faces, [*faces[1:], -1], strict=False):
        yield face or 100  # 00 on a d100
        if is_percentile_pair(face, following):
            yield face + following


def untyped_face(step: Step) -> str:
    """Typed faces must be among those of the command and its answers, in order."""
    entry, pending = step.entry, None if step.entry.aside else step.before.pending
    if not any(isinstance(event, DiceEvent) and event.typed for event in entry.events):
        return ""
    commands = (pending.command, *pending.answers, entry.command) if pending else (entry.command,)
    given = _readings([face for command in commands if command for face in command.faces])
    # An attack's dice are thrown together, so a reroll may be typed after a die that is used later.
    among = set(given) if step.before.state.setup.players_dice else given
    for event in (*(pending.events if pending else ()), *entry.events):
        if isinstance(event, DiceEvent):
            for index, face in enumerate(event.faces):
                if index in event.typed and index not in event.kept and face not in among:
                    return f"{_called(event)} has a typed {face} that its command does not give"
    return ""


def wrong_sum(event: Rolled) -> str:
    if not _indexes(event.dropped, len(event.faces)):
        return f"{_called(event)} drops a die that it did not roll"
    added = total(event.modifiers)
    if isinstance(event, Checked) and event.under:
        if event.target != added:
            return f"{_called(event)} has a target of {event.target}, but its parts add up to {added}"
        added = 0
    if event.total != event.natural + added:
        return (
            f"{_called(event)} totals {event.total}, but its dice and modifiers make {event.natural + added}"
        )
    return ""


def unexplained(event: Event) -> str:
    """A result that the numbers recorded beside it cannot give."""
    if isinstance(event, Checked) and not event.note:
        met = event.total <= event.target if event.under else event.total >= event.target
        if event.outcome != ("success" if met else "failure"):
            needs = f"{event.target} or {'less' if event.under else 'more'}"
            return f"{_called(event)} is called a {event.outcome}, with {event.total} where it needs {needs}"
    if isinstance(event, Change) and event.parts:
        made = abs(total(event.parts))
        # A rule may give at least 1, a gain may meet a ceiling, and a pool may run dry.
        stopped_short = isinstance(event, PoolChange) and 1 < event.after < event.before
        if event.amount > max(made, 1) or (stopped_short and event.amount < made):
            return f"its {event.tag} event moves a number by {event.amount}, but its parts add up to {made}"
    return ""

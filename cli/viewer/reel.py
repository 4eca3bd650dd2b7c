"""A replay's frames and the place in them. Nothing here draws or reads a key."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence

from attrs import evolve

from deadlog.cli.render.narration import Line
from deadlog.cli.render.story.beats import Beat
from deadlog.cli.render.story.text import under_a_day
from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import Position
from deadlog.engine.text.names import fold_name
from deadlog.events.characters import Died, LeftPlay
from deadlog.events.classes import record
from deadlog.events.errors import Refusal
from deadlog.events.fights import FightBegan

_PLACE = re.compile(r"(d|day|s|session|#|e|entry|)\s*([0-9]{1,9})")


@record
class Frame:
    """One entry that has something to tell."""

    seq: int
    part: int
    session: int
    position: Position  # whose state is the one that this edition sees
    lines: Sequence[Line]
    opens: frozenset[str]  # "day", "fight" and "loss": the stops that begin here

    @property
    def view(self) -> State:
        return self.position.state


def _position(beat: Beat) -> Position:
    after = beat.step.after
    return Position(beat.view, after.seen if after.state is beat.view else beat.view, after.asides)


def frames_of(story: Iterable[tuple[Beat, list[Line]]], *, whole: bool) -> list[Frame]:
    """In a `whole` story, what goes untold still shows in the state beside the frame before it."""
    frames: list[Frame] = []
    fight_began = False
    for beat, told in story:
        fight_began = fight_began or any(isinstance(event, FightBegan) for event in beat.events)
        new_day = not frames or frames[-1].view.day != beat.day
        if lines := under_a_day(told):
            stops = {"day": new_day, "fight": fight_began, "loss": any(_is_loss(beat, one) for one in lines)}
            opens = frozenset(stop for stop, here in stops.items() if here)
            frames.append(Frame(beat.step.entry.seq, beat.part, beat.session, _position(beat), lines, opens))
        elif whole and frames and (not new_day or told):
            if new_day:
                dawn = frozenset({"day"})
                frames.append(Frame(beat.step.entry.seq, beat.part, beat.session, _position(beat), (), dawn))
            else:
                frames[-1] = evolve(frames[-1], position=_position(beat))
        fight_began = fight_began and not lines and beat.view.fight is not None
    return frames


def _is_loss(beat: Beat, line: Line) -> bool:
    return isinstance(line.event, Died | LeftPlay) and not beat.is_foe(line.event.who)


class Reel:
    """A move that cannot be made raises Refusal and leaves the place as it was."""

    def __init__(self, load: Callable[[bool], list[Frame]], *, gm: bool, detail: bool) -> None:
        self._load = load
        self.gm, self.detail = gm, detail
        self.frames = load(detail)
        self.index = 0

    @property
    def frame(self) -> Frame:
        return self.frames[self.index]

    @property
    def last(self) -> int:
        return len(self.frames) - 1

    def step(self, by: int) -> None:
        if not 0 <= self.index + by <= self.last:
            raise Refusal("This is the end of the story." if by > 0 else "This is the beginning.")
        self.index += by

    def to_stop(self, stop: str, by: int) -> None:
        indexes = range(self.index + by, len(self.frames) if by > 0 else -1, by)
        self._first(
            indexes, lambda frame: stop in frame.opens, f"No {'later' if by > 0 else 'earlier'} {stop}."
        )

    def search(self, words: str, by: int, *, here: bool = False) -> None:
        """It goes round past the end."""
        wanted, count = fold_name(words), len(self.frames)
        indexes = ((self.index + by * offset) % count for offset in range(not here, count + 1))
        self._first(
            indexes,
            lambda frame: any(wanted in fold_name(line.text) for line in frame.lines),
            f'"{words[:30]}" is nowhere in the story.',
        )

    def go_to(self, place: str) -> None:
        found = _PLACE.fullmatch(place.strip().casefold())
        unit, number = (found[1][:1] or "d", int(found[2])) if found else ("", 0)
        everywhere = range(len(self.frames))
        if unit == "d":
            self._first(
                everywhere, lambda frame: frame.view.day == number, f"Nothing is told of day {number}."
            )
        elif unit == "s":
            missing = f"Nothing is told of game session {number}."
            self._first(everywhere, lambda frame: frame.session == number, missing)
        elif unit and self.gm:
            self._first(
                everywhere, lambda frame: frame.seq >= number, f"The story ends before entry {number}."
            )
        else:
            raise Refusal(f"Give a day as 5, or a game session as s2{', or an entry as #41' * self.gm}.")

    def switch_detail(self) -> None:
        frames, here = self._load(not self.detail), (self.frame.seq, self.frame.part)
        if not frames:
            raise Refusal("Without the detail there is nothing to show.")
        self.frames, self.detail = frames, not self.detail
        self.index = max(0, bisect_right(frames, here, key=lambda frame: (frame.seq, frame.part)) - 1)

    def _first(self, indexes: Iterable[int], fits: Callable[[Frame], bool], otherwise: str) -> None:
        found = next((index for index in indexes if fits(self.frames[index])), None)
        if found is None:
            raise Refusal(otherwise)
        self.index = found

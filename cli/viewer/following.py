"""Following a log that somebody else is writing. It only reads, so it needs no lock."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from deadlog.cli.render.narration import Line, packed, styled, tell
from deadlog.cli.terminal.output import Styled
from deadlog.engine.core.timeline import Position, Step, Timeline, advance, rewind, walk
from deadlog.engine.rulesets import ruleset
from deadlog.events.classes import record
from deadlog.events.errors import DeadlogError
from deadlog.events.log import Bookmark, LogFile

PAUSE = 0.2  # seconds between looks
KEPT = 1000  # entries of the story
_LAST_LINE = 4096  # bytes at the end of what has been read, among which its seal must still be


@record
class Telling:
    step: Step

    @cached_property
    def lines(self) -> list[Line]:
        """What the players saw of it."""
        rules = ruleset(self.step.after.state.setup.rules)
        return packed(tell(self.step, rules, gm=False)) if self.step.public else []


def told(tellings: Iterable[Telling]) -> Iterator[Styled]:
    for line in (line for telling in tellings for line in telling.lines):
        yield from [""] * (line.kind == "heading")
        yield styled(line)


def _news(tellings: Iterable[Telling]) -> Iterator[Telling]:
    """Of what an amendment plays again, only the corrected action is news."""
    amendment = None
    for telling in tellings:
        entry = telling.step.entry
        again = amendment and entry.seq <= amendment.entry.seq + amendment.entry.brings
        if amendment and again and entry.command:
            corrected = amendment.public and entry.command.again in (0, amendment.entry.withdraws)
            yield from [telling] * bool(corrected and telling.step.public)
        elif telling.step.public:
            yield telling
        amendment = telling.step if entry.brings else amendment


class Follower:
    """An unreadable log raises at first. Later, `trouble` says so and the last good view stays."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble = ""
        self._timeline, self._tellings = Timeline(), deque[Telling](maxlen=KEPT)
        self._offset, self._stamp = 0, self._stat()
        self._read_all()

    @property
    def position(self) -> Position:
        return self._timeline.position

    def standing(self) -> list[Telling]:
        """The story as it now stands, less what was undone or amended."""
        found, floor = [], None
        for telling in reversed(self._tellings):
            entry = telling.step.entry
            if entry.aside or floor is None or entry.seq < floor:
                if entry.withdraws is None:
                    found.append(telling)
                else:
                    floor = entry.withdraws
        return found[::-1]

    def poll(self) -> list[Telling] | None:
        """What the players have been shown since the last look, or None when nothing has changed."""
        if (stamp := self._stat()) == self._stamp:
            return None
        self._stamp, self.trouble = stamp, ""
        known = {telling.step.entry.hash for telling in self._tellings}
        try:
            if not self._read_on():
                self._read_all()
        except DeadlogError:
            # The cause could quote a secret entry.
            self.trouble = "The log cannot be read just now. `deadlog audit` says why."
        return list(_news(telling for telling in self._tellings if telling.step.entry.hash not in known))

    def _stat(self) -> tuple[int, ...]:
        with suppress(OSError):
            found = self.path.stat()
            return found.st_size, found.st_mtime_ns, found.st_ino
        return ()

    def _read_all(self) -> None:
        file, timeline, tellings = LogFile(self.path), Timeline(), deque[Telling](maxlen=KEPT)
        for step in walk(file):
            timeline.record(step)
            tellings.append(Telling(step))
        self._timeline, self._tellings, self._offset = timeline, tellings, file.size - len(file.torn)

    def _read_on(self) -> bool:
        """False when the file is another one now, or an undo reaches back past the positions at hand."""
        file, timeline = LogFile(self.path), self._timeline
        start, self._offset = Bookmark(self._offset, timeline.entries, timeline.seal), 0
        try:
            with self.path.open("rb") as raw:
                begin = raw.seek(max(0, start.offset - _LAST_LINE))
                if timeline.seal.encode() not in raw.read(start.offset - begin):
                    return False
            for entry in list(file.entries(start)):
                if entry.withdraws is None:
                    step = advance(timeline.position, entry)
                elif entry.withdraws in timeline.starts:
                    step = rewind(timeline.position, entry, timeline.starts[entry.withdraws])
                else:
                    return False
                timeline.record(step)
                self._tellings.append(Telling(step))
        except (OSError, DeadlogError):
            return False
        self._offset = file.size - len(file.torn)
        return True

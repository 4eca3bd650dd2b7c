"""A disposable cache of where a long log stood a little before its end, so that resuming is quick.

It counts only while the bytes that it covers and the code are exactly as they were. Whatever is
wrong with one, the log is simply folded from its start. The audit never uses it.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from zlib import crc32

import orjson

from deadlog.engine.core.asides import Asides
from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import Choice, Position, Timeline, fold
from deadlog.engine.storage.caches import fetch, stow
from deadlog.engine.storage.revisions import revision
from deadlog.events.classes import record
from deadlog.events.codec import from_plain, to_plain
from deadlog.events.entry import Entry
from deadlog.events.log import START, Bookmark, LogFile

WORTH_KEEPING = 1000  # entries that a new snapshot would save folding
LONGEST_TAIL = 400  # entries left after one, so that undos are quick
_CHUNK = 1 << 20


@record
class _Snapshot:
    bookmark: Bookmark
    checksum: int  # of the log's bytes before the bookmark
    events: int
    state: State
    seen: State | None  # none while nothing has been secret
    asides: Asides
    choice: Choice | None


@record
class _Tail:
    file: LogFile
    start: Bookmark

    def entries(self) -> Iterator[Entry]:
        return self.file.entries(self.start)

    def undos(self) -> list[tuple[int, int]]:
        return self.file.undos(self.start)


class Snapshots:
    def __init__(self, file: LogFile, folder: Path) -> None:
        self._file = file
        self._path = folder / f"{sha256(bytes(file.path.resolve())).hexdigest()[:24]}.snapshot"
        self._last = START

    def fold(self) -> Timeline:
        """The same timeline as `fold(file)`, but for how many undos it has at hand."""
        snapshot = self._read()
        if snapshot is None:
            return fold(self._file)
        tail = _Tail(self._file, snapshot.bookmark)
        if any(first < tail.start.seq for first, _ in tail.undos()):
            return fold(self._file)
        timeline = Timeline()
        timeline.position = Position(
            snapshot.state, snapshot.seen or snapshot.state, snapshot.asides, None, snapshot.choice
        )
        timeline.entries, timeline.events, timeline.seal = (
            tail.start.seq,
            snapshot.events,
            tail.start.previous,
        )
        self._last = tail.start
        return fold(tail, timeline)

    def keep(self, timeline: Timeline) -> None:
        now = timeline.position
        points = [
            *timeline.recent,
            (now.pending.seq, now.pending.before) if now.pending else (timeline.entries, now),
        ]
        usable = [(seq, position) for seq, position in points if not position.pending]
        seq, position = next(
            (point for point in usable if timeline.entries - point[0] <= LONGEST_TAIL), usable[-1]
        )
        # Once there is one, it follows closely: a long tail is what makes resuming slow.
        if seq - self._last.seq < (1 if self._last.seq else WORTH_KEEPING):
            return
        with suppress(OSError, ValueError, LookupError):
            bookmark, later_events = self._find(seq, timeline)
            seen = None if position.seen is position.state else position.seen
            checksum, earlier_events = self._checksum(bookmark.offset), timeline.events - later_events
            snapshot = _Snapshot(
                bookmark,
                checksum,
                earlier_events,
                position.state,
                seen,
                position.asides,
                position.choice,
            )
            stow(self._path, revision(), to_plain(snapshot))
            self._last = bookmark

    def _read(self) -> _Snapshot | None:
        with suppress(OSError, ValueError):
            if self._path.exists() and (stored := fetch(self._path, revision())):
                snapshot = from_plain(stored, _Snapshot)
                offset = snapshot.bookmark.offset
                if offset <= self._file.size and self._checksum(offset) == snapshot.checksum:
                    return snapshot
        return None

    def _checksum(self, length: int) -> int:
        checksum = 0
        with self._file.path.open("rb", buffering=0) as file:
            while length and (chunk := file.read(min(_CHUNK, length))):
                checksum, length = crc32(chunk, checksum), length - len(chunk)
        return checksum

    def _find(self, seq: int, timeline: Timeline) -> tuple[Bookmark, int]:
        """Where entry `seq` starts, and how many events come from there on."""
        end = self._file.size - len(self._file.torn)
        lines: deque[tuple[int, bytes]] = deque(maxlen=timeline.entries - seq + 1)
        with self._file.path.open("rb") as file:
            offset = file.seek(self._last.offset)
            while offset < end and (line := file.readline()):
                offset += len(line)
                if not line.isspace():
                    lines.append((offset, line))
        (offset, line), *later = lines
        previous, entries = orjson.loads(line), [orjson.loads(line) for _, line in later]
        if previous["seq"] != seq - 1 or [previous, *entries][-1]["hash"] != timeline.seal or line[-1] != 10:
            raise ValueError("the file is not the one that was folded")
        return Bookmark(offset, seq, previous["hash"]), sum(len(entry["events"]) for entry in entries)

"""The last entries of a log that is open and already verified, without reading all of it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import orjson

from deadlog.events.codec import from_plain
from deadlog.events.entry import Entry
from deadlog.events.formats import upcast

_REACH = 1_000_000  # bytes


def last_entries(path: Path, first: int) -> list[Entry]:
    """From entry `first` on, as far back as the reach allows."""
    entries = []
    for entry in _read(filter(bytes.strip, _last_lines(path))):
        entries.append(entry)
        if entry.seq <= first:
            break
    return entries[::-1]


def entries_with(path: Path, tags: Iterable[str]) -> Iterator[Entry]:
    """Latest first and within the reach, the undos and those with an event of these types."""
    wanted = re.compile(f'"(?:withdraws|{"|".join(tags)})"'.encode())
    return _read(filter(wanted.search, _last_lines(path)))


def _last_lines(path: Path) -> list[bytes]:
    with path.open("rb") as file:
        file.seek(max(0, file.seek(0, 2) - _REACH))
        return file.read().removeprefix(b"\xef\xbb\xbf").split(b"\n")[::-1]


def _read(lines: Iterable[bytes]) -> Iterator[Entry]:
    for line in lines:
        try:
            yield from_plain(upcast(orjson.loads(line)), Entry)
        except ValueError:  # the reach began in the middle of this one
            return

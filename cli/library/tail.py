"""The last entries of a log that is open and already verified, without reading all of it."""

from pathlib import Path

import orjson

from deadlog.events.codec import from_plain
from deadlog.events.entry import Entry
from deadlog.events.formats import upcast

_REACH = 1_000_000  # bytes


def last_entries(path: Path, first: int) -> list[Entry]:
    """From entry `first` on, as far back as the reach allows."""
    with path.open("rb") as file:
        file.seek(max(0, file.seek(0, 2) - _REACH))
        lines = file.read().removeprefix(b"\xef\xbb\xbf").split(b"\n")
    entries = []
    for line in filter(bytes.strip, reversed(lines)):
        try:
            entry = from_plain(upcast(orjson.loads(line)), Entry)
        except ValueError:  # the reach began in the middle of this one
            break
        entries.append(entry)
        if entry.seq <= first:
            break
    return entries[::-1]

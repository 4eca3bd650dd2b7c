"""Reading a log. A reader never repairs, locks or writes, so it works while somebody plays."""

import codecs
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from stat import S_ISREG
from typing import Protocol

import orjson

from deadlog.events.classes import record
from deadlog.events.entry import Entry
from deadlog.events.errors import DamagedLog, LogError
from deadlog.events.frame import MAX_LINE, is_sealed, seal, unseal

_CHUNK = 1 << 18
_FORK = b'"type":"forked"'
_OPENING, _CLOSING = b'{"seq":', re.compile(rb'"hash":"[^"]*"}')


class Log(Protocol):
    def entries(self) -> Iterator[Entry]: ...

    def undos(self) -> list[tuple[int, int]]:
        """For each undo, the first entry that it withdraws and its own seq."""


class WritableLog(Log, Protocol):
    def append(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        """Store all of them or none, and give them back with their hashes."""

    def close(self) -> None: ...


@record
class Bookmark:
    """Where an entry starts, with the hash that it chains from."""

    offset: int = 0
    seq: int = 0
    previous: str = ""


START = Bookmark()
# Told how many bytes have been read, and how many there are.
Watcher = Callable[[int, int], None]


class LogFile:
    """The file as long as it was when opened."""

    def __init__(self, path: Path, watcher: Watcher | None = None) -> None:
        self.path = path
        self._watcher = watcher
        self.seal = ""  # these three are known once `entries` has run to its end
        self.torn = b""
        self.ends_in_newline = True
        try:
            if not S_ISREG(path.stat().st_mode):  # a log is read twice, and a pipe may never open
                raise LogError(f"{path} is a folder, a pipe or a device, so it is not a deadlog campaign.")
            with path.open("rb") as file:
                start = file.read(4096).removeprefix(codecs.BOM_UTF8).lstrip()
                self.size = file.seek(0, 2)
        except FileNotFoundError as error:
            raise LogError(f"There is no campaign at {path}. `deadlog list` shows the saved ones.") from error
        except OSError as error:
            raise LogError(f"Cannot read {path}: {error.strerror}.") from error
        if not start:
            raise LogError(f"{path} is empty, so it is not a deadlog campaign.")
        if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise LogError(f"{path} is saved as UTF-16. If it is a deadlog campaign, save it as UTF-8.")
        if not (start.startswith(b"{") and b'"seq"' in start[:80]):
            raise LogError(f"{path} is not a deadlog campaign: its first line is not an entry.")

    def lines(self, start: Bookmark = START, watcher: Watcher | None = None) -> Iterator[bytes]:
        """Each line that is not blank, with its line end if it has one."""
        try:
            with self.path.open("rb", buffering=_CHUNK) as file:
                marked = file.read(3) == codecs.BOM_UTF8
                done = told = file.seek(max(start.offset, 3 * marked))
                while done < self.size and (line := file.readline(min(self.size - done, MAX_LINE + 2))):
                    done += len(line)
                    if watcher and done - told > _CHUNK:
                        watcher(told := done, self.size)
                    if not line.isspace():
                        yield line
        except OSError as error:
            raise LogError(f"Cannot read {self.path}: {error.strerror}.") from error
        finally:
            if watcher:
                watcher(self.size, self.size)

    def entries(self, start: Bookmark = START) -> Iterator[Entry]:
        previous = start.previous
        held: list[Entry] = []  # an amendment, until the last entry that it brings has been read
        opening, before_it, ended = b"", "", True
        for seq, raw in enumerate(self.lines(start, self._watcher), start.seq):
            line = raw.strip()
            if raw[-1] != 10 and len(raw) > MAX_LINE:
                raise DamagedLog(seq, f"its line is longer than {MAX_LINE:,} bytes")
            try:
                entry = unseal(line, seq, previous)
            except DamagedLog:
                if not (torn := self._torn_from(raw, previous)):
                    yield from held
                    raise
                if seq == 0:
                    raise DamagedLog(0, "it is cut short, so the campaign never began") from None
                self.torn = torn
                break
            ended = raw[-1] == 10
            if held or entry.brings:
                if not held:
                    opening, before_it = raw, previous
                held.append(entry)
                if len(held) > held[0].brings or entry.command is None:  # a fork may be taken within one
                    yield from held
                    held = []
            else:
                yield entry
            previous = entry.hash
        if held:
            self.torn, previous, ended = self._rest_from(opening), before_it, True
        self.seal, self.ends_in_newline = previous, ended

    def _rest_from(self, raw: bytes) -> bytes:
        with self.path.open("rb") as file:
            _, found, rest = file.read(self.size).rpartition(raw)
        return found + rest

    def _torn_from(self, raw: bytes, previous: str) -> bytes:
        """The rest of the file, if this line is its last and stops short. An editor may have ended it."""
        if raw[-1] != 10:
            return b"" if is_sealed(raw.strip(), previous) else raw
        with self.path.open("rb") as file:
            start = file.seek(max(0, self.size - len(raw) - _CHUNK))
            _, found, rest = file.read(self.size - start).rpartition(raw)
        begun = raw.startswith(_OPENING[: len(raw.strip())]) and not _CLOSING.search(raw)
        return raw + rest if found and begun and not rest.strip() else b""

    def undos(self, start: Bookmark = START) -> list[tuple[int, int]]:
        found = []
        due = 0  # the last entry that an amendment brings, until it is met
        for seq, line in enumerate(self.lines(start), start.seq):
            if due and (seq >= due or _FORK in line) and (seq > due or _CLOSING.search(line)):
                due = 0
            if b'"withdraws"' in line:
                try:
                    first = (plain := orjson.loads(line))["withdraws"]
                except (orjson.JSONDecodeError, KeyError, TypeError):
                    continue  # `entries` says what is wrong with it
                if type(first) is int:
                    found.append((first, seq))
                    due = seq + brings if type(brings := plain.get("brings")) is int and brings > 0 else 0
        return found[:-1] if due else found


class MemoryLog:
    """A log that is never stored, for bots and for checking a sheet. Its entries have no hashes."""

    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        self._entries = list(entries)

    def entries(self) -> Iterator[Entry]:
        return iter(self._entries)

    def undos(self) -> list[tuple[int, int]]:
        return [(entry.withdraws, entry.seq) for entry in self._entries if entry.withdraws is not None]

    def append(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        self._entries.extend(entries)
        return entries

    def close(self) -> None:
        """There is nothing to release."""

    def to_bytes(self) -> bytes:
        return seal_all(self._entries, "")[1]


def seal_all(entries: Sequence[Entry], previous: str) -> tuple[list[Entry], bytes]:
    sealed, lines = [], []
    for entry in entries:
        linked, line = seal(entry, previous)
        previous = linked.hash
        sealed.append(linked)
        lines.append(line)
    return sealed, b"".join(lines)

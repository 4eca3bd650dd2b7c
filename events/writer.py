"""Appending to a log: one writer at a time, and on the disk before it is acknowledged."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from deadlog.events.entry import Entry
from deadlog.events.errors import LogError
from deadlog.events.log import LogFile, Watcher, seal_all

_TAIL = 4096  # bytes: the last hash, and any blank lines that an editor left after it
_BINARY = getattr(os, "O_BINARY", 0)


def _write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:  # os.write may take part of it without raising
        rest = rest[os.write(descriptor, rest) :]
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync stops at the drive's own cache
        import fcntl

        with suppress(OSError):  # a network drive has no such thing
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def write_new(path: Path, data: bytes) -> None:
    """Create a file durably. It never overwrites, and leaves nothing behind when it fails."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY, 0o666)
    except OSError as error:
        if os.path.lexists(path):
            raise LogError(
                f"{path} already exists. Resume it with `deadlog play`, or pick another name."
            ) from error
        reason = f"{error.filename} is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise LogError(f"Cannot create {path}: {reason}.") from error
    try:
        try:
            _write_all(descriptor, data)
        finally:
            os.close(descriptor)
    except BaseException as error:
        path.unlink(missing_ok=True)
        if isinstance(error, OSError):
            raise LogError(f"Cannot write {path}: {error.strerror}.") from error
        raise
    with suppress(OSError):  # Windows cannot open a folder, and needs no sync of one
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


class LogWriter:
    """Holds the campaign's lock. Its entries must be read to the end before anything is appended."""

    def __init__(self, path: Path, watcher: Watcher | None = None) -> None:
        self.path = path
        self.file = LogFile(path, watcher)
        real = path.resolve()
        self._lock = FileLock(real.with_name(f".{real.name}.lock"), timeout=0, thread_local=False)
        try:
            self._lock.acquire()
            self._descriptor: int | None = os.open(path, os.O_WRONLY | os.O_APPEND | _BINARY)
        except Timeout as error:
            raise LogError(f"{path} is being played in another window. Quit that game first.") from error
        except OSError as error:
            self._lock.release()
            raise LogError(
                f"Cannot write to {path}: {error.strerror}. Copy it elsewhere to play on."
            ) from error
        # Another writer may have appended between the first look and the lock.
        self.file.size = os.fstat(self._descriptor).st_size

    def entries(self) -> Iterator[Entry]:
        return self.file.entries()

    def undos(self) -> list[tuple[int, int]]:
        return self.file.undos()

    def set_torn_aside(self) -> Path | None:
        """Move a half-written last line to a side file, and say which."""
        file = self.file
        if not file.torn:
            return None
        names = (self.path.with_name(f"{self.path.name}.torn-{number}") for number in count(1))
        side = next(name for name in names if not name.exists())
        write_new(side, file.torn)
        try:
            os.ftruncate(self._open(), file.size - len(file.torn))
        except OSError as error:
            raise LogError(f"Cannot repair {self.path}: {error.strerror}.") from error
        file.size -= len(file.torn)
        file.torn = b""
        return side

    def append(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        file, descriptor = self.file, self._open()
        self.set_torn_aside()
        self._check_untouched(descriptor)
        sealed, data = seal_all(entries, file.seal)
        if not file.ends_in_newline:
            data = b"\n" + data
        try:
            _write_all(descriptor, data)
        except BaseException as error:
            with suppress(OSError):
                os.ftruncate(descriptor, file.size)
            if isinstance(error, OSError):
                raise LogError(
                    f"Cannot write to {self.path}: {error.strerror}. That action did not happen; "
                    "everything before it is safe."
                ) from error
            raise
        file.size += len(data)
        file.seal = sealed[-1].hash
        file.ends_in_newline = True
        return sealed

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
            self._lock.release()

    def _open(self) -> int:
        if self._descriptor is None:
            raise LogError(f"{self.path} has been closed.")
        return self._descriptor

    def _ends_in_its_seal(self) -> bool:
        with self.path.open("rb") as file:
            file.seek(max(0, self.file.size - _TAIL))
            return self.file.seal.encode() in file.read()

    def _check_untouched(self, descriptor: int) -> None:
        """An editor or a sync tool may replace the file, and what we append would then be lost."""
        held = os.fstat(descriptor)
        try:
            same = os.path.samestat(held, self.path.stat()) and self._ends_in_its_seal()
        except OSError:
            same = False
        if not same or held.st_size != self.file.size:
            raise LogError(
                f"{self.path} was moved or changed by another program. Nothing was written; "
                "quit and open it again."
            )

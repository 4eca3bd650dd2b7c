"""The rare failures of reading and writing a log."""

import errno
import os
from pathlib import Path

import pytest

from deadlog.events import log as reading
from deadlog.events.errors import DamagedLog, LogError
from deadlog.events.log import LogFile, seal_all
from deadlog.events.writer import LogWriter, write_new
from tests.events.test_log import entry, read, writer

WHOLE = seal_all([entry(0), entry(1)], "")[1]
FIRST = WHOLE.index(b"\n") + 1


@pytest.fixture
def path(tmp_path):
    (tmp_path / "g.jsonl").write_bytes(WHOLE)
    return tmp_path / "g.jsonl"


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


BROKEN = failing(OSError(errno.EIO, "Bad disk"))


@pytest.mark.parametrize(("chunk", "told"), [(FIRST - 1, [FIRST]), (FIRST, [len(WHOLE)]), (len(WHOLE), [])])
def test_a_watcher_hears_after_each_chunk_and_at_the_end(path, monkeypatch, chunk, told):
    monkeypatch.setattr(reading, "_CHUNK", chunk)
    heard = []
    list(LogFile(path, lambda *progress: heard.append(progress)).entries())
    assert heard == [(done, len(WHOLE)) for done in (*told, len(WHOLE))]


def test_a_reader_stops_where_the_file_ended_when_it_was_opened(path):
    path.write_bytes(WHOLE[:-9])
    file = LogFile(path)
    path.write_bytes(WHOLE)
    assert (len(list(file.entries())), file.torn) == (1, WHOLE[FIRST:-9])


@pytest.mark.parametrize(("tail", "torn"), [(b'{"se\n \n', True), (b"oops\n", False), (b'{"se\nx\n', False)])
def test_an_ended_line_is_torn_only_if_it_is_last_and_began_as_an_entry(path, tail, torn):
    path.write_bytes(WHOLE + tail)
    file = LogFile(path)
    if torn:
        assert (len(list(file.entries())), file.torn) == (2, tail)
    else:
        with pytest.raises(DamagedLog):
            list(file.entries())


def test_undos_pass_over_lines_that_only_look_like_one(path):
    lines = [
        b'{"withdraws":',
        b'["withdraws"]',
        b'{"a":"withdraws"}',
        b'{"withdraws":true}',
        b'{"withdraws":1}',
    ]
    path.write_bytes(WHOLE + b"\n".join(lines))
    assert LogFile(path).undos() == [(1, 6)]


def test_a_file_that_cannot_be_read_says_why(path, monkeypatch):
    file = LogFile(path)
    monkeypatch.setattr(Path, "open", BROKEN)
    for act in (file.undos, lambda: LogFile(path)):
        with pytest.raises(LogError, match=r"Cannot read .*: Bad disk"):
            act()


def test_a_new_log_makes_its_folders_and_is_synced_with_the_last(tmp_path, monkeypatch):
    synced, path = [], tmp_path / "a" / "b" / "g.jsonl"
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    write_new(path, WHOLE)
    assert synced == [path.stat().st_ino, *[path.parent.stat().st_ino] * (os.name != "nt")]
    assert not path.stat().st_mode & 0o111
    with pytest.raises(LogError, match=r"g\.jsonl is not a folder"):
        write_new(path / "h.jsonl", WHOLE)


@pytest.mark.parametrize(
    ("fail", "raised"), [(BROKEN, LogError), (failing(KeyboardInterrupt), KeyboardInterrupt)]
)
def test_a_write_that_is_stopped_leaves_nothing(path, monkeypatch, fail, raised):
    log = writer(path)
    monkeypatch.setattr(os, "fsync", fail)
    for act in (lambda: log.append([entry(2)]), lambda: write_new(path.with_name("new"), WHOLE)):
        with pytest.raises(raised):
            act()
    log.close()
    assert (path.read_bytes(), path.with_name("new").exists()) == (WHOLE, False)


def test_a_log_that_cannot_be_opened_for_writing_is_not_left_locked(path, monkeypatch):
    opened = os.open
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", lambda name, *rest: (BROKEN if name == path else opened)(name, *rest))
        with pytest.raises(LogError) as refusal:
            LogWriter(path)
    LogWriter(path).close()
    assert "Bad disk. Copy it elsewhere" in str(refusal.value)


def test_a_repair_that_fails_says_so_and_a_closed_log_takes_nothing(path, monkeypatch):
    path.write_bytes(WHOLE[:-9])
    log = writer(path)
    monkeypatch.setattr(os, "ftruncate", BROKEN)
    with pytest.raises(LogError, match="Cannot repair"):
        log.set_torn_aside()
    log.close()
    log.close()
    with pytest.raises(LogError, match="has been closed"):
        log.append([entry(1)])


@pytest.mark.parametrize("data", [WHOLE + b"\n", WHOLE[:-9] + b"x" * 9])
def test_a_log_changed_in_place_is_not_written_to(path, data):
    log = writer(path)
    path.write_bytes(data)
    with pytest.raises(LogError, match="changed by another program"):
        log.append([entry(2)])
    log.close()
    assert path.read_bytes() == data


def test_a_missing_line_end_is_added_once(path):
    path.write_bytes(WHOLE[:-1])
    log = writer(path)
    log.append([entry(2), entry(3)])
    log.append([entry(4)])
    log.close()
    assert (len(read(path)), path.read_bytes().count(b"\n")) == (5, 5)

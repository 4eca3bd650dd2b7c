import errno
import hashlib
import json
import os

import pytest

from deadlog.events import frame
from deadlog.events.campaign import Narrated
from deadlog.events.entry import Entry
from deadlog.events.errors import DamagedLog, LogError, NewerLog, Refusal
from deadlog.events.log import LogFile, seal_all
from deadlog.events.writer import LogWriter, write_new


def entry(seq, text="line\u2028with é"):
    return Entry(seq=seq, format=int(seq == 0), events=(Narrated(text=text),))


@pytest.fixture
def path(tmp_path):
    write_new(tmp_path / "g.jsonl", seal_all([entry(seq) for seq in range(4)], "")[1])
    return tmp_path / "g.jsonl"


def read(path):
    return list(LogFile(path).entries())


def writer(path):
    log = LogWriter(path)
    list(log.entries())
    return log


def rehashed(records):
    previous, lines = "", []
    for record in records:
        body = json.dumps({key: value for key, value in record.items() if key != "hash"})[:-1]
        previous = hashlib.sha256((previous + body).encode()).hexdigest()
        lines.append(f'{body},"hash":"{previous}"}}\n')
    return "".join(lines)


def test_anyone_can_verify_the_chain_from_its_description(path):
    previous = ""
    lines = path.read_bytes().split(b"\n")[:-1]
    for seq, line in enumerate(lines):
        previous = hashlib.sha256(previous.encode() + line[: line.rindex(b',"hash":')]).hexdigest()
        record = json.loads(line)
        assert (record["seq"], list(record)[-1], record["hash"]) == (seq, "hash", previous)
    assert lines[0].startswith(b'{"seq":0,"format":1,')


@pytest.mark.parametrize(
    "save",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\n" + data.replace(b"\n", b"\n \r\n"),
        lambda data: data.rstrip(),
    ],
)
def test_what_an_editor_adds_changes_nothing_and_play_goes_on(path, save):
    before = read(path)
    path.write_bytes(save(path.read_bytes()))
    log = writer(path)
    added = log.append([entry(4)])
    log.close()
    assert read(path) == [*before, *added]


def test_a_cut_at_any_byte_of_the_last_line_loses_only_that_line(path):
    whole, entries = path.read_bytes(), read(path)
    start = whole.rindex(b"\n", 0, -1) + 1
    for cut in range(start + 1, len(whole) - 1):
        path.write_bytes(whole[:cut])
        assert read(path) == entries[:3]
        assert path.read_bytes() == whole[:cut]


def test_torn_bytes_are_kept_beside_the_log_and_never_overwritten(path):
    whole = path.read_bytes()
    for number, torn in enumerate((b'{"seq":4,"eve', b"\0\0\0\0"), 1):
        path.write_bytes(whole + torn)
        log = writer(path)
        side = log.set_torn_aside()
        log.close()
        assert (side.name, side.read_bytes(), path.read_bytes()) == (f"g.jsonl.torn-{number}", torn, whole)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda lines: [*lines[:2], lines[2].replace(b"line", b"lime"), lines[3]], "hash does not match"),
        (lambda lines: [*lines[:2], lines[3]], "lost or moved"),
        (lambda lines: [*lines[:2], lines[1], *lines[2:]], "lost or moved"),
        (lambda lines: [*lines[:2], lines[2][:30] + b"\n", lines[3]], "not valid JSON"),
        (lambda lines: [*lines[:2], b"[" * 5000 + b"\n", lines[3]], "not valid JSON"),
        (lambda lines: [*lines[:2], b"7\n", lines[3]], "not a JSON object"),
    ],
)
def test_damage_in_the_middle_is_never_skipped(path, damage, reason):
    path.write_bytes(b"".join(damage(path.read_bytes().splitlines(keepends=True))))
    with pytest.raises(DamagedLog, match=reason) as raised:
        read(path)
    assert raised.value.seq == 2


@pytest.mark.parametrize(
    ("seq", "change"), [(0, {"format": 3}), (2, {"events": [{"type": "teleported"}]}), (1, {"mood": "grim"})]
)
def test_a_newer_log_says_upgrade(path, seq, change):
    records = [json.loads(line) for line in path.read_bytes().splitlines()]
    records[seq] |= change
    path.write_text(rehashed(records), encoding="utf-8")
    with pytest.raises(NewerLog, match="Upgrade"):
        read(path)


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "empty"),
        (b"Dear diary\n", "not a deadlog"),
        (b'{"a":1}\n', "not a deadlog"),
        ('{"seq":0}'.encode("utf-16"), "UTF-16"),
    ],
)
def test_a_file_that_is_not_a_log_says_so(path, data, says):
    path.write_bytes(data)
    with pytest.raises(LogError, match=says):
        LogFile(path)


def test_a_line_past_the_limit_is_refused_both_ways(path, monkeypatch):
    path.write_bytes(path.read_bytes() + b"x" * 3000 + b"\n")
    monkeypatch.setattr(frame, "MAX_LINE", 1000)
    monkeypatch.setattr("deadlog.events.log.MAX_LINE", 1000)
    with pytest.raises(DamagedLog, match="longer than"):
        read(path)
    with pytest.raises(Refusal, match="too much"):
        frame.seal(entry(4, "x" * 1000), "")


def test_a_second_writer_is_refused_while_readers_work(path, tmp_path):
    first = writer(path)
    link = path
    if os.name != "nt":  # where a link needs a privilege
        (link := tmp_path / "link.jsonl").symlink_to(path)
    for name in (path, link):
        with pytest.raises(LogError, match="another window"):
            LogWriter(name)
    first.append([entry(4)])
    assert len(read(path)) == 5
    first.close()
    LogWriter(path).close()


def test_a_short_write_is_finished(path, monkeypatch):
    log, write = writer(path), os.write
    monkeypatch.setattr(os, "write", lambda descriptor, data: write(descriptor, data[:7]))
    log.append([entry(4), entry(5)])
    assert len(read(path)) == 6


@pytest.mark.parametrize("failing", ["write", "fsync"])
def test_a_full_disk_leaves_the_log_as_it_was_and_play_can_go_on(path, monkeypatch, failing):
    log, before, write = writer(path), path.read_bytes(), os.write

    def full(descriptor, data=b""):
        write(descriptor, data[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, failing, full)
        with pytest.raises(LogError, match="No space left"):
            log.append([entry(4)])
    assert path.read_bytes() == before
    log.append([entry(4)])
    assert len(read(path)) == 5


@pytest.mark.skipif(os.name == "nt", reason="Windows itself refuses to replace an open file")
def test_a_log_replaced_during_play_is_not_written_to(path, tmp_path):
    log = writer(path)
    (tmp_path / "copy").write_bytes(path.read_bytes())
    (tmp_path / "copy").replace(path)
    with pytest.raises(LogError, match="another program"):
        log.append([entry(4)])


def test_a_new_log_never_overwrites(path):
    before = path.read_bytes()
    with pytest.raises(LogError, match="already exists"):
        write_new(path, b"{}")
    assert path.read_bytes() == before

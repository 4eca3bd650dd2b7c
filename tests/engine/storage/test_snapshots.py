import pytest

from deadlog.cli.repl.parsing import parse_command
from deadlog.engine.core.timeline import fold
from deadlog.engine.storage import snapshots
from deadlog.events import log as log_module
from deadlog.events.errors import DamagedLog
from deadlog.events.log import LogFile
from deadlog.scenarios.games import reopen
from tests.benchmarks.long_log import write_long_log


@pytest.fixture(scope="module")
def long_log(tmp_path_factory):
    path = tmp_path_factory.mktemp("long") / "g.jsonl"
    return write_long_log(path, 1500, rules="unisystem", undo_every=20).read_bytes()


@pytest.fixture
def path(long_log, tmp_path, monkeypatch):
    monkeypatch.setattr(snapshots, "WORTH_KEEPING", 10)
    monkeypatch.setattr(snapshots, "LONGEST_TAIL", 20)
    (tmp_path / "g.jsonl").write_bytes(long_log)
    play(tmp_path / "g.jsonl", "secret spawn zombie", "secret note a cellar")
    return tmp_path / "g.jsonl"


def play(path, *lines, cached=True):
    campaign = reopen(path, path.parent / "cache" if cached else None)
    for line in lines:
        campaign.undo() if line == "undo" else campaign.submit(
            parse_command(line, campaign.game, campaign.state)
        )
    campaign.close()
    return campaign.timeline


def summary(timeline):
    return timeline.position, timeline.entries, timeline.events, timeline.seal


def entries_read(path, monkeypatch):
    read, unseal = [], log_module.unseal
    with monkeypatch.context() as patch:
        patch.setattr(log_module, "unseal", lambda *line: read.append(line) or unseal(*line))
        timeline = play(path)
    assert summary(timeline) == summary(fold(LogFile(path)))
    return len(read)


def test_resuming_reads_only_the_tail_and_gives_the_same_campaign(path, monkeypatch):
    assert entries_read(path, monkeypatch) <= 20
    play(path, *["spawn zombie"] * 30)
    assert entries_read(path, monkeypatch) <= 20


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:-9], lambda data: data.replace(b'"day":', b'"day":1'), lambda _: b""]
)
def test_a_damaged_snapshot_changes_nothing(path, monkeypatch, spoil):
    (snapshot,) = (path.parent / "cache").iterdir()
    snapshot.write_bytes(spoil(snapshot.read_bytes()))
    assert entries_read(path, monkeypatch) > 100


def test_other_reducers_do_not_trust_it(path, monkeypatch):
    monkeypatch.setattr(snapshots, "revision", lambda: "another")
    assert entries_read(path, monkeypatch) > 100


def test_it_hides_no_damage_in_the_bytes_that_it_covers(path):
    path.write_bytes(path.read_bytes().replace(b"fence", b"fense", 1))
    with pytest.raises(DamagedLog):
        play(path)


def test_an_undo_may_go_back_past_it(path, monkeypatch):
    play(path, *["undo"] * 60, cached=False)
    assert entries_read(path, monkeypatch) > 100
    assert summary(play(path, *["undo"] * 30)) == summary(fold(LogFile(path)))


def test_a_cache_that_cannot_be_written_is_done_without(path):
    (path.parent / "file").write_text("in the way")
    campaign = reopen(path, path.parent / "file" / "cache")
    campaign.close()
    assert summary(campaign.timeline) == summary(fold(LogFile(path)))

"""What other programs, and the system, do to a game."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from deadlog.cli import api
from deadlog.cli.library import saved
from deadlog.engine.storage.revisions import fingerprint
from deadlog.events.errors import DamagedLog, LogError, Refusal
from deadlog.scenarios.script import library
from tests.cli.prompt import Prompt
from tests.cli.shell import deadlog

LINUX = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
COMMAND = [sys.executable, "-m", "deadlog"]


def test_a_sibling_of_the_same_length_copied_over_it_stops_all_writing(tmp_path):
    with api.create(tmp_path / "b.jsonl", gm=True, seed="1") as sibling:
        sibling.send("note bbb")
    with api.create(tmp_path / "a.jsonl", gm=True, seed="1") as game:
        game.send("note aaa")
        assert game.path.stat().st_size == game.path.write_bytes(other := sibling.path.read_bytes())
        with pytest.raises(LogError, match="changed by another program"):
            game.send("note more")
    assert game.path.read_bytes() == other


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\n\n"])
@pytest.mark.parametrize("kept", [3, 60, -20, -2])
def test_a_torn_line_that_an_editor_ended_is_set_aside(tmp_path, ending, kept):
    deadlog("new", log := tmp_path / "g.jsonl", "--gm", script="note one\nnote two\n")
    *whole, last = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(b"".join(whole) + last[:kept] + ending)
    assert "torn" in deadlog("play", log, script="note three\n").err
    assert (api.audit(log)["ok"], api.state(log)["entries"]) == (True, 3)
    assert (tmp_path / "g.jsonl.torn-1").read_bytes() == last[:kept] + ending


def test_a_last_line_that_is_whole_and_changed_is_still_damage(tmp_path):
    deadlog("new", log := tmp_path / "g.jsonl", "--gm", script="note one\n")
    log.write_bytes(log.read_bytes().replace(b"one", b"won"))
    with pytest.raises(DamagedLog):
        api.state(log)


@LINUX
@pytest.mark.parametrize(("victim", "message"), [("parent", "Stopped"), ("worker", "was killed")])
def test_a_simulation_that_is_killed_stops_with_a_message(victim, message):
    arguments = ["simulate", "endless", "--games", "9999", "--jobs", "2"]
    with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE, text=True) as parent:
        children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children")
        while len(workers := children.read_text().split()) < 2 and parent.poll() is None:
            time.sleep(0.05)
        time.sleep(0.2)
        os.kill(*((parent.pid, signal.SIGTERM) if victim == "parent" else (int(workers[-1]), signal.SIGKILL)))
        assert message in parent.communicate(timeout=60)[1]
    assert parent.returncode == 2


def test_the_litter_of_editors_and_of_macos_is_ignored(tmp_path, monkeypatch):
    (tmp_path / "dice.py").write_text("x = 1")
    clean = fingerprint([tmp_path])
    (tmp_path / "._endless.toml").write_bytes(b"\0\5\x16\7\xff")
    (tmp_path / ".#dice.py").write_text("me@host")
    monkeypatch.setattr(library, "_CONTENT", tmp_path)
    assert (fingerprint([tmp_path]), library.shipped()) == (clean, [])


def test_the_list_reads_a_campaign_again_only_when_it_has_changed(monkeypatch):
    for name in "AB":
        deadlog("new", name, "--gm", script="random Kit\n")
    first = deadlog("list").out
    deadlog("play", "B", script="sleep\n")
    read, opened = saved._read, []
    monkeypatch.setattr(saved, "_read", lambda path: opened.append(path.stem) or read(path))
    assert ("day 2" in first, "day 2" in deadlog("list").out, opened) == (False, True, ["B"])


def test_a_shell_can_ask_for_completions():
    asked = {"_DEADLOG_COMPLETE": "bash_complete", "COMP_WORDS": "deadlog au", "COMP_CWORD": "1"}
    done = subprocess.run(COMMAND, env=os.environ | asked, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["plain,audit"]


def test_no_dice_are_asked_for_a_line_that_will_be_refused():
    prompt = Prompt("random Kit", "dice typed")
    with pytest.raises(Refusal, match="Give what"):
        prompt.type("give kit 1d4")
    assert prompt.state.question is None

"""Logs that a release wrote. They are never made again, and neither is the state beside each."""

import json
import shutil
from pathlib import Path

import pytest

from deadlog.engine.core.play import Play
from deadlog.engine.core.timeline import fold
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.codec import to_plain
from deadlog.events.log import LogFile
from tests.cli.shell import deadlog

LOGS = sorted(Path(__file__).parent.glob("format-*/*.jsonl"))
PAUSED = [log for log in LOGS if "paused" in log.stem]


def expected(log):
    return json.loads(log.with_suffix(".json").read_bytes())


def holds_all_of(now, then):
    """A later release may add keys, but must keep each that there was."""
    if isinstance(then, dict):
        return all(key in now and holds_all_of(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds_all_of, now, then))
    return now == then


def folded(log):
    state = json.loads(json.dumps(to_plain(fold(LogFile(log)).position.state)))
    state["setup"].pop("script", None)
    return state


def test_each_rulebook_has_a_finished_log_and_a_paused_one():
    books = ("zombocalypse", "d6", "undead-survival", "unisystem", "zombieworld")
    assert {f"{rules}-{how}" for rules in books for how in ("finished", "paused")} <= {
        log.stem for log in LOGS
    }


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_it_opens_whole_and_passes_its_audit(log):
    then = expected(log)
    assert holds_all_of(deadlog("state", log, "--gm", "--json").json, then["shown"])
    assert holds_all_of(folded(log), then["state"])
    verdict = deadlog("audit", log, "--json", "--seal", then["shown"]["seal"]).json
    assert (verdict["unconfirmed"], verdict["faults"]) == (0, [])


@pytest.mark.parametrize("log", PAUSED, ids=lambda log: log.stem)
def test_play_goes_on_from_its_question(log, tmp_path):
    assert expected(log)["shown"]["question"]
    copy = shutil.copy(log, tmp_path)
    assert deadlog("play", copy, script="\n" * 8 + "undo\n").status == 0
    data = Path(copy).read_bytes()
    assert data.startswith(log.read_bytes())
    assert deadlog("state", copy, "--json").json["entries"] > expected(log)["shown"]["entries"]
    assert deadlog("audit", copy, "--json").json["faults"] == []


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_changing_every_rule_changes_no_past_game(log, monkeypatch):
    def changed(*_, **__):
        raise AssertionError("opening a log ran a rule")

    then = expected(log)
    for rules in RULESET_IDS:
        monkeypatch.delattr(f"deadlog.engine.rulesets.{rules.replace('-', '_')}.ruleset.RULESET")
    monkeypatch.setattr(Play, "__init__", changed)
    assert holds_all_of(folded(log), then["state"])

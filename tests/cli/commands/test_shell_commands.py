"""The shell commands, as scripts rely on them."""

import io
import os
import re
import subprocess
import sys
import tomllib
from collections import Counter

import pytest

from deadlog.cli import main
from deadlog.engine.rulesets import RULESET_IDS
from tests.cli.shell import SAMPLES, deadlog, events_in

THEO = SAMPLES / "theo.toml"


def table(script, log="g"):
    return deadlog(
        "new", log, "--gm", "--rules", "unisystem", "--seed", "1", script=f'add "{THEO}"\n{script}'
    )


def life(*flags):
    return deadlog("state", "g", "--json", *flags).json["survivors"][0]["pools"]["life"]["now"]


def test_state_has_the_promised_shape_and_counts_the_whole_log(home):
    played = table("secret note the cellar\nstock food 6\n")
    state = deadlog("state", "g", "--json").json
    assert (state["rules"], state["day"], state["stores"]) == ("unisystem", 1, {"food": 6})
    assert (state["question"], state["ending"], state["scenario"]) == (None, None, None)
    assert (state["entries"], state["events"]) == (4, len(events_in(home / "g.jsonl")))
    assert f"Seal: {state['seal']}" in played.out
    assert state["survivors"] == [deadlog("sheet", THEO, "--json").json]
    assert set(state["survivors"][0]) == {"name", "alive", "pools", "scores", "conditions"}


def test_state_at_a_moment_and_in_each_view(home):
    table("hurt theo 3\nwait 1d\nsecret hurt theo 5\n")
    written = (home / "g.jsonl").read_bytes()
    whole = life("--at", 1)
    assert (life("--day", 2), life(), life("--gm")) == (whole - 3, whole - 3, whole - 8)
    assert deadlog("state", "g", "--day", 9).status == deadlog("state", "g", "--at", 99).status == 2
    assert (home / "g.jsonl").read_bytes() == written


def test_a_script_stops_at_its_first_refused_line(home):
    played = table("# Theo trips\n\nhurt teho 3\nhurt theo 3\n")
    assert played.status == 1
    assert played.err == 'Line 4: There is no character called "teho". Did you mean Theo?\n'
    assert len((home / "g.jsonl").read_bytes().splitlines()) == 2


def test_new_never_overwrites_and_a_bad_flag_leaves_no_file(home):
    table("")
    written = (home / "g.jsonl").read_bytes()
    assert table("").status == 2
    for flags in (["--rules", "gurps"], ["--with", "jetpacks"], ["--scenario", "nowhere"], ["--party", THEO]):
        refused = deadlog("new", "other", "--gm", *flags)
        assert (refused.status, bool(refused.err), refused.out) == (2, True, "")
    assert [path.read_bytes() for path in home.glob("*.jsonl")] == [written]


def test_the_recap_tells_what_stands_and_not_what_was_withdrawn():
    table("hurt theo 3\nmark theo soaked\nundo\nnote the roof leaks\nmark theo muddy\n")
    recap = deadlog("play", "G").out
    assert "Note: the roof leaks\n  Theo: muddy" in recap and "soaked" not in recap


def test_a_torn_line_is_left_alone_by_state_and_set_aside_by_play(home):
    table("")
    log = home / "g.jsonl"
    whole = log.read_bytes()
    log.write_bytes(whole + b'{"seq":2,"at')
    assert "torn" in deadlog("state", "g").err and log.read_bytes() != whole
    assert "g.jsonl.torn-1" in deadlog("play", "g").err
    assert (log.read_bytes(), (home / "g.jsonl.torn-1").read_bytes()) == (whole, b'{"seq":2,"at')


def test_damage_names_the_entry_and_a_rescue_that_works_and_hides_no_other_campaign(home):
    table("hurt theo 3\nnote fine\n")
    table("", log="sound")
    log = home / "g.jsonl"
    log.write_bytes(log.read_bytes().replace(b"hurt theo 3", b"hurt theo 1"))
    refused = deadlog("play", "g")
    assert refused.status == 2 and "Entry 2 is damaged" in refused.err
    assert deadlog(*refused.err.splitlines()[-1].split()[1:]).status == 0
    listed = {row["name"]: row for row in deadlog("list", "--json").json}
    assert listed["g"]["error"] and listed["sound"]["day"] == listed["rescued"]["day"] == 1
    assert "cannot be read" in deadlog("list").out


def test_a_sheets_faults_are_status_1_and_a_missing_file_2(tmp_path):
    bad = tmp_path / "bad.toml"
    bad.write_text(THEO.read_text().replace("[skills]", "[skills]\njuggling = 2\nflying = 1"))
    checked = deadlog("sheet", bad)
    assert checked.status == 1 and "juggling" in checked.err and "flying" in checked.err
    assert deadlog("sheet", tmp_path / "none.toml").status == 2


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_a_created_sheet_reads_back_as_it_was_shown_and_is_never_overwritten(rules, tmp_path):
    file = tmp_path / "kit.toml"
    made = deadlog("create", "--rules", rules, "--random", "--name", "Kit", "--seed", "1", "-o", file)
    shown = made.out[: made.out.index("Saved as")]
    assert Counter(re.findall(r"\w+", shown)) <= Counter(re.findall(r"\w+", deadlog("sheet", file).out))
    written = file.read_bytes()
    assert deadlog("create", "--rules", rules, "--random", "-o", file).status == 2
    assert file.read_bytes() == written


def test_the_builder_writes_a_sheet_only_when_it_is_finished(tmp_path):
    file = tmp_path / "bo.toml"
    assert deadlog("create", "--rules", "zombieworld", "-o", file, script="Bo O'Hara\nsway\n").status == 2
    assert not file.exists()
    deadlog("create", "--rules", "zombieworld", "-o", file, script="Bo O'Hara\nsway\n" + "\n" * 20)
    assert tomllib.loads(file.read_text())["name"] == "Bo O'Hara"
    assert deadlog("sheet", file, "--json").json["scores"]["sway"] == 2


def test_save_writes_a_sheet_once(tmp_path):
    played = table(f'save theo "{tmp_path}/out.toml"\n' * 2)
    assert played.status == 1 and "already exists" in played.err
    assert deadlog("sheet", tmp_path / "out.toml", "--json").json == deadlog("sheet", THEO, "--json").json


def test_rules_lists_every_book_once_and_searches():
    rules = deadlog("rules", "--json").json
    assert {frozenset(rule) for rule in rules} == {frozenset({"id", "text", "source", "handling"})}
    assert {"zomb", "d6", "undead", "uni", "zw"} <= {rule["id"].split(".")[0] for rule in rules}
    assert len({rule["id"] for rule in rules}) == len(rules)
    assert deadlog("rules", "hard", "to", "kill").out.startswith("zomb.perk.hard-to-kill")
    assert "Did you mean infection" in deadlog("rules", "infecton").err


def test_the_menu_starts_a_table_and_then_offers_to_continue_it(home):
    assert deadlog(script="2\n4\nrandom Kit\n").status == 0
    assert (
        "Continue table (A table, unisystem, day 1, 1 alive) [Enter]" in deadlog(script="\nhurt kit 1\n").out
    )
    assert events_in(home / "table.jsonl")[-1]["type"] == "damage_taken"
    assert (deadlog().status, deadlog(script="9\n").status) == (0, 1)


def test_every_command_has_help_and_a_slip_gets_a_suggestion():
    assert all(f"  {name} " in deadlog("--help").out for name in main.COMMANDS)
    assert "Did you mean play" in deadlog("paly").err
    table("")
    assert "Did you mean g?" in deadlog("play", "gg").err


def test_a_fault_of_our_own_is_not_a_traceback(monkeypatch):
    monkeypatch.delenv("DEADLOG_DEBUG", raising=False)
    monkeypatch.setattr("deadlog.cli.paths.saved_logs", lambda: 1 / 0)
    failed = deadlog("list")
    assert failed.status == 2 and "fault of its own" in failed.err


def process(*arguments, **more):
    command = [sys.executable, "-c", "from deadlog.cli.main import main; main()", *arguments]
    return subprocess.run(command, stderr=subprocess.PIPE, check=False, **more)


def test_a_closed_pipe_and_a_narrow_encoding_are_survived():
    table("random 李雷\n")
    narrow = process("state", "g", stdout=subprocess.PIPE, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert narrow.returncode == 0 and ("李雷" if os.name == "nt" else "??").encode() in narrow.stdout
    reading, writing = os.pipe()
    os.close(reading)
    closed = process("list", stdout=writing)
    os.close(writing)
    assert closed.returncode == 2 and len(closed.stderr.splitlines()) == 1


class Enter(io.RawIOBase):
    """`yes ''`."""

    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[:1] = b"\n"
        return 1


def test_enter_alone_plays_to_an_ending_and_a_seed_plays_the_same_again_whatever_it_bequeathed(home):
    for log in ("one", "two"):
        played = deadlog("new", log, "--rules", "d6", "--seed", "7", script=io.BufferedReader(Enter()))
        assert (played.status, played.err, "\x1b" in played.out) == (0, "", False)
    assert deadlog("state", "one", "--json").json["ending"]["reason"] in played.out
    assert list(home.glob("library/d6/*.json"))
    assert events_in(home / "one.jsonl") == events_in(home / "two.jsonl")


def test_the_menu_starts_the_usual_game_on_enter_and_state_shows_its_open_menu():
    assert deadlog(script="\n\n\n\nquit\n").status == 0
    state = deadlog("state", "fourteen-days", "--json").json
    assert (state["scenario"], state["rules"]) == ("fourteen-days", "zombocalypse")
    assert f"1 {state['question']['options'][0]}" in deadlog("play", "fourteen-days").out

"""The GM's report says what happened, and all of it."""

import csv
import io
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from deadlog.cli.exports import export
from deadlog.engine.history.ledger import LOADED
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.errors import Refusal
from deadlog.scenarios.script import library
from tests.cli.prompt import Prompt
from tests.cli.shell import deadlog
from tests.engine.history.logs import audited, rows_of
from tests.lines import made_up_line
from tests.released.test_mid_play import LOGS

SHOOTING = ("random Kit", "option few-offers on", "give kit pistol", "spawn average")
MISS = "attack kit z1 with pistol @ 1"


def held(state, rules, owner, key):
    if not owner:
        return state.complications if key == "complications" else state.stores[key]
    who = next((who for who in state.characters.values() if who.name == owner), None)
    if who is None:
        return None
    if key == LOADED:
        return sum(item.stats.get(rules.equipment.loaded, 0) for item in who.items.values())
    return who.pools[key].now if key in who.pools else who.scores.get(key, 0)


@pytest.mark.parametrize("scenario", [None, "fourteen-days"])
@pytest.mark.parametrize("rules", RULESET_IDS)
def test_every_ledger_closes_on_the_states_own_figure(rules, scenario, seed="ledgers"):
    lines = (
        "random Ann",
        "random Bo",
        "give ann called handgun",
        "stock ammo 9",
        "spawn zombie 3",
        "fight",
        "auto",
    )
    prompt, random = Prompt(*lines * (not scenario), rules=rules, seed=seed, scenario=scenario), Random(seed)
    for _ in range(80):
        with suppress(Refusal):
            prompt.type(random.choice([made_up_line(prompt.campaign, random.choice), "1", "auto", ""]))
    closings = {(owner, key): account.closing for owner, key, account in prompt.report().accounts}
    figures = {name: held(prompt.state, prompt.campaign.game.rules, *name) for name in closings}
    assert closings and closings == {name: closings[name] if n is None else n for name, n in figures.items()}


def test_each_shot_is_in_the_ledger_the_spreadsheet_and_why():
    prompt = Prompt(*SHOOTING, *[MISS] * 4)
    assert [account.closing for _, key, account in prompt.report().accounts if key == LOADED] == [6]
    rows = csv.DictReader(io.StringIO(export(prompt.campaign.log, "csv", gm=True).decode()))
    assert [row["lost"] for row in rows if row["type"] == "item_changed"] == ["1"] * 4
    assert "2 earlier changes: loaded 10 -> 9." in prompt.type("why kit pistol")


def test_the_gms_word_is_listed_with_setting_up_apart():
    ruled = ["attack z1 kit bonus -9 @ 8", "kill z1", "give kit rifle", "remove z2", "sleep meals 1"]
    set_up = ["random Kit", "give kit axe", "spawn average 2"]
    prompt = Prompt(*set_up, "check kit search @ 8", *ruled, "sleep")
    report = prompt.report()
    assert [one.what for one in report.overrides.kept] == ruled
    assert [one.what for one in report.set_up.kept] == set_up


def test_only_a_roll_that_was_shown_counts_as_seen():
    party = [f"random {name}" for name in ("Ann", "Bo", "Cy", "Di")]
    prompt = Prompt(*party, "spawn average", "fight", "undo", "check ann search", "undo", seed="3")
    assert any(getattr(event, "purpose", "") == "Roll-off" for event in prompt.events)
    assert [undo.seen and undo.seen.event.purpose for undo in prompt.report().undos.kept] == [None, "Search"]


@pytest.mark.parametrize(
    ("name", "change", "note"),
    [("fourteen-days", "", ""), ("fourteen-days", "wall = 99", "altered"), ("mine", "", "not a shipped one")],
)
def test_a_scenario_that_was_not_shipped_is_noted(tmp_path, name, change, note):
    text = (Path(library.__file__).parents[1] / "content" / "fourteen-days.toml").read_text("utf-8")
    (path := tmp_path / f"{name}.toml").write_text(text.replace("wall = 10", change or "wall = 10"), "utf-8")
    notes = Prompt(scenario=str(path)).audit().notes
    assert [(one.kind, note in one.text) for one in notes] == [("scenario", True)] * bool(note)


@pytest.mark.parametrize("name", ["endless-d6", "fourteen-days-unisystem", "long-winter-zombocalypse"])
def test_a_released_scenario_and_revision_are_known(name, tmp_path):
    (log := tmp_path / "start.jsonl").write_bytes(LOGS[name].read_bytes().split(b"\n")[0])
    assert deadlog("audit", log, "--json").json["notes"] == []


def test_a_missing_revision_is_a_fault_and_an_unknown_one_is_named(tmp_path):
    rows = rows_of(Prompt("random Kit", "stock food 2"))
    rows[2]["events"][0]["after"] = 20
    del rows[2]["revision"]
    assert [(fault.seq, fault.kind) for fault in audited(tmp_path / "a", rows).faults] == [(2, "shape")]
    rows[2]["revision"] = "feedface"
    notes = {note.kind: note.text for note in audited(tmp_path / "a", rows).notes}
    assert '"feedface", which is unknown' in notes["revision"]

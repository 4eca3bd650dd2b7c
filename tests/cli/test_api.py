"""The Python API is a promise: these tests pin it."""

import re
from inspect import signature
from pathlib import Path

import pytest

from deadlog.cli import api
from tests.cli.shell import deadlog


def test_its_names_and_arguments():
    assert api.__all__ == ["DeadlogError", "OpenCampaign", "Refusal", "audit", "create", "resume", "state"]
    calls = (api.create, api.resume, api.state, api.audit, api.OpenCampaign.send, api.OpenCampaign.state)
    assert [" ".join(signature(call).parameters) for call in calls] == [
        "log scenario rules seed gm by_the_book difficulty start",
        "log",
        "log day at gm",
        "log seal strict",
        "self line",
        "self gm",
    ]


def test_it_plays_reads_and_audits_as_the_commands_do():
    with api.create("g", rules="unisystem", gm=True) as game:
        assert game.send("random Kit role medic") == ["Kit (medic) joins."]
        with pytest.raises(api.Refusal):
            game.send("hurt nobody 3")
        with pytest.raises(api.DeadlogError, match="another window"):
            api.resume("g")
        assert game.state() == api.state(game.path) == deadlog("state", "g", "--json").json
    with api.resume("g") as game:
        game.send("undo")
    assert api.state("g")["survivors"] == [] and api.state("g", at=1)["survivors"]
    assert api.audit("g")["ok"] and not api.audit("g", seal="0" * 64)["ok"]


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[2] / "docs/reference/api.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), {})
    assert capsys.readouterr().out.endswith("True\n")


def test_a_question_gives_its_choices_as_data(tmp_path):
    with api.create(tmp_path / "data.jsonl", seed="3") as game:
        asked = game.state()["question"]
        assert (asked["kind"], [one["label"] for one in asked["choices"]]) == ("shift", asked["options"])
        assert asked["choices"][-1] == {
            "key": "plan",
            "label": asked["options"][-1],
            "who": None,
            "chance": None,
        }
        while game.state()["question"]["kind"] != "fight":
            game.send("")
        blow = game.state()["question"]["choices"][0]
        assert blow["label"].startswith(blow["who"])
        assert f"({round(100 * blow['chance'])}%" in blow["label"]

"""What a GM reads and types, through the Python API and the shell."""

import pytest

from deadlog.cli import api
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.errors import Refusal
from tests.cli.stories import printed, saved, table


@pytest.fixture
def seat(tmp_path):
    def sit(*lines, rules="zombocalypse"):
        game = api.resume(saved(table(*lines, rules=rules), tmp_path / "table.jsonl"))
        opened.append(game)
        return game

    opened = []
    yield sit
    for game in opened:
        game.close()


def said(game, line):
    return "\n".join(game.send(line))


def test_a_guns_damage_shows_the_dice_that_were_picked_up(seat):
    game = seat("random Al role scout", 'give al "light handgun"', "option few-offers on", "spawn average")
    assert "2d6!:6,6,1,5" in said(game, "attack al z1 @ 6 3 6 6 1 5")
    assert printed("export", game.path, "--format", "html").count(", explodes") == 2
    assert "2d6![6, 6, 1, 5]=18" in printed("export", game.path, "--format", "lonelog")


def test_a_night_takes_its_meals_in_one_sum(seat):
    assert "Meals 9 -> 3 (meals)" in said(seat("random Al", "random Bo", "stock food 9"), "sleep")


@pytest.mark.parametrize("how", ["assist", "oppose"])
def test_why_shows_the_roll_of_whoever_stepped_in(seat, how):
    game = seat("random Al", "random Bo", f"check al body {how} bo @ 3 3 5 5", rules="zombieworld")
    assert f"Bo [{how.title()} 2d6:5,5" in said(game, "why")


def test_a_rule_is_cut_to_the_row_that_was_asked_for(seat):
    game = seat()
    assert "Katana: Meat+6" in said(game, "rule katana")
    assert "Chainsaw" not in said(game, "rule katana")
    assert "A starred tag" in said(game, "rule shovel")
    assert "Chainsaw" in said(game, "rule zomb.weapons.melee")


def test_rule_knows_the_oracle_and_falls_back_on_help(seat):
    game = seat()
    assert "likely 70" in said(game, "rule oracle")
    assert said(game, "rule undo") == said(game, "help undo")


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_back_reopens_one_question_of_the_builder(seat, rules):
    game = seat(rules=rules)
    game.send("create Ann")
    with pytest.raises(Refusal, match="first question"):
        game.send("back")
    met = [game.state()["question"]]
    for _ in range(1 if rules == "undead-survival" else 2):  # it asks only two
        game.send("")
        met.append(game.state()["question"])
    for question in reversed(met[:-1]):
        game.send("back")
        assert game.state()["question"] == question
    while game.state()["question"]:
        game.send("")
    assert [who["name"] for who in game.state()["survivors"]] == ["Ann"]
    assert api.audit(game.path)["faults"] == []


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("d6", ("check masque strength", "attack masque z1", "attack z1 masque")),
        ("zombieworld", ("hurt al 5", "treat masque al @ 6 6", "hurt masque 5", "treat al masque @ 6 6")),
        ("unisystem", ("attack masque z1", "attack z1 masque")),
        ("undead-survival", ("dice typed", "check masque dex", "dice seeded")),
        *((rules, ("infect masque", "kill masque", "wait 2h")) for rules in RULESET_IDS),
        ("undead-survival", ("infect masque", *["sleep"] * 9)),
    ],
)
def test_an_open_command_does_not_name_somebody_hidden(tmp_path, rules, lines):
    campaign = table("random Al", "secret random Masque", "spawn zombie", *lines, rules=rules)
    log = saved(campaign, tmp_path / "table.jsonl")
    for command, *flags in (("replay",), ("state",), ("export", "--format", "csv")):
        assert "Masque" not in printed(command, log, *flags)
        assert "Masque" in printed(command, log, *flags, "--gm")


def test_somebody_hidden_cannot_assist_in_the_open(seat):
    game = seat("random Al", "secret random Masque", rules="zombieworld")
    with pytest.raises(Refusal, match="have not seen Masque"):
        game.send("check al body assist masque")


def test_state_calls_the_roll_once(tmp_path):
    api.create(tmp_path / "solo.jsonl", seed="7").close()
    assert printed("state", tmp_path / "solo.jsonl").count("roofer") == 1

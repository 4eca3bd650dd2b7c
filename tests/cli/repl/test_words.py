"""A line does what it says, or is refused."""

import pytest

from deadlog.cli import api
from deadlog.cli.exports import export
from deadlog.events.asides import DiceRolled, OracleAnswered
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Checked, Rolled
from tests.cli.prompt import Prompt
from tests.cli.shell import deadlog

HORDE = ("random Ida", "random Bo", "spawn average 5", "option few-offers on")


def dead(prompt):
    return " ".join(who.id for who in prompt.state.characters.values() if who.fate)


@pytest.mark.parametrize(
    ("line", "killed"),
    [
        ("kill z3 z4", "z3 z4"),
        ("kill z2-z4", "z2 z3 z4"),
        ("kill z1 z4-5 by ida", "z1 z4 z5"),
        ("kill foes", "z1 z2 z3 z4 z5"),
        ("kill z1 z1", "z1"),
        ("kill z1 id", "z1"),
        ('kill z2 z3 "a fall"', "z2 z3"),
    ],
)
def test_several_names_are_several_characters(line, killed):
    assert dead(Prompt(*HORDE, line)) == killed


@pytest.mark.parametrize(("line", "why"), [("kill all", "Say which"), ("kill z7-z9", "anybody in")])
def test_a_group_that_is_unclear_or_empty_is_refused(line, why):
    with pytest.raises(Refusal, match=why):
        Prompt(*HORDE, line)


def test_dice_are_rolled_for_each_who_is_hurt():
    prompt = Prompt("random Ida", "random Bo", "secret random Cy", rules="zombieworld")
    prompt.type("hurt all 1d6+1 @ 1 3")
    assert [who.pools["health"].max - who.pools["health"].now for who in prompt.state.survivors] == [2, 4, 0]
    assert "comes to nothing" in prompt.type("hurt ida 1d6-3 @ 3")
    assert prompt.type("stock food 2d6*2 @ 1 2") and prompt.state.stores["food"] == 6


def test_undo_takes_a_count_and_is_whole_or_nothing():
    prompt = Prompt("random Ida", "stock food 1", "stock food 2", "stock food 4", "stock food 8")
    assert prompt.type("undo 3 wrong store").count("with the reason: wrong store") == 3
    assert prompt.state.stores["food"] == 1
    for line, why in (("undo 3", "Only 2 choices"), ("undo 0", "1 to 50"), ("undo -1", "1 to 50")):
        with pytest.raises(Refusal, match=why):
            prompt.type(line)
    assert prompt.state.stores["food"] == 1


@pytest.mark.parametrize(
    ("line", "totals"),
    [
        ("roll 3#d20+2 @ 1 2 3", [3, 4, 5]),
        ("roll 2 2d6kh1 @ 1 2 6 3", [2, 6]),
        ("roll 2 d6 @ 1 2", [3]),
        ("roll 3 # of them", [3]),
        ("roll d% @ 00 7", [7]),
        ("roll d% @ 00 0", [100]),
        ("roll d% + d8 @ 40 7", [47]),
        ("roll d% + d4 @ 40 7 2", [49]),
    ],
)
def test_repeats_and_percentile_pairs(line, totals):
    prompt = Prompt(line)
    assert [roll.total for roll in prompt.last(DiceRolled)] == totals
    assert prompt.audit().ok
    expression, _, faces = line.removeprefix("roll ").partition(" @ ")
    shell = deadlog("roll", expression, "--json", *["--faces", faces] * bool(faces)).json
    assert [one["total"] for one in shell.get("rolls", [shell])] == totals


@pytest.mark.parametrize(("typed", "faces"), [("40 7 20", (47, 20)), ("41 7", (41, 7)), ("40 0 7", (40, 7))])
def test_the_oracle_takes_a_percentile_pair(typed, faces):
    assert Prompt(f"oracle Is it open? @ {typed}").last(OracleAnswered)[0].faces == faces


def test_a_check_on_a_d100_takes_a_pair():
    prompt = Prompt("random Ida", "check ida strength @ 10 7", rules="undead-survival")
    assert prompt.last(Checked)[0].faces == (17,)


@pytest.mark.parametrize("option", ["few-offers on", "fear-cap on"])
def test_faces_that_a_hit_would_have_used_are_named(option):
    prompt = Prompt("random Kit role builder", f"option {option}", "give kit machete", "spawn average")
    told = prompt.type("attack kit z1 @ 2 5 4")
    told += prompt.type("no") if prompt.state.question else ""
    assert "Not used, as the dice fell: 5 (Location) and 4 (Damage)." in told
    assert prompt.audit().ok
    for faces in ("2 13 4", "2 5 4 1 1 1 1 1 1 1"):
        with pytest.raises(Refusal, match="left over"):
            prompt.type(f"attack kit z1 @ {faces}")


def test_a_spare_face_is_not_excused_by_an_explosion():
    with pytest.raises(Refusal, match="left over"):
        Prompt("random Kit", "option few-offers on", "check kit search @ 2 3")


@pytest.mark.parametrize("typed", ["'a b.md'", '"a b.md"', "a b.md", r"a\ b.md"])
def test_a_file_may_be_quoted_as_in_a_shell(typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a b.md").write_text("- Rope")
    assert "Imported a b" in Prompt().type(f"import {typed}")


@pytest.mark.parametrize("typed", ['Jo "Doc" Vale', '"Jo "Doc" Vale"', "Jo “Doc” Vale"])
def test_a_name_may_hold_a_nickname(typed):
    prompt = Prompt(f"random {typed} role medic", f"mark {typed} wet", "mark jo doc vale cold", "mark jo ill")
    (jo,) = prompt.state.survivors
    assert (jo.name, jo.id, len(jo.conditions)) == ('Jo "Doc" Vale', "jo-doc-vale", 3)


def test_a_campaigns_name_may_hold_what_a_files_cannot(home):
    name = "Day 1: Why?"
    assert f'deadlog play "{name}"' in deadlog("new", name, "--gm").out
    assert [path.name for path in home.glob("*.jsonl")] == ["Day 1%3A Why%3F.jsonl"]
    assert [saved["name"] for saved in deadlog("list", "--json").json] == [name]
    assert api.state(name.lower())["day"] == 1


@pytest.mark.parametrize(
    ("line", "pointer"),
    [("give dev pistol", "`hand"), ("rest", "`job WHO rest"), ("treat mara", "`job")],
)
def test_a_solo_player_is_pointed_to_their_own_command(line, pointer):
    with pytest.raises(Refusal, match=pointer):
        Prompt(line, gm=False)


def test_in_solo_play_gear_is_equipped_and_a_place_goes_by_any_word():
    prompt = Prompt("hand june spear mara", "equip mara spear", gm=False)
    assert prompt.state.characters["mara"].readied("melee").name == "spear"
    assert "OKAFOR'S GROCERY" in prompt.type("go grocery").upper()


def test_a_paste_is_several_commands_and_stops_at_a_refusal():
    prompt = Prompt("random Kit")
    with pytest.raises(Refusal, match=r"Line 3 of 4: .* not run"):
        prompt.type("note open\r\nsecret note Kit is infected\nhurt nobody 3\nnote never\n")
    notes = [(event.text, event.secret) for event in prompt.events if event.tag == "noted"]
    assert notes == [("open", False), ("Kit is infected", True)]


def test_what_an_offer_ends_cannot_then_be_cleared():
    prompt = Prompt("random Mara", "hurt mara 3", "mark mara wet for 1h", "sleep @ 1", seed="7")
    assert prompt.state.question and prompt.last(Rolled)
    with pytest.raises(Refusal, match='no "wet" for Mara now'):
        prompt.type("clear mara wet")


def test_a_scenario_ends_when_only_the_hidden_are_left():
    prompt = Prompt("secret random Kit", "kill mara dev june", scenario="fourteen-days")
    assert prompt.state.ending and not prompt.state.ending.won


@pytest.mark.parametrize("format", ["markdown", "html", "lonelog"])
def test_a_diary_has_no_forms_or_menu_clicks(format):
    prompt = Prompt("create Kit", "", "", "")
    while "perks" not in prompt.state.question.words:
        prompt.type("")
    prompt.type("perks")
    while prompt.state.question:
        prompt.type("")
    diary = export(prompt.campaign.log, format, gm=False).decode()
    assert "Kit" in diary and "Scavenger" not in diary and "attribute" not in diary
    solo = Prompt(gm=False)
    for key in ("plan", "back"):
        solo.campaign.choose(key)
    assert "Never mind" not in export(solo.campaign.log, format, gm=False).decode()

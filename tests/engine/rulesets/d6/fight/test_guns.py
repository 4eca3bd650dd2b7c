import pytest

from deadlog.engine.rulesets.d6.figures import GUNS
from deadlog.events.errors import Refusal
from deadlog.events.fights import ShotFired
from deadlog.events.rolls import Checked
from tests.engine.rulesets.d6.support import result, seated, total


def adds(gun, distances, words="", face=4, sheet=None):
    tables = (
        seated(f"shoot ann z1 {words} at {feet} @ {face}", gear=[gun], sheet=sheet) for feet in distances
    )
    return [total(table) - face for table in tables]


@pytest.mark.parametrize(
    ("gun", "words", "feet", "add"),
    [
        pytest.param("pistol", "", 20, 1, marks=pytest.mark.rule("d6.weapon.pistol")),
        pytest.param("submachine gun", "", 24, 2, marks=pytest.mark.rule("d6.weapon.smg")),
        pytest.param("assault rifle", "", 35, 2, marks=pytest.mark.rule("d6.weapon.assault-rifle")),
        pytest.param("assault rifle", "burst", 24, 3, marks=pytest.mark.rule("d6.weapon.assault-rifle")),
        pytest.param("hunting rifle", "", 35, 2, marks=pytest.mark.rule("d6.weapon.hunting-rifle")),
        pytest.param("scoped hunting rifle", "", 50, 2, marks=pytest.mark.rule("d6.weapon.hunting-rifle")),
        pytest.param("heavy machinegun", "", 35, 3, marks=pytest.mark.rule("d6.weapon.heavy-mg")),
        pytest.param("rifled shotgun", "slug", 35, 2, marks=pytest.mark.rule("d6.weapon.shotgun.slug")),
    ],
)
def test_an_add_holds_to_its_range(gun, words, feet, add):
    assert adds(gun, [feet, feet + 1], words) == [add, 0]


@pytest.mark.rule("d6.weapons")
def test_there_are_six_guns_and_none_shoots_past_twice_its_range():
    assert len(GUNS) == 6
    assert adds("pistol", [40]) == [0]
    with pytest.raises(Refusal, match="past 40 ft"):
        adds("pistol", [41])


@pytest.mark.rule("d6.weapon.shotgun")
def test_the_shotgun_bands():
    assert adds("shotgun", [12, 13, 24, 25, 36, 37, 60]) == [2, 1, 1, -1, -1, -2, -3]


@pytest.mark.rule("d6.weapon.shotgun", "d6.weapon.heavy-mg")
@pytest.mark.parametrize(
    ("gun", "face", "row"),
    [
        ("shotgun", 3, "miss"),
        ("shotgun", 4, "killing blow"),
        ("heavy machinegun", 3, "miss"),
        ("pistol", 3, "blow"),
        ("pistol", 1, "jam"),
    ],
)
def test_two_guns_must_hit_before_they_add(gun, face, row):
    assert result(seated(f"shoot ann z1 at 10 @ {face}", gear=[gun])) == row


@pytest.mark.rule("d6.weapon.shotgun.dismember")
@pytest.mark.parametrize(("feet", "row"), [(12, "dismembering blow"), (13, "blow")])
def test_a_close_shotgun_wound_dismembers(feet, row):
    assert result(seated(f"shoot ann horde at {feet} @ 4", gear=["shotgun"])) == row


@pytest.mark.rule("d6.weapon.shotgun.slug")
def test_a_slug_from_a_smooth_bore_loses_one_and_needs_no_hit_first():
    assert adds("shotgun", [35], "slug", face=3) == [1]


@pytest.mark.parametrize(
    ("sheet", "feet"),
    [
        pytest.param({"training": {"guns": "untrained"}}, 15, marks=pytest.mark.rule("d6.range-training")),
        pytest.param({"training": {"guns": "advanced"}}, 25, marks=pytest.mark.rule("d6.range-training")),
        pytest.param({"attributes": {"dexterity": 1}}, 15, marks=pytest.mark.rule("d6.range-dexterity")),
        ({"attributes": {"dexterity": 4, "endurance": 2}, "training": {"guns": "advanced"}}, 30),
    ],
)
def test_training_and_dexterity_move_the_range(sheet, feet):
    inside, outside = adds("pistol", [feet, feet + 1], sheet=sheet)
    assert inside == outside + 1


@pytest.mark.rule("d6.strength")
def test_the_weak_feel_the_recoil_of_a_burst():
    assert adds("assault rifle", [10], "burst", sheet={"attributes": {"strength": 2}}) == [2]


@pytest.mark.rule("d6.jam", "d6.weapon.bolt-action")
@pytest.mark.parametrize(
    ("gun", "face", "why"), [("submachine gun", 1, "jammed"), ("bolt-action hunting rifle", 2, "spent")]
)
def test_a_jam_or_a_bolt_takes_a_turn(gun, face, why):
    table = seated(f"shoot ann z1 @ {face}", gear=[gun])
    with pytest.raises(Refusal, match=why):
        table.do("shoot ann z1")
    table.do("reload ann")
    table.do("shoot ann z1 @ 6")
    assert table["z1"].fate == "dead"


@pytest.mark.rule("d6.jam")
def test_a_die_brought_down_to_one_only_misses():
    assert result(seated("shoot ann z1 at 30 @ 2", gear=["shotgun"])) == "miss"


@pytest.mark.rule("d6.horde-fire")
def test_horde_fire_is_two_shots_with_penalties_and_no_bonuses():
    sheet = {"attributes": {"dexterity": 2}, "training": {"guns": "advanced"}}
    table = seated(
        "spawn weak 3", "stock ammo 5", "shoot ann horde @ 3 4", gear=["submachine gun"], sheet=sheet
    )
    assert [check.total for check in table.all(Checked)] == [2, 3]
    assert (len(table.all(ShotFired)), table.state.stores["ammo"]) == (2, 3)


@pytest.mark.rule("d6.throw", "d6.dexterity")
@pytest.mark.parametrize(
    ("feet", "face", "rolled", "row"),
    [(20, 4, 6, "killing blow"), (21, 4, 5, "dismembering blow"), (40, 1, 2, "miss")],
)
def test_a_throw_reads_the_distance_table_with_dexterity_and_never_jams(feet, face, rolled, row):
    deft = {"attributes": {"strength": 2, "dexterity": 4}}
    table = seated(f"shoot ann z1 thrown at {feet} @ {face}", gear=["spear"], sheet=deft)
    assert (total(table), result(table), table["ann"].items) == (rolled, row, {})


@pytest.mark.parametrize(
    ("words", "gear", "why"),
    [
        ("z1 thrown at 31", ["axe"], "30 ft"),
        ("z1 thrown", [], "nothing ready"),
        ("horde thrown", ["axe"], "one target"),
    ],
)
def test_an_impossible_throw_is_refused(words, gear, why):
    with pytest.raises(Refusal, match=why):
        seated(f"shoot ann {words}", gear=gear)

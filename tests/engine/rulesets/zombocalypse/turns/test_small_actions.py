"""What each word of `act` does, and what `act`, `move` and `attack` refuse."""

import pytest

from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked
from tests.engine.rulesets.zombocalypse.field.support import spent, told
from tests.engine.rulesets.zombocalypse.support import Scene

ARMLESS = ["hurt ann 5 left_arm @ 8", "hurt ann 5 right_arm @ 8"]


def armed(*lines, **ann):
    return Scene(gear=["Club", "Knife", "Light Handgun"], **ann).play(*lines)


def in_hand(scene):
    return [item.id for item in scene["ann"].items.values() if item.ready]


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ([], "act ann draw"),
        ([], "act ann draw club"),
        (["give ann helmet", "act ann sheathe helmet"], "act ann draw helmet"),
        ([], "act ann sheathe knife"),
        ([], "act ann hand knife"),
        ([], "act ann hand knife ann"),
        (["distance ann bob 2"], "act ann hand knife bob"),
        (ARMLESS, "act ann hand knife bob"),
        ([line.replace("ann", "bob") for line in ARMLESS], "act ann hand knife bob"),
        (ARMLESS, "act ann draw knife"),
        (ARMLESS, "act ann grip"),
        (["stock ammo 5"], "act ann reload"),
        (["attack ann bob with light @ 1"], "act ann reload"),
        (["act ann prone"], "act ann prone"),
        ([], "act ann stand"),
        ([], "act ann harry bob"),
        (["fight", "distance ann bob 2"], "act ann harry bob"),
        ([], "act ann shove"),
        (["distance ann bob 2"], "act ann shove bob"),
        ([], "act ann jump"),
        ([], "act ann step 3"),
        ([], "act ann climb 5"),
        ([], "act ann climb 9 hurry"),
        ([], "move ann 9"),
        ([], "move ann ann"),
        (["fight", "move ann"], "act ann step"),
        (["spawn weak", "attack z1 ann unaware @ 6"], "move ann"),
        (["spawn weak"], "act z1 aim"),
        ([], "act ann second-wind"),
        ([], "act ann dash"),
        (["fight", "act ann dash"], "act ann dash"),
        (["fight", "hurt ann 20"], "act ann dash"),
        (["fight", "move ann", "move ann"], "act ann mount hurry"),
        ([], "attack ann ann"),
        (["secret spawn weak"], "attack ann h1"),
        (["spawn weak 2"], "attack z1 z2"),
        (["spawn weak"], "attack z1 ann bob"),
        *(
            (["spawn weak"], f"attack z1 ann {how}")
            for how in ("at head", "shots 2", "burst", "nonlethal", "throw", "strafe", "with fists")
        ),
        (["spawn weak"], "attack ann bob z1"),
        ([], "attack ann bob burst"),
        ([], "attack ann bob shots 2"),
        ([], "attack ann bob throw"),
        ([], "attack ann bob with light nonlethal"),
        ([], "attack ann bob with light burst"),
        ([], "attack ann bob with light strafe"),
        (["option strafing on"], "attack ann bob with light strafe"),
        (["alter ann club dur 0 x"], "attack ann bob with club"),
        ([], "fit ann club scope"),
        (["fit ann light scope"], "fit ann light scope"),
        (["give ann helmet"], "fit ann helmet reach"),
    ],
)
def test_what_is_refused(before, line):
    scene = armed(*before, karma=2)
    command = scene.parse(line)
    with pytest.raises(Refusal):
        scene.campaign.submit(command)


@pytest.mark.rule("zomb.actions")
@pytest.mark.parametrize(
    ("line", "said", "held"),
    [
        ("act ann draw knife", ["draws-weapon"], ["knife", "light-handgun"]),
        ("act ann sheathe", ["puts-away"], ["light-handgun"]),
        ("act ann sheathe light", ["puts-away"], ["club"]),
        ("act ann drop club", [], ["light-handgun"]),
        ("act ann retrieve knife", ["gets-out"], ["club", "light-handgun"]),
        ("attack ann bob with knife @ 1", ["draws-weapon", "miss"], ["knife", "light-handgun"]),
    ],
)
def test_what_is_in_hand(line, said, held):
    scene = armed(line)
    assert (told(scene), in_hand(scene)) == (said, held)


def test_one_arm_holds_one_weapon():
    assert in_hand(armed(ARMLESS[0], "act ann draw knife")) == ["knife"]


def test_handing_over():
    scene = armed("act ann hand knife bob")
    assert "knife" in scene["bob"].items and "knife" not in scene["ann"].items


@pytest.mark.parametrize(("word", "skill"), [("lift", "Athletics"), ("pick", "Lock"), ("disarm", "Traps")])
def test_the_actions_that_roll(word, skill):
    assert armed(f"act ann {word}").rolls(skill)


@pytest.mark.parametrize(("word", "state"), [("prone", "prone"), ("kneel", "kneeling")])
def test_getting_down_lasts_until_they_stand_or_the_fight_ends(word, state):
    assert state in armed(f"act ann {word}")["ann"].conditions
    assert not armed(f"act ann {word}", "act ann stand")["ann"].conditions
    assert not armed("fight", f"act ann {word}", "endfight")["ann"].conditions


@pytest.mark.rule("zomb.look-around")
def test_outside_a_fight_looking_around_lasts_until_they_stop():
    scene = armed("act ann look", "wait 1m")
    assert "looking-around" in scene["ann"].conditions and not scene.play("act ann look")["ann"].conditions


@pytest.mark.parametrize(("faces", "apart"), [("8 2", 3), ("2 8", None)])
def test_a_push_drives_them_back_a_step(faces, apart):
    scene = armed("spawn weak", "attack z1 bob unaware @ 6", f"act ann shove z1 @ {faces.replace('8', '6')}")
    assert (scene.state.distance("ann", "z1"), "held" in scene["bob"].conditions) == (apart, not apart)


@pytest.mark.rule("zomb.round")
@pytest.mark.parametrize(
    ("line", "apart", "said"),
    [
        ("move ann bob 8", 2, []),
        ("move ann bob 3 away", 13, []),
        ("move ann", 10, ["covers"]),
        ("act ann step bob 1", 9, []),
        ("act ann climb bob 3", 7, []),
        ("act ann climb bob 8 hurry @ 6", 6, []),
        ("act ann jump bob 9 @ 7", 1, []),
        ("act ann jump bob 3 @ 6", 10, ["jump-falls-short"]),
    ],
)
def test_getting_about(line, apart, said):
    scene = armed("distance ann bob 10", line)
    assert (scene.state.distance("ann", "bob"), told(scene)) == (apart, said)


def test_half_of_an_odd_speed_rounds_up():
    assert armed("distance ann bob 10", "act ann climb bob", speed=4).state.distance("ann", "bob") == 5


def test_a_long_jump_away_goes_on_away():
    scene = armed("fight", "act ann jump bob 10 away @ 7", "next", "next")
    assert scene.state.distance("ann", "bob") == 11


def test_walking_off_leaves_the_melee():
    scene = armed("fight", "attack ann bob @ 1")
    assert told(scene.play("move ann bob free")) == ["right-beside"] and "engaged" in scene["ann"].conditions
    assert not scene.play("move ann bob away")["ann"].conditions


@pytest.mark.parametrize(("opening", "apart"), [("close", 2), ("near", 7), ("far", 21)])
def test_where_a_fight_opens(opening, apart):
    scene = armed("spawn weak", f"fight range {opening}", "move ann z1 1 away")
    assert scene.state.distance("ann", "z1") == apart


@pytest.mark.parametrize(
    ("metres", "how", "weapon", "skill"),
    [
        (1, "", "club", "Clubs"),
        (2, "", "light handgun", "Handguns"),
        (1, "with light swing", "light handgun", "Clubs"),
        (1, "with fists", "fist", "Brawling"),
    ],
)
def test_which_weapon_attacks(metres, how, weapon, skill):
    scene = armed(f"distance ann bob {metres}", f"attack ann bob {how} @ 1")
    assert scene.one(Attacked).weapon == weapon and scene.rolls(skill)


@pytest.mark.rule("zomb.round")
def test_an_attack_runs_up_a_whole_move_and_no_further():
    assert spent(armed("fight", "distance ann bob 9", "attack ann bob swing @ 1")) == (2, 0)
    with pytest.raises(Refusal):
        armed("fight", "distance ann bob 10", "attack ann bob swing")


@pytest.mark.parametrize(("how", "cost"), [("", (1, 0)), ("free", (0, 0))])
@pytest.mark.parametrize(
    "line",
    [
        "attack ann z1 {} @ 1",
        "attack ann z1 with light {} @ 1",
        "move ann {}",
        "attack ann bob {}",
        "treat ann ann {} @ 1",
    ],
)
def test_free_waives_the_action(line, how, cost):
    scene = armed("spawn weak", "fight", "infect bob", "kill bob", line.format(how))
    assert spent(scene) == cost


def test_a_dash_moves_them_up_the_order():
    scene = Scene(speed=1, grace=6, karma=1).play("fight")
    assert scene.state.fight.order == ["bob", "ann"]
    assert scene.play("act ann dash").state.fight.order == ["ann", "bob"]

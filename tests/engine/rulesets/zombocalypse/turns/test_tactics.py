"""Whom a survivor fights, the moves on offer, what each does, and when to warn."""

from zlib import crc32

import pytest

from deadlog.engine.mechanics import tactics
from deadlog.engine.rulesets.zombocalypse.turns.tactics import TACTICS
from deadlog.engine.text.words import option
from deadlog.events.fights import Attacked
from tests.engine.rulesets.zombocalypse.field.support import grab, solo_fight, spent, told
from tests.engine.rulesets.zombocalypse.support import Scene

# A hit is 2 in 8. A club floors an average zombie with 5 in 8, and kills on the head with 6 in 8.
SWING = 2 / 8 * (11 / 12 * 5 / 8 + 1 / 12 * 6 / 8)


def fight(*lines, foes="average 2", **ann):
    return Scene(**ann).play(f"spawn {foes}", "fight", *lines)


def target(scene):
    foe = tactics.target(TACTICS, scene.state, scene["ann"])
    return foe and foe.id


def moves(scene, who="ann"):
    return {move.key: move for move in tactics.moves(TACTICS, scene.state, scene[who])}


def chance(move):
    return option(move.key, move.label).chance


def twice(once):
    return 1 - (1 - once) ** 2


def take(scene, key, *faces):
    scene.run(moves(scene)[key].act, faces)
    return scene


def peril(scene):
    return TACTICS.peril(scene.state, scene["ann"])


def test_the_order_of_targets():
    scene = fight(foes="average 6")
    assert target(scene) == "z1"
    assert target(scene.play("hurt z2 1 head")) == "z2"
    assert target(scene.play("distance ann z1 2", "distance ann z2 2")) == "z3"
    assert target(scene.play("distance ann z4 3", "hurt z4 6 torso")) == "z4"
    assert target(grab(scene.play("distance ann z5 4"), "z5", "bob")) == "z5"
    assert target(grab(scene.play("distance ann z6 5"), "z6", "ann")) == "z6"


def test_the_weaker_raider_comes_first_and_a_senseless_one_last():
    scene = fight("hurt r2 1", foes="raider 2")
    assert target(scene) == "r2"
    assert target(scene.play("hurt r2 13")) == "r1"


def test_a_hidden_foe_is_no_target():
    assert target(Scene().play("secret spawn weak")) is None


def test_a_foe_with_six_on_it_is_no_target():
    scene = Scene().play("spawn strong")
    for name in "CDEFG":
        scene.person(name)
    scene.play("fight", *(f"attack {who} z1 @ 1" for who in "cdefg"))
    assert target(scene) == "z1"
    assert target(scene.play("attack bob z1 @ 1")) is None


@pytest.mark.parametrize(("metres", "odds"), [(1, twice(SWING)), (2, SWING), (9, SWING), (10, None)])
def test_closing_in_takes_swings_off_the_odds(metres, odds):
    move = moves(fight(f"distance ann z1 {metres}", foes="average", gear=["Club"]))["attack"]
    assert (move.kind, chance(move)) == ("melee", pytest.approx(odds))
    assert move.worth == pytest.approx(0.1 + 0.6 * (odds or 0))


def test_the_odds_name_what_is_at_stake():
    def aim(scene):
        return moves(scene)["attack"].label.notes[0].key

    assert aim(fight(foes="raider")) == "to-hit"
    assert aim(scene := fight()) == "to-drop"
    assert aim(scene.play("hurt z1 6 torso")) == "to-finish"
    assert aim(grab(scene := fight(), "z1", "bob")) == "to-free"
    assert aim(grab(scene, "z2", "bob")) == "to-break-a-grip"
    assert aim(grab(fight(), "z1", "ann")) == "to-get-loose"


def test_any_hit_counts_against_the_living_and_finds_a_floored_head():
    assert chance(moves(fight(foes="raider"))["attack"]) == pytest.approx(twice(2 / 8))
    scene = fight("hurt z1 6 torso", gear=["Club"])
    assert chance(moves(scene)["attack"]) == pytest.approx(twice(2 / 8 * 6 / 8))


def test_fists_are_halved_and_a_clean_hit_finds_the_head():
    # Half a d8 is 4 on two faces, and 3 or more on four.
    assert chance(moves(fight(foes="weak"))["attack"]) == pytest.approx(twice((11 / 12 / 4 + 1 / 12 / 2) / 4))
    scene = Scene("clean-hit", brawling=4).play("spawn weak", "fight")
    head = 2 / 8 + 4 / 8 / 12
    assert chance(moves(scene)["attack"]) == pytest.approx(twice(head / 2 + (6 / 8 - head) / 4))


def test_freeing_a_friend_is_worth_more():
    move = moves(grab(fight(gear=["Club"]), "z1", "bob"))["attack"]
    assert move.worth == pytest.approx(0.1 + 0.85 * twice(SWING))


@pytest.mark.parametrize(
    ("gun", "lines", "odds"),
    [
        ("Light Handgun", [], 1 - 4 / 8 * 5 / 8),
        ("Large Handgun", [], 1 - 4 / 8 * 6 / 8),
        ("Hunting Rifle", [], 4 / 8),
        ("Light Handgun", ["alter ann light loaded 1 x"], 4 / 8),
        ("Light Handgun", ["alter ann light loaded 0 x", "give ann handgun ammo 5"], 1 - 4 / 8 * 5 / 8),
        ("Light Handgun", ["distance ann r1 11"], 1 - 5 / 8 * 6 / 8),
    ],
)
def test_the_odds_of_shooting_count_recoil_range_and_rounds(gun, lines, odds):
    move = moves(fight(*lines, foes="raider", gear=[gun], handguns=2, rifles=2, meat=6))["shoot"]
    assert (move.kind, chance(move), move.worth) == (
        "shoot",
        pytest.approx(odds),
        pytest.approx(0.1 + 0.6 * odds),
    )


def test_exploding_dice_count_toward_the_odds():
    scene = fight("hurt z1 9 torso", foes="strong", gear=["Hold Out Pistol"])
    # Two d4s fall short of 8 when neither explodes, or when the other two faces add up to 3 or less.
    assert chance(moves(scene)["shoot"]) == pytest.approx(2 / 8 * (1 - (9 + 2 * 3 / 4) / 16))


@pytest.mark.parametrize(
    ("gun", "line"),
    [
        ("Light Handgun", "alter ann light loaded 0 x"),
        ("Light Handgun", "distance ann z1 21"),
        ("Hunting Rifle", "attack ann z1 @ 1"),
        ("Rocket Launcher", "act ann speak"),
    ],
)
def test_a_gun_that_is_no_use_is_not_offered(gun, line):
    assert list(moves(fight(line, foes="weak", gear=[gun]))) == ["attack"]


def test_a_bow_is_not_gunfire():
    assert moves(fight("give ann arrows 2", gear=["Bow"]))["shoot"].kind == "other"


def test_shooting_fires_twice_and_reloads_an_empty_gun():
    scene = fight("alter ann light loaded 0 x", "give ann handgun ammo 5", gear=["Light Handgun"])
    assert len(take(scene, "shoot", 1, 1).all(Attacked)) == 2
    assert (scene["ann"].readied("gun").stats["loaded"], spent(scene)) == (3, (1, 1))


def test_reloading_with_the_last_action_leaves_no_shot():
    lines = ("alter ann light loaded 0 x", "give ann handgun ammo 5", "act ann aim 2")
    assert not take(fight(*lines, gear=["Light Handgun"]), "shoot").all(Attacked)


def test_attacking_uses_both_actions_and_keeps_the_dodge():
    scene = take(fight(), "attack", 1, 1)
    assert (len(scene.all(Attacked)), spent(scene), moves(scene)) == (2, (2, 0), {})


@pytest.mark.parametrize(("metres", "swings", "left"), [(9, 1, 1), (20, 0, 4)])
def test_attacking_closes_in_first(metres, swings, left):
    scene = take(fight(f"distance ann z1 {metres}", foes="weak"), "attack", *[1] * swings)
    assert (len(scene.all(Attacked)), scene.state.distance("ann", "z1")) == (swings, left)


def test_the_prone_stand_up_to_fight():
    scene = take(fight("act ann prone free"), "attack", 1, 1)
    assert ("prone" in scene["ann"].conditions, spent(scene)) == (False, (2, 1))


def test_a_weapon_master_gets_a_third_swing():
    scene = take(fight(traits="perk.weapon-master", gear=["Club"]), "attack", 1, 1, 1)
    assert len(scene.all(Attacked)) == 3


def test_outside_a_fight_a_move_is_one_try():
    assert len(take(Scene().play("spawn weak"), "attack", 1).all(Attacked)) == 1
    assert len(take(grab(Scene().play("spawn weak"), "z1", "ann"), "shove", 2, 6).rolls("Shove")) == 1
    assert len(take(Scene().play("hurt bob 20"), "aid", 1).rolls("First")) == 1


def test_without_arms_or_fuel():
    assert moves(fight("alter ann chainsaw fuel 0 x", gear=["Chainsaw"]))["attack"].label.key == "move-fists"
    assert not moves(fight("hurt ann 5 left_arm @ 8", "hurt ann 5 right_arm @ 8"))


def test_a_shove_is_offered_to_the_held_and_is_worth_more_for_each_grip():
    scene = grab(fight(), "z1", "ann")
    shove, once = moves(scene)["shove"], sum((7, 7, 6, 5, 4, 3, 2, 1)) / 64
    assert (shove.kind, chance(shove)) == ("rescue", pytest.approx(twice(once)))
    assert shove.worth == pytest.approx(0.1 + 0.85 * twice(once))
    shove = moves(grab(scene, "z2", "ann"))["shove"]
    assert shove.worth == pytest.approx(0.15 + 0.85 * chance(shove))


def test_a_shove_is_tried_again_or_followed_by_a_blow():
    scene = take(grab(fight(), "z1", "ann"), "shove", 2, 8, 8, 2)
    assert told(scene) == ["still-held", "shoved"] and not scene.all(Attacked)
    assert take(grab(fight(), "z1", "ann"), "shove", 8, 2, 1).one(Attacked).who == "ann"


@pytest.mark.parametrize(("damage", "weight"), [(21, 0.6), (22, 1)])
def test_aid_grows_urgent_with_three_rounds_left(damage, weight):
    aid = moves(fight(f"hurt bob {damage}"))["aid"]
    assert (chance(aid), aid.worth) == pytest.approx((twice(2 / 8), twice(2 / 8) * weight))


def test_aid_goes_to_the_nearest_to_death_until_it_works():
    scene = Scene()
    scene.person("Cy")
    take(scene.play("spawn weak", "fight", "hurt bob 20", "hurt cy 21"), "aid", 1, 8, 1)
    assert ["bleeding" in scene[who].conditions for who in ("bob", "cy")] == [True, False]
    assert (spent(scene), told(scene)) == ((2, 0), ["stops-bleeding"])


def test_the_held_cannot_give_aid():
    assert list(moves(grab(fight("hurt bob 20"), "z1", "ann"))) == ["attack", "shove"]


@pytest.mark.parametrize(
    ("damage", "key"), [(11, None), (12, "badly-hurt"), (18, "bleeding-to-death"), (25, None)]
)
def test_a_wound_is_a_peril_from_a_third_of_blood(damage, key):
    found = peril(Scene(traits="flaw.bad-health").play(f"hurt ann {damage}"))
    assert (found and found.words.key) == key


def test_each_grip_adds_to_the_chance_of_a_bite():
    scene = grab(fight(), "z1", "ann")
    assert peril(scene).words.values["chance"] == pytest.approx(5 / 8)
    assert peril(grab(scene, "z2", "ann")).words.values["chance"] == pytest.approx(twice(5 / 8))


def test_warnings_keep_the_marks_of_released_logs():
    def mark(text):
        return crc32(text.encode()) % 9973 + 1

    scene = grab(fight(), "z1", "ann")
    name = scene["z1"].name.capitalize().rstrip("1")
    assert peril(scene).mark == mark(f"{name} has hold of Ann. A bite comes next (%).")
    assert peril(grab(scene, "z2", "ann")).mark == mark(" of them have hold of Ann. A bite comes next (%).")
    assert peril(fight("hurt ann 20")).mark == mark("Ann is bleeding to death, and has  rounds left.")


def foe_turn(scene, foe, *faces):
    scene.run(lambda play: TACTICS.foe_turn(play, play[foe]), faces)
    return scene


@pytest.mark.rule("zomb.raider")
def test_at_a_table_a_hurt_raider_fights_on_and_fires_once():
    scene = Scene()
    scene.person("Rex", side="raider", gear=["Light Handgun"], handguns=5)
    foe_turn(scene.play("fight", "hurt rex 15"), "rex", 1)
    assert scene["rex"].in_play and scene.one(Attacked).weapon == "light handgun"


@pytest.mark.rule("zomb.raider")
def test_a_beaten_raider_lets_go_of_the_fight():
    scene = solo_fight("raider")
    foe_turn(scene, "r1", 1)
    scene.run(lambda play: play.rules.health.hurt(play, play["r1"], 7, ""))
    assert told(foe_turn(scene, "r1")) == ["raider-runs"] and "engaged" not in scene["r1"].conditions


@pytest.mark.rule("zomb.zombie")
def test_a_zombie_goes_for_the_nearest_on_their_feet():
    assert foe_turn(fight("distance ann z1 2"), "z1", 1).one(Attacked).target == "bob"
    assert foe_turn(fight("distance ann z1 2", "hurt bob 20"), "z1", 1).one(Attacked).target == "ann"
    assert foe_turn(grab(fight("hurt bob 20"), "z1", "bob"), "z1", 1).one(Attacked).target == "bob"
    assert foe_turn(fight("hurt ann 20", "remove bob"), "z1", 1).one(Attacked).target == "ann"


@pytest.mark.parametrize("victim", ["ann", "bob"])
def test_a_zombie_keeps_after_the_same_victim_once_a_round(victim):
    scene = fight(f"attack z1 {victim} free @ 1")
    assert foe_turn(scene, "z1", 1).one(Attacked).target == victim
    assert not foe_turn(scene, "z1").events


@pytest.mark.parametrize(("metres", "left", "attacks"), [(5, 1, 1), (6, 2, 0)])
def test_a_zombie_attacks_only_if_one_move_brings_it_there(metres, left, attacks):
    scene = foe_turn(fight("remove bob", f"distance ann z1 {metres}"), "z1", *[1] * attacks)
    assert (scene.state.distance("ann", "z1"), len(scene.all(Attacked))) == (left, attacks)
    assert told(scene)[0] == "advance"


@pytest.mark.rule("zomb.zombie.floored")
def test_getting_up_is_a_zombies_whole_turn():
    scene = foe_turn(fight("hurt z1 6 torso"), "z1")
    assert (told(scene), spent(scene, "z1")) == (["gets-up"], (2, 0))
    scene = fight("hurt z1 6 torso", "next", "next", foes="average")
    assert "floored" not in scene["z1"].conditions

"""Attacks at the very point where they turn."""

import pytest

from deadlog.engine.rulesets.zombocalypse.combat import chances
from deadlog.engine.rulesets.zombocalypse.combat.attacks import Damage
from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked, ShotFired
from deadlog.events.records import Modifier
from tests.engine.rulesets.zombocalypse.field.support import spent, told
from tests.engine.rulesets.zombocalypse.support import Scene


@pytest.mark.parametrize(
    ("meat", "dice", "added", "need", "chance"),
    [
        (0, 1, -5, 1, 1),
        (0, 1, -5, 2, 1 / 6),
        (0, 1, 0, 2, 5 / 6),
        (0, 2, 0, 2, 1),
        (0, 1, 0, 8, 5 / 36),
        (4, 0, 1, 4, 2 / 4),
    ],
)
def test_the_chance_of_enough_damage(meat, dice, added, need, chance):
    damage = Damage(frozenset(), meat, dice, 6, 6, False, (Modifier("", added),))
    assert chances.deals(damage, need) == pytest.approx(chance)


@pytest.mark.rule("zomb.dodge", "zomb.action-swap")
@pytest.mark.parametrize(("turns", "dodges"), [(0, 0), (1, 1)])
def test_an_unused_action_buys_a_dodge_only_once_their_turn_is_over(turns, dodges):
    scene = Scene().play("fight", "act ann aim", *["next"] * turns, "attack bob ann @ 7 8")
    assert (len(scene.rolls("Dodge")), spent(scene)) == (dodges, (dodges, 1))


@pytest.mark.rule("zomb.dodge")
@pytest.mark.parametrize(("faces", "said"), [("6", ["shot-miss"]), ("7 8", ["dodged"])])
def test_a_shot_may_miss_or_be_dodged(faces, said):
    scene = Scene(gear=["Light Handgun"]).play(f"attack ann bob @ {faces} 12")
    assert (told(scene), scene.now("bob"), scene.one(ShotFired).who) == (said, 20, "ann")


@pytest.mark.rule("zomb.rate-of-fire", "zomb.aim")
def test_shooting_stops_when_the_target_falls_and_uses_up_the_aim():
    scene = Scene(gear=["Light Handgun"]).play(
        "spawn weak", "act ann aim", "attack ann z1 shots 3 @ 7 11 2 2"
    )
    assert (len(scene.all(Attacked)), scene["ann"].conditions) == (1, {})
    assert told(scene)[:2] == ["aim-finds-head", "shot-dead"]


@pytest.mark.rule("zomb.tag.spread")
def test_a_spread_does_not_reach_past_its_range():
    scene = Scene(gear=["Shotgun"]).play("spawn weak 2", "distance ann z2 16", "attack ann z1 z2 @ 7")
    assert len(scene.rolls("Damage")) == 1


@pytest.mark.rule("zomb.tag.explosive")
@pytest.mark.parametrize(("metres", "caught"), [(3, True), (4, False)])
def test_half_of_an_odd_blast_rounds_up(metres, caught):
    scene = Scene(gear=["Grenade"]).play("spawn strong 2", f"distance z1 z2 {metres}")
    scene.play("attack ann z1 with grenade @ 7 2 3")
    assert (scene.now("z2", "head") < 8, told(scene)[0], scene["ann"].items) == (caught, "blast-reaches", {})


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (["hurt ann 5 left_arm @ 8", "hurt ann 5 right_arm @ 8"], "attack ann z1 strafe"),
        (["fight", "act ann aim"], "attack ann z1 strafe"),
        (["distance ann z1 31"], "attack ann z1 strafe"),
        (["alter ann assault loaded 9 x"], "attack ann z1 strafe"),
        (["alter ann assault loaded 4 x"], "attack ann z1 burst"),
    ],
)
def test_what_a_burst_weapon_cannot_do(before, line):
    scene = Scene("strafing", gear=["Assault Rifle"]).play("spawn weak", *before)
    with pytest.raises(Refusal):
        scene.do(line)


@pytest.mark.rule("zomb.optional.strafing")
def test_whoever_gets_down_escapes_a_strafe():
    scene = Scene("strafing", gear=["Assault Rifle"]).play("attack ann bob strafe @ 7 2")
    assert (scene.one(Attacked).target, scene.now("bob"), scene.state.drawn) == ("bob", 20, 2)


@pytest.mark.rule("zomb.damage.mine")
def test_a_mine_is_used_up_and_heard_unless_it_is_a_dud():
    scene = Scene(gear=["Mine"]).play("spawn weak", "attack ann z1 with mine @ 6")
    assert (told(scene), scene.one(Attacked).target, len(scene["ann"].items)) == (["dud"], "z1", 1)
    scene.play("attack ann z1 with mine @ 7 1 1 2 2 3")
    assert (scene["ann"].items, scene.state.drawn, "floored" in scene["z1"].conditions) == ({}, 3, True)


@pytest.mark.rule("zomb.tag.wraps")
@pytest.mark.parametrize(
    ("choice", "faces", "said"),
    [("trip", [2, 8], "pulls-free"), ("trip", [8, 2], "trips"), ("disarm", [8, 2], "disarms")],
)
def test_a_whip_must_win_the_tug(choice, faces, said):
    scene = Scene(gear=["Whip"]).play("give bob club")
    scene.do("attack ann bob unaware @ 7")
    scene.choose(choice, faces)
    assert (told(scene), scene.now("bob")) == ([said], 20)


@pytest.mark.rule("zomb.flaw.pacifist")
def test_a_pacifists_d4_stays_a_d4():
    scene = Scene(traits="flaw.pacifist", meat=4).play("attack ann bob unaware bonus 5 @ 4 6 1")
    assert scene.roll("Damage").sides == (4,)


@pytest.mark.rule("zomb.noise")
def test_those_who_heard_a_shot_arrive_during_a_fight():
    scene = Scene(gear=["Light Handgun"]).play("attack ann bob @ 1 1")
    assert told(scene)[-1] == "noise-draws"
    scene.play("wait 54s", "fight", "next", "next", "next", "next")
    assert (scene.state.drawn, told(scene)) == (0, ["noise-arrivals"])

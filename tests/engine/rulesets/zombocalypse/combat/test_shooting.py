"""Guns, thrown things and explosives."""

import pytest

from deadlog.engine.rulesets.zombocalypse.field import weapons
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Checked
from tests.engine.rulesets.zombocalypse.support import Scene


def armed(weapon, *options, metres=1, **ann):
    """Ann, and a zombie that no body hit destroys."""
    quiver = ["give ann arrows 2"] * (weapon == "Bow")
    return Scene(*options, gear=[weapon], **ann).play(*quiver, "spawn strong", f"distance ann z1 {metres}")


def stats(scene):
    return next(iter(scene["ann"].items.values())).stats


def penalties(scene):
    return [sum(part.amount for part in check.modifiers) for check in scene.all(Checked)]


@pytest.mark.parametrize(
    ("table", "size", "name", "numbers"),
    [
        pytest.param(
            "melee",
            22,
            "Katana",
            {"bonus": 6, "ftg": 5, "enc": 3, "dur": 8, "acc": 3},
            marks=pytest.mark.rule("zomb.weapons.melee"),
        ),
        pytest.param(
            "firearms",
            14,
            "Sniper Rifle",
            {"dice": 3, "sides": 10, "range": 40, "ammo": 20, "nr": 6, "rof": 4, "acc": 4},
            marks=pytest.mark.rule("zomb.weapons.firearms"),
        ),
        pytest.param(
            "other",
            8,
            "Bow",
            {"dice": 1, "sides": 8, "range": 60, "enc": 2, "ftg": 8, "acc": 2},
            marks=pytest.mark.rule("zomb.weapons.other"),
        ),
    ],
)
def test_every_weapon_of_a_table_can_be_given_and_used(table, size, name, numbers):
    names = [name for name, row in weapons.rows().items() if row["table"] == table]
    assert len(names) == size
    assert numbers.items() <= stats(armed(name)).items()
    scene = Scene().play("give ann arrows", "give ann bolts")
    for weapon in set(names) - {weapons.FISTS}:
        scene.play(f"give ann {weapon}", f"attack ann bob with {weapon} @ 1")
        assert scene.first_check.failed


@pytest.mark.rule("zomb.damage.explode", "zomb.tag.burst")
def test_each_die_of_a_burst_explodes_alone_on_its_top_two_faces():
    scene = armed("Assault Rifle", assault_weapons=3).play("attack ann z1 burst @ 8 6 9 3 10 9 1 2 5 12")
    assert (scene.roll("Damage").total, stats(scene)["loaded"]) == (39, 25)
    assert scene.first_check.total == 8 + 3 - 3 + 1


@pytest.mark.rule("zomb.damage.explode", "zomb.damage.ranged")
@pytest.mark.parametrize(("weapon", "faces", "damage"), [("Light Handgun", "6 6 1 5", 18), ("Bow", "8", 8)])
def test_only_firearms_explode(weapon, faces, damage):
    rolled = armed(weapon).play(f"attack ann z1 @ 7 6 {faces}").roll("Damage")
    assert rolled.total == damage


@pytest.mark.parametrize(
    ("weapon", "ann", "expected"),
    [
        pytest.param("Light Handgun", {"meat": 6}, [0, -1, -2, -3], marks=pytest.mark.rule("zomb.recoil")),
        ("Light Handgun", {"meat": 8}, [0, 0, -1, -2]),
        pytest.param(
            "Large Handgun", {"meat": 10}, [0, 0, -1, -3], marks=pytest.mark.rule("zomb.tag.recoil")
        ),
        ("Large Handgun", {"meat": 12}, [0, 0, 0, -1]),
        pytest.param(
            "Light Handgun",
            {"meat": 6, "traits": "perk.marksman"},
            [0, 0, 0, -1],
            marks=pytest.mark.rule("zomb.perk.marksman"),
        ),
    ],
)
def test_meat_cancels_the_recoil_that_has_built_up(weapon, ann, expected):
    assert penalties(armed(weapon, **ann).play("attack ann z1 shots 4 @ 1 1 1 1")) == expected


@pytest.mark.parametrize(
    ("weapon", "traits", "mode", "rate"),
    [
        pytest.param("Light Handgun", "", "", 6, marks=pytest.mark.rule("zomb.rate-of-fire")),
        pytest.param("Light Handgun", "perk.marksman", "", 7, marks=pytest.mark.rule("zomb.perk.marksman")),
        pytest.param("Assault Rifle", "perk.marksman", "burst", 5, marks=pytest.mark.rule("zomb.tag.burst")),
    ],
)
def test_one_skill_action_fires_up_to_the_rate_of_fire(weapon, traits, mode, rate):
    scene = armed(weapon, traits=traits).play("fight", *[f"attack ann z1 {mode} @ 1"] * rate, "move ann")
    with pytest.raises(Refusal, match=f"allows {rate} shots"):
        scene.do(f"attack ann z1 {mode}")


@pytest.mark.rule("zomb.range")
def test_range_takes_from_the_roll_and_the_dice():
    for metres, penalty, dice in [(10, 0, 2), (11, -1, 1), (20, -1, 1)]:
        scene = armed("Light Handgun", metres=metres).play("attack ann z1 @ 8 6 1")
        assert (scene.bonus("Handguns"), scene.roll("Damage").sides[:2]) == (penalty, (6,) * dice)
    with pytest.raises(Refusal, match="out of range"):
        armed("Light Handgun", metres=21).do("attack ann z1")


@pytest.mark.rule("zomb.ammo")
def test_a_magazine_runs_dry_and_takes_only_its_own_ammunition():
    scene = armed("Hunting Shotgun").play("attack ann z1 shots 2 @ 1 1", "give ann rifle ammo 5")
    with pytest.raises(Refusal, match="Reload"):
        scene.do("attack ann z1")
    with pytest.raises(Refusal, match="nothing to load"):
        scene.do("act ann reload")
    scene.play("give ann shotgun shells 5", "act ann reload")
    assert (stats(scene)["loaded"], scene["ann"].items["shotgun-shells"].count) == (2, 3)


@pytest.mark.rule("zomb.noise")
@pytest.mark.parametrize(("face", "drawn"), [(6, 0), (5, 5), (2, 2)])
def test_noise_is_strictly_under_and_brings_them_in_as_many_minutes(face, drawn):
    scene = armed("Hunting Rifle").play(f"attack ann z1 @ 1 {face}")
    assert scene.play(f"wait {max(1, drawn * 60 - 1)}s").state.drawn == drawn
    assert scene.play("wait 1s").state.drawn == 0


@pytest.mark.rule("zomb.noise", "zomb.house.noise-per-fight")
@pytest.mark.parametrize(
    ("options", "at_round_end", "at_fight_end"), [((), 1, 0), (("noise-per-fight",), 0, 1)]
)
def test_a_fight_rolls_once_for_its_loudest_sound(options, at_round_end, at_fight_end):
    scene = armed("Light Handgun", *options).play("give bob hunting rifle", "fight ann bob")
    scene.play("attack ann bob shots 2 @ 1 1", "next", "attack bob ann @ 1", "next")
    assert len(scene.rolls("Noise")) == len(scene.rolls("Noise 6")) == at_round_end
    assert len(scene.play("endfight").rolls("Noise 6")) == at_fight_end


@pytest.mark.rule("zomb.aim", "zomb.aim.location")
def test_aim_adds_up_to_acc_and_shifts_the_location_further():
    scene = armed("Light Handgun").play("act ann aim 3", "attack ann z1 @ 6 9 1 1")
    assert (scene.bonus("Handguns"), scene.now("z1", "head")) == (1, 6)
    scene.play("act ann aim 3", "attack ann z1 @ 6 8 1 1")
    assert scene.now("z1", "head") == 6
    assert scene.play("attack ann z1 @ 1").bonus("Handguns") == 0
    scene.play("act ann aim 3").do("attack ann bob unaware @ 6 5")
    assert scene.options == ["right_leg", "left_leg", "right_arm", "no"]


@pytest.mark.rule("zomb.flaw.bad-eyesight")
def test_bad_eyesight():
    scene = armed("Bow", traits="flaw.bad-eyesight").play("act ann aim", "attack ann z1 @ 7 11 1")
    assert (scene.bonus("Missile"), scene.now("z1", "head")) == (0, 8)
    assert scene.play("check ann perception").bonus("Perception") == -1
    assert scene.play("act ann look", "check ann perception").bonus("Perception") == -4


@pytest.mark.rule("zomb.perk.marksman.key", "zomb.perk.marksman")
def test_a_marksman_aims_past_acc_and_may_reroll_the_location():
    scene = armed("Light Handgun", traits="perk.marksman").play("act ann aim")
    scene.do("attack ann z1 @ 5 1")
    assert scene.bonus("Handguns") == 2
    scene.choose("marksman", [10, 1, 1])
    assert scene.now("z1", "head") == 6


@pytest.mark.rule("zomb.tag.spread")
def test_a_spread_hits_everyone_named_and_fades_with_range():
    scene = armed("Hunting Shotgun").play(
        "spawn strong", "distance ann z2 11", "attack ann z1 z2 @ 7 6 1 1 2 6 4"
    )
    assert [rolled.total for rolled in scene.rolls("Damage")] == [4, 2]
    with pytest.raises(Refusal, match="one target"):
        armed("Bow").do("attack ann z1 bob")


@pytest.mark.rule("zomb.tag.explosive", "zomb.damage.all-locations")
def test_a_blast_keeps_its_dice_and_reaches_half_its_damage():
    scene = armed("Grenade", metres=40).play(
        "distance ann bob 40", "distance bob z1 3", "spawn strong", "distance bob z2 2"
    )
    scene.play("attack ann bob with grenade bonus 2 unaware @ 7 2 2")
    assert [scene.now("bob", pool) for pool in ("blood", "head", "torso", "left_leg")] == [16, 1, 11, 6]
    assert (scene.now("z1", "head"), scene.now("z2", "head"), scene["ann"].items) == (8, 4, {})


@pytest.mark.rule("zomb.damage.flamethrower")
def test_flame_takes_everyone_in_5_metres_and_never_explodes():
    scene = armed("Flamethrower").play("spawn strong", "attack ann z1 z2 @ 7 6 1 1 1")
    assert (scene.now("z1", "head"), scene.now("z2", "head")) == (1, 6)
    with pytest.raises(Refusal, match="out of range"):
        armed("Flamethrower", metres=6).do("attack ann z1")


@pytest.mark.rule("zomb.damage.mine")
@pytest.mark.parametrize(("face", "also"), [(1, "right_leg"), (2, "torso")])
def test_a_mine_takes_a_leg_and_a_neighbour(face, also):
    scene = armed("Mine").play(f"attack ann bob with mine @ 7 1 {face} 2 2")
    hurt = {name for name, pool in scene["bob"].pools.items() if pool.now == pool.max - 4}
    assert hurt == {"blood", "left_leg", also}


@pytest.mark.rule("zomb.tag.stacks")
def test_dynamite_stacks():
    scene = Scene().play(
        "give ann dynamite 3", "spawn strong", "attack ann z1 with dynamite shots 3 @ 7 1 1 1 1 1 2"
    )
    assert (scene.roll("Damage").total, scene["ann"].items) == (7, {})


@pytest.mark.rule("zomb.tag.thrown", "zomb.weapon-variants")
def test_a_knife_flies_10_metres_once_the_gm_allows_it():
    scene = armed("Knife", metres=11, projectiles=1)
    with pytest.raises(Refusal, match="not made for throwing"):
        scene.do("attack ann z1 throw")
    with pytest.raises(Refusal, match="out of range"):
        scene.play("fit ann knife thrown", "attack ann z1 throw")
    scene.play("distance ann z1 10", "attack ann z1 throw @ 6 12 4")
    assert scene.now("z1", "head") == 3


@pytest.mark.rule("zomb.weapon-variants")
def test_a_titanium_crowbar():
    scene = armed("Crowbar").play(
        "fit ann crowbar exhausting", "fit ann crowbar exhausting", "alter ann crowbar dur 11 titanium"
    )
    assert (stats(scene)["dur"], scene["ann"].items["crowbar"].tags) == (11, ("tool",))


@pytest.mark.rule("zomb.mod.bayonet", "zomb.tag.melee")
def test_a_bayonet_beats_a_rifle_butt():
    scene = armed("Hunting Rifle")
    assert scene.play("attack ann z1 swing @ 7 6 4").roll("Damage").total == 3
    assert scene.play("fit ann hunting bayonet", "attack ann z1 swing @ 7 6 4").roll("Damage").total == 7
    assert armed("Throwing Axes").play("attack ann z1 with throwing swing @ 7 6 4").roll("Damage").total == 6
    with pytest.raises(Refusal, match="does not take"):
        armed("Light Handgun").do("fit ann light bayonet")


@pytest.mark.rule("zomb.mod.laser-sight", "zomb.mod.suppressor")
def test_a_laser_sight_and_a_suppressor():
    scene = armed("Light Handgun").play("fit ann light laser", "fit ann light suppressor", "act ann aim 5")
    scene.play("attack ann z1 @ 1 3")
    assert (scene.bonus("Handguns"), scene.state.drawn) == (3, 0)
    with pytest.raises(Refusal, match="already"):
        scene.do("fit ann light laser")


@pytest.mark.rule("zomb.mod.scope")
@pytest.mark.parametrize(("metres", "penalty", "dice"), [(31, 0, 2), (61, 0, 1)])
def test_a_scope_helps_the_roll_and_not_the_damage(metres, penalty, dice):
    scene = armed("Hunting Rifle", metres=metres).play(
        "fit ann hunting scope", f"attack ann z1 @ 7 6 {'1 ' * dice}"
    )
    assert (scene.bonus("Rifles"), scene.roll("Damage").total) == (penalty, dice)


@pytest.mark.rule("zomb.mod.sawed-off")
def test_a_sawed_off_shotgun():
    scene = armed("Hunting Shotgun", metres=4).play("fit ann hunting sawed-off", "attack ann z1 @ 8 6 4 4")
    assert (scene.roll("Damage").total, stats(scene)["enc"]) == (8 - 2 - 1, 1)


@pytest.mark.rule("zomb.optional.strafing")
def test_strafing_takes_the_round_and_10_rounds():
    with pytest.raises(Refusal, match="optional rule"):
        armed("Assault Rifle").do("attack ann z1 strafe")
    scene = armed("Assault Rifle", "strafing").play("fight", "attack ann bob z1 strafe @ 7 12 4")
    assert (scene.now("bob"), scene.now("z1", "head"), stats(scene)["loaded"]) == (20, 4, 20)
    with pytest.raises(Refusal, match="no Minor Action"):
        scene.do("act ann aim")
    assert len(armed("Flamethrower", "strafing").play("attack ann z1 strafe @ 1").rolls("Fuel")) == 2


@pytest.mark.rule("zomb.optional.stopping-power")
@pytest.mark.parametrize(
    ("weapon", "metres", "dice", "tn"),
    [
        ("Light Handgun", 1, 2, 3),
        ("Hunting Rifle", 1, 3, 4),
        ("Hunting Rifle", 31, 2, 3),
        ("Hunting Shotgun", 1, 3, 4),
        ("Assault Rifle", 1, 3, 7),
    ],
)
def test_stopping_power(weapon, metres, dice, tn):
    scene = armed(weapon, "stopping-power", metres=metres).play(f"attack ann z1 @ 8 6 {'1 ' * dice} {tn - 1}")
    assert scene.roll("Meat, to stay").target == tn and "floored" in scene["z1"].conditions
    assert not armed(weapon).play(f"attack ann z1 @ 8 6 {'1 ' * dice}").rolls("Meat, to stay")


@pytest.mark.rule("zomb.optional.stopping-power")
@pytest.mark.parametrize(("trait", "bonus"), [("perk.hard-to-kill", 2), ("flaw.feeble", -2)])
def test_who_stands_up_to_a_bullet(trait, bonus):
    scene = Scene("stopping-power", traits=trait).play(
        "give bob light handgun", "attack bob ann unaware @ 7 6 1 1"
    )
    assert scene.bonus("Meat, to stay") == bonus

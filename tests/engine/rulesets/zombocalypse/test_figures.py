"""The printed numbers, and the edge of each: one point more or less changes the outcome."""

import csv

import pytest

from deadlog.engine.rulesets.zombocalypse.field import weapons
from tests.engine.rulesets.zombocalypse.support import SAMPLES, Scene, refuses, said


@pytest.mark.rule("zomb.weapons.melee", "zomb.weapons.firearms", "zomb.weapons.other")
def test_every_number_and_tag_of_the_44_weapons():
    printed = list(csv.DictReader((SAMPLES / "weapons.csv").read_text(encoding="utf-8").splitlines()))
    assert len(printed) == 44
    for row in printed:
        name, damage = row.pop("name"), row.pop("damage")
        item = weapons.fists().item if name == weapons.FISTS else weapons.make(name)
        assert set(item.tags) == set(row.pop("tags").split()), name
        assert weapons.rows()[name].get("optional", []) == row.pop("optional").split(), name
        dice, _, sides = damage.partition("d")
        row |= {"dice": dice, "sides": sides, "bonus": ""} if sides else {"dice": "", "bonus": damage}
        assert {stat: item.stats.get(stat, 0) for stat in row} == {
            stat: int(value or 0) for stat, value in row.items()
        }, name


@pytest.mark.rule("zomb.skill.mastery")
def test_rank_4_is_not_mastery():
    scene = Scene(gear=["Axe"], hefted_weapons=4).play("fight", *["attack ann bob @ 1", "next", "next"] * 6)
    assert scene.now("ann", "breath") == 8


@pytest.mark.rule("zomb.perk.weapon-master")
def test_a_weapon_master_swings_an_exhausting_weapon_once_an_action():
    scene = Scene(traits="perk.weapon-master", gear=["Axe"]).play("fight", *["attack ann bob @ 1"] * 2)
    refuses(scene, "attack ann bob", "no Skill Action")


@pytest.mark.rule("zomb.durability")
@pytest.mark.parametrize(("faces", "left"), [("8 6 1 5", 9), ("7 6 1 6 1", 9), ("8 6 1 6 1", 8)])
def test_a_chainsaw_wears_only_when_every_die_shows_its_top(faces, left):
    scene = Scene(gear=["Chainsaw"]).play("spawn strong", f"attack ann z1 @ 7 6 {faces}")
    assert scene["ann"].items["chainsaw"].stats["dur"] == left


@pytest.mark.rule("zomb.mod.scope")
def test_a_scope_offsets_2_and_no_more():
    scene = Scene(gear=["Rifle"]).play(
        "fit ann rifle scope", "alter ann rifle dice 4 x", "distance ann bob 91"
    )
    assert scene.play("attack ann bob @ 1").bonus("Rifles") == -1


@pytest.mark.rule("zomb.mod.suppressor")
def test_a_suppressor_takes_off_1():
    assert Scene(gear=["Rifle"]).play("fit ann rifle suppressor", "attack ann bob @ 1 4").state.drawn == 4


@pytest.mark.rule("zomb.tag.explosive")
def test_a_blasts_radius_rounds_up():
    scene = Scene(gear=["Grenade"]).play("spawn strong", "attack ann z1 with grenade @ 7 2 3")
    assert "reaches 3 m" in said(scene)


@pytest.mark.rule("zomb.perk.martial-arts")
@pytest.mark.parametrize(("face", "head"), [(10, 5), (9, 8)])
def test_martial_arts_shifts_an_aimed_blow_1_further(face, head):
    scene = Scene(traits="perk.martial-arts").play(
        "spawn strong", "act ann aim", f"attack ann z1 @ 7 {face} 2"
    )
    assert scene.now("z1", "head") == head


@pytest.mark.rule("zomb.perk.hard-to-kill")
def test_hard_to_kill_steadies_the_spirit_of_the_wounded():
    assert Scene(traits="perk.hard-to-kill").play("attack bob ann unaware @ 7 6 1").bonus("Brains") == 2


@pytest.mark.rule("zomb.zombie")
def test_a_d12_picks_the_kind():
    scene = Scene().play("spawn zombie 40")
    kinds = ["weak"] * 3 + ["average"] * 7 + ["strong", "fast"]
    rolls = scene.rolls("kind")
    assert {rolled.sides for rolled in rolls} == {(12,)}
    assert [foe.kind for foe in scene.state.foes] == [kinds[rolled.total - 1] for rolled in rolls]


@pytest.mark.rule("zomb.zombie.floored")
@pytest.mark.parametrize(("kind", "blow"), [("weak", 4), ("average", 6), ("strong", 9), ("fast", 5)])
def test_what_floors_each_kind(kind, blow):
    scene = Scene().play(f"spawn {kind}", f"hurt z1 {blow - 1} torso")
    assert not scene["z1"].conditions
    assert "floored" in scene.play(f"hurt z1 {blow} torso")["z1"].conditions


@pytest.mark.rule("zomb.zombie.flee")
def test_a_9_outruns_a_fast_one():
    scene = Scene(grace=10).play("spawn fast", "fight")
    scene.run(lambda play: play.rules.combat.escape(play, play["ann"]), [9])
    assert scene.roll("Flee").passed


@pytest.mark.rule("zomb.initiative")
def test_a_survivor_goes_before_a_raider_of_the_same_speed_and_better_grace():
    scene = Scene(speed=1, grace=6).play("spawn raider", "fight ann r1")
    assert scene["r1"].scores["speed"] == scene["ann"].scores["speed"]
    assert scene.state.fight.order == ["ann", "r1"]


@pytest.mark.rule("zomb.disease.symptoms")
def test_the_deaf_wake_to_no_noise():
    scene = Scene().play("sicken ann deaf @ 1", "rest ann asleep", "wake ann noise 12 @ 8")
    assert "asleep" in scene["ann"].conditions

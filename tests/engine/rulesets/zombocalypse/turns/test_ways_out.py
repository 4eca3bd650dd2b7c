"""Running away, holding the wall, and patching up afterward."""

import pytest

from deadlog.events.fights import Attacked
from tests.engine.rulesets.zombocalypse.field.support import grab, told
from tests.engine.rulesets.zombocalypse.support import Scene


def escape(scene, *faces):
    scene.run(lambda play: play.rules.combat.escape(play, play["ann"]), faces)
    return scene


def defend(scene, shoot, *faces):
    scene.run(lambda play: play.rules.combat.defend_wall(play, play["ann"], play["z1"], shoot), faces)
    return scene


def patch_up(scene, *faces):
    scene.run(lambda play: play.rules.health.patch_up(play, play.state.survivors), faces)
    return scene


@pytest.mark.rule("zomb.zombie.flee")
@pytest.mark.parametrize(
    ("lines", "chance"),
    [(["spawn raider"], 8 / 12), (["spawn weak", "spawn fast"], 4 / 12), (["spawn weak", "hurt ann 20"], 0)],
)
def test_the_chance_of_getting_clear(lines, chance):
    scene = Scene(grace=12).play(*lines, "fight")
    assert scene.rules.combat.escape_chance(scene.state, scene["ann"]) == pytest.approx(chance)


@pytest.mark.rule("zomb.zombie.flee")
def test_running_breaks_a_grip():
    scene = escape(grab(Scene().play("spawn weak", "fight"), "z1", "ann"), 5)
    assert told(scene) == ["escaped"] and not scene["z1"].conditions


@pytest.mark.rule("zomb.zombie.flee")
def test_the_fastest_chaser_gets_the_parting_blow():
    scene = escape(Scene().play("spawn strong", "spawn average", "fight"), 2, 6, 2)
    assert (scene.roll("Scratch").who, told(scene)[0]) == ("z2", "caught-fleeing")
    scene = escape(Scene().play("spawn raider", "fight"), 2, 6)
    assert scene.now("ann", "torso") == 9 and not scene.rolls("Scratch")


@pytest.mark.rule("zomb.zombie.wall")
@pytest.mark.parametrize(("shoot", "weapon", "loaded"), [(False, "club", 10), (True, "light handgun", 9)])
def test_the_wall_is_held_with_a_gun_only_when_told(shoot, weapon, loaded):
    scene = defend(Scene(gear=["Club", "Light Handgun"]).play("spawn strong"), shoot, 6)
    assert (scene.one(Attacked).weapon, scene["ann"].readied("gun").stats["loaded"]) == (weapon, loaded)
    assert scene.now("z1", "head") == 8


@pytest.mark.rule("zomb.zombie.wall", "zomb.durability")
@pytest.mark.parametrize(("face", "durability"), [(7, 9), (8, 8)])
def test_an_empty_gun_gives_way_to_a_club_that_can_wear(face, durability):
    scene = defend(Scene(gear=["Club", "handgun"]).play("spawn strong"), True, 7, face)
    assert (scene["z1"].cause_id, scene["ann"].readied("melee").stats["dur"]) == ("blow", durability)


def wall_rate(scene, shoot=False):
    return scene.rules.combat.wall_rate(scene.state, scene["ann"], shoot)


def test_the_winded_do_not_hold_the_wall():
    scene = Scene().play("spawn weak", "set ann breath 0 x")
    assert wall_rate(scene) == 0
    assert not defend(scene, False).events


def test_the_share_of_blows_that_tell_counts_wounds_adding_up():
    """A d8 hits 2 times in 8, and a fist deals 1 to 4. In 12 of the dead, 3 have Head 3 and 7 have Head 5."""
    hits = {3: 1.5625, 4: 1.953125, 5: 2.441406, 8: 3.596497}
    usual = (3 * hits[3] + 7 * hits[5] + hits[8] + hits[4]) / 12
    assert wall_rate(Scene()) == pytest.approx(2 / 8 / usual)


def test_a_gun_counts_toward_that_share_only_when_it_is_used():
    scene = Scene(gear=["Light Handgun"])
    assert wall_rate(scene, True) > wall_rate(scene) == wall_rate(Scene())


@pytest.mark.parametrize(("breath", "after"), [(5, 7), (6, 6)])
def test_those_at_half_breath_take_a_breather(breath, after):
    scene = patch_up(Scene().play(f"set ann breath {breath} x"), *[4] * (breath != after))
    assert scene.now("ann", "breath") == after


@pytest.mark.parametrize(
    ("cy", "first"),
    [({"brains": 10}, "cy"), ({"brains": 6, "first_aid": 1}, "ann"), ({"brains": 4, "first_aid": 3}, "cy")],
)
def test_the_best_medic_goes_first_with_a_medkit(cy, first):
    scene = Scene()
    scene.person("Cy", **cy)
    patch_up(scene.play("stock medkits 1", "hurt bob 24"), 4 if cy["brains"] == 4 else 6, 1)
    assert (scene.first_check.who, scene.state.stores["medkits"]) == (first, 0)
    assert "stops-bleeding" in told(scene)

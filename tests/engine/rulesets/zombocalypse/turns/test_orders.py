"""What each order beyond the plain turn does."""

import pytest

from deadlog.engine.rulesets.zombocalypse.checks.breath import lose
from deadlog.engine.rulesets.zombocalypse.turns.tactics import TACTICS
from deadlog.engine.rulesets.zombocalypse.wording import because
from deadlog.events.fights import Attacked
from tests.engine.rulesets.zombocalypse.field.support import spent
from tests.engine.rulesets.zombocalypse.turns.test_tactics import chance, fight


def orders(scene, foe="z1", who="ann"):
    return {move.key: move for move in TACTICS.orders(scene.state, scene[who], scene[foe])}


def give(scene, key, *faces, **whom):
    scene.run(orders(scene, **whom)[key].act, faces)
    return scene


@pytest.mark.rule("zomb.solo-orders")
@pytest.mark.parametrize(("first", "dodge"), [("flank", -1), ("guard", 0)])
def test_the_second_to_flank_is_harder_to_dodge(first, dodge):
    scene = fight(foes="raider")
    give(scene, first, *[1] * (2 if first == "flank" else 1), foe="r1", who="bob")
    give(scene, "flank", 8, 1, 1, 1, 1, 1, foe="r1")
    assert sum(part.amount for part in scene.roll("Dodge").modifiers if part.rule == "zomb.flank") == dodge
    assert spent(scene) == (2, 1)


def test_the_dead_are_not_flanked():
    assert "flank" not in orders(fight())


def test_a_burst_spends_five_rounds_for_another_die():
    scene = fight(gear=["Assault Rifle"], assault_weapons=3, meat=6)
    assert "burst" not in orders(fight("alter ann assault loaded 4 x", gear=["Assault Rifle"]))
    give(scene, "burst", 8, 12, 1, 1, 1, 2)
    assert (scene.first_check.total, scene.roll("Damage").faces) == (8 + 3 - 3, (1, 1, 1, 2))
    assert (scene["ann"].readied("gun").stats["loaded"], scene["z1"].fate) == (25, "dead")


@pytest.mark.rule("zomb.solo-orders")
def test_a_bomb_catches_those_as_far_off_as_its_target():
    far = ("distance ann z1 9", "distance ann z2 9", "distance ann z3 10")
    scene = fight(*far, foes="average 3", gear=["Grenade"])
    assert chance(orders(scene)["throw-grenade"]) == 2 / 8
    give(scene, "throw-grenade", 7, 2, 3)
    assert ([scene[key].fate for key in ("z1", "z2", "z3")], scene["ann"].items) == (["dead", "dead", ""], {})


@pytest.mark.parametrize(("metres", "thrown"), [(1, False), (2, True)])
def test_nothing_is_thrown_at_arms_length(metres, thrown):
    assert ("throw-grenade" in orders(fight(f"distance ann z1 {metres}", gear=["Grenade"]))) == thrown


def test_a_thrown_weapon_kills_and_is_out_of_hand():
    scene = give(fight("distance ann z1 3", gear=["Throwing Axes"]), "throw-throwing-axes", 7, 12, 5)
    assert (scene["z1"].fate, scene["ann"].items["throwing-axes"].stats["thrown"]) == ("dead", 1)


@pytest.mark.rule("zomb.perk.martial-arts.key")
def test_a_flurry_makes_three_blows_of_the_first():
    scene = give(fight(traits="perk.martial-arts"), "martial-arts", 1, 1, 1, 1)
    assert (len(scene.all(Attacked)), scene.state.complications) == (4, 1)
    assert "martial-arts" not in orders(fight(traits="perk.martial-arts", gear=["Improvised Club"]))


@pytest.mark.rule("zomb.perk.fit.key")
def test_the_fit_get_their_breath_back_from_half_and_still_strike():
    scene = fight(traits="perk.fit")
    scene.run(lambda play: lose(play, "ann", 5, rule="", cause=because("fighting")))
    assert "fit" not in orders(scene)
    scene.run(lambda play: lose(play, "ann", 1, rule="", cause=because("fighting")))
    give(scene, "fit", 4, 1, 1)
    assert (scene.now("ann", "breath"), len(scene.all(Attacked)), scene.state.complications) == (10, 2, 1)

"""What gear is worth, how it is shown, and what bad luck does to it."""

import pytest

from deadlog.engine.rulesets.zombocalypse.field import weapons
from tests.engine.rulesets.zombocalypse.field.support import told
from tests.engine.rulesets.zombocalypse.support import Scene


@pytest.mark.parametrize(
    ("name", "ann", "worth"),
    [
        ("Club", {}, 6.5 * 2 / 8),
        ("Club", {"meat": 4}, 4.5 * 0.05),
        ("Light Handgun", {"handguns": 2}, 7 * 4 / 8),
        ("Leathers", {}, 2),
        ("a teddy bear", {}, 0),
    ],
)
def test_what_gear_is_worth(name, ann, worth):
    scene = Scene(**ann)
    assert scene.rules.equipment.benefit(scene.state, scene["ann"], weapons.make(name)) == pytest.approx(
        worth
    )


@pytest.mark.rule("zomb.durability")
def test_bad_luck_takes_3_durability():
    scene, worn = Scene(gear=["Club"]), []
    for who in ("bob", "ann"):
        scene.run(lambda play, who=who: worn.append(play.rules.equipment.wear_out(play, play[who])))
    assert (worn, scene["ann"].items["club"].stats["dur"]) == ([False, True], 6)


@pytest.mark.rule("zomb.weapon-variants")
def test_a_tag_is_switched_on_and_off():
    scene = Scene(gear=["Knife"]).play("fit ann knife reach")
    assert (scene["ann"].items["knife"].tags, told(scene)) == (("agile", "reach"), ["tag-gained"])
    scene.play("fit ann knife reach")
    assert (scene["ann"].items["knife"].tags, told(scene)) == (("agile",), ["tag-lost"])


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (["give ann helmet"], "helmet (armour 2)"),
        (["give ann chainsaw"], "chainsaw (Meat+2d6, Dur 9, fuel 5)"),
        (["give ann rifle", "fit ann rifle scope"], "rifle (3d8, 20/20 loaded, scope)"),
        (["give ann club", "alter ann club dur 0 x"], "club (Meat+2, broken)"),
        (["give ann hatchet", "attack ann bob throw @ 1"], "hatchet (Meat+2, Dur 9, 1 to pick up)"),
        (["give ann arrows 2"], "arrows x2"),
    ],
)
def test_a_sheet_shows_an_items_numbers(lines, shown):
    (item,) = Scene().play(*lines)["ann"].items.values()
    assert weapons.describe(item) == shown

import pytest
from attrs import evolve

from deadlog.engine.core.state import DAY
from deadlog.engine.mechanics import clock
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import body, bonds, habits, skills, vibes
from deadlog.engine.rulesets.zombocalypse.character.modifiers import bonus, chosen_tags, granted
from deadlog.events.records import Condition, Item
from tests.engine.rulesets.zombocalypse.support import Scene, changed, solo


def days(scene, number):
    scene.run(lambda play: clock.pass_time(play, number * DAY))
    return scene


def test_the_last_point_of_blood_or_breath_keeps_somebody_going():
    ann = Scene()["ann"]
    assert [body.senseless(changed(ann, blood=left)) for left in (1, 0)] == [False, True]
    assert [body.exhausted(changed(ann, breath=left)) for left in (1, 0)] == [False, True]
    assert [body.bad_shape(changed(ann, blood=left)) for left in (11, 10)] == [False, True]


def test_numbers_have_floors():
    ann = Scene()["ann"]
    starving = {"hungry": Condition("hungry", level=99)}
    husk = evolve(ann, attributes={}, scores={}, conditions=starving, rolls={})
    assert (body.die(husk, keys.MEAT), body.encumbrance(husk)) == (1, 1)
    assert (body.breath_cap(husk), body.speed(husk), bonds.maximum(husk), vibes.modifier(husk)) == (
        0,
        0,
        0,
        0,
    )
    assert body.now(evolve(ann, pools={}), keys.KARMA) == 0
    assert [skills.stepped(4, -2), skills.stepped(12, 1), skills.stepped(8, -1)] == [0, 12, 6]


@pytest.mark.parametrize(
    ("stats", "load"), [({}, 3), ({"enc": 0}, 0), ({"enc": 2, "thrown": 1}, 4), ({"thrown": 3}, 0)]
)
def test_a_load_leaves_out_what_was_thrown(stats, load):
    assert body.load(evolve(Scene()["ann"], items={"x": Item("x", "x", count=3, stats=stats)})) == load


def test_a_missing_leg_lays_somebody_prone_only_once():
    lame, maimed = (Scene(traits=f"flaw.missing-limb={limb}")["ann"] for limb in ("left_leg", "right_arm"))
    assert granted(lame, "crawling") and not granted(maimed, "crawling")
    lying = evolve(lame, conditions={"prone": Condition("prone")})
    assert [bonus(who, "check", "dodge") for who in (lame, lying)] == [-2, -2]
    assert (bonus(lame, "speed"), bonus(maimed, "check", "group:combat")) == (-2, -1)


def test_a_specialty_counts_as_its_skill():
    ann = Scene(traits="perk.knowledgeable=language perk.fit")["ann"]
    assert chosen_tags(ann, "language:welsh") == ["chosen:zomb.perk.knowledgeable"]
    assert skills.label("language:welsh") == "Language (welsh)"


def test_an_animal_has_four_legs():
    scene = Scene().play("companion dog Rex")
    assert [body.location_name(scene[who], "left_arm") for who in ("rex", "ann")] == [
        "left foreleg",
        "left arm",
    ]


def test_an_addict_takes_one_dose_a_day():
    scene = Scene(traits="flaw.addiction").play("stock doses 5")
    assert [days(scene, 1).state.stores["doses"] for _ in range(3)] == [4, 3, 2]
    assert days(scene.play("spend ann dose"), 1).state.stores["doses"] == 1
    assert [habits.needs(scene[who]) for who in ("ann", "bob")] == [["doses"], []]


@pytest.mark.parametrize(("bond", "lonely"), [(1, True), (2, False)])
def test_with_no_gm_a_close_bond_is_company(bond, lonely):
    scene = solo(f"bond ann bob {bond}", traits="flaw.lecherous")
    assert "lonely" not in days(scene, 6)["ann"].conditions
    assert ("lonely" in days(scene, 1)["ann"].conditions) == lonely


def test_at_a_table_a_bond_is_not_company():
    assert "lonely" in days(Scene(traits="flaw.lecherous").play("bond ann bob 2"), 7)["ann"].conditions


@pytest.mark.parametrize(("slots", "band"), [(8, 0), (9, 1), (12, 1), (13, 2), (99, 6)])
def test_a_load_band_is_each_half_of_encumbrance_begun(slots, band):
    assert body.load_band(evolve(Scene()["ann"], items={"x": Item("x", "x", count=slots)})) == band

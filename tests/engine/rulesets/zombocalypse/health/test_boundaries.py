"""Wounds, illness and the GM's word, at the very point where they turn."""

import pytest

from deadlog.engine.mechanics import clock
from deadlog.engine.text.catalogue import because
from deadlog.events.characters import ConditionEnded, InfectionChecked
from tests.engine.rulesets.zombocalypse.field.support import told
from tests.engine.rulesets.zombocalypse.support import Scene

HOUR = 3600


def harm(scene, kind, *faces):
    scene.run(lambda play: play.rules.health.harm(play, play["ann"], kind, because("gm")), faces)
    return scene


@pytest.mark.rule("zomb.harm")
@pytest.mark.parametrize(
    ("kind", "purpose", "sides"),
    [
        ("blow", "Damage", (6,)),
        ("fall", "Falling", (6,)),
        ("scratch", "Scratch", (4,)),
        ("bite", "Bite", (6,)),
        ("gunshot", "Damage", (6, 6)),
        ("cold", "Cold", (4,)),
    ],
)
def test_the_dice_of_a_storys_harm(kind, purpose, sides):
    faces = [6] * (kind in ("scratch", "bite", "gunshot")) + [2] * len(sides)
    scene = harm(Scene(), kind, *faces)
    assert scene.roll(purpose).sides == sides
    assert len(scene.all(InfectionChecked)) == (kind in ("scratch", "bite"))


@pytest.mark.rule("zomb.harm", "zomb.disease")
@pytest.mark.parametrize(("kind", "modifier"), [("cold", 1), ("illness", -1)])
def test_cold_is_less_catching_than_illness(kind, modifier):
    assert harm(Scene(), kind).bonus("Guts against") == modifier


def test_the_dead_and_the_already_ill_are_left_alone():
    assert not harm(Scene().play("kill ann"), "blow").events
    assert not harm(Scene().play("sicken ann @ 1"), "illness").events


@pytest.mark.rule("zomb.disease.symptoms")
def test_a_fever_has_only_its_own_symptoms_and_is_thrown_off_at_plus_2():
    scene = Scene().play("sicken ann @ 2 3")
    assert (set(scene["ann"].conditions), scene.roll("Breath lost").sides) == (
        {"ill", "ill-1", "ill-breath"},
        (4,),
    )
    assert (scene.now("ann"), scene.now("ann", "breath"), set(scene["ann"].attributes.values())) == (
        20,
        7,
        {8},
    )
    assert scene["ann"].conditions["ill"].until == scene.state.clock + 24 * HOUR
    assert scene.play("wait 1d @ 2 2")["ann"].conditions["ill-breath"].level == 5
    assert (scene.bonus("Guts against"), scene["ann"].conditions["ill"].level) == (2, 2)


@pytest.mark.rule("zomb.points.first-aid")
def test_treatment_ends_an_illness_with_its_symptoms():
    assert not Scene().play("sicken bob @ 2 1", "treat ann bob @ 8 4")["bob"].conditions


@pytest.mark.rule("zomb.points.cross-species")
def test_a_vet_treats_a_person_at_minus_2():
    assert Scene().play("treat ann bob veterinary @ 1").bonus("Vet") == -2


@pytest.mark.rule("zomb.wound.arm")
def test_a_lost_limb_takes_its_lesser_hurts_with_it():
    scene = Scene().play("hurt ann 3 left_arm", "hurt ann 2 left_arm @ 2")
    assert not scene["ann"].conditions and [ended.label for ended in scene.all(ConditionEnded)] == [""]


@pytest.mark.rule("zomb.wound.duration")
def test_a_second_wound_never_shortens_the_first():
    scene = Scene().play("hurt ann 3 left_arm @ 1", "hurt ann 2 left_arm @ 8 8")
    hours = {key: (had.until - scene.state.clock) / HOUR for key, had in scene["ann"].conditions.items()}
    assert hours == {"disabled:left_arm": 23, "destroyed:left_arm": 16}


@pytest.mark.rule("zomb.damage.all-locations", "zomb.armour")
def test_a_blast_meets_each_locations_own_armour():
    scene = Scene(gear=["Grenade"]).play("give bob padding", "attack ann bob with grenade unaware @ 7 1 1")
    assert [scene.now("bob", pool) for pool in ("head", "torso", "blood")] == [3, 14, 18]


@pytest.mark.rule("zomb.spirit.trigger.wounded")
def test_only_a_fights_first_wound_shakes_them():
    scene, hit = Scene().play("fight"), "attack bob ann unaware @ 7 6 1"
    assert [len(scene.play(hit).rolls("Brains against")) for _ in range(2)] == [1, 0]


@pytest.mark.rule("zomb.infection")
def test_a_fatal_bite_is_not_told_as_an_infection():
    scene = Scene().play("spawn average", "attack z1 ann unaware @ 6", "attack z1 ann @ 8 12 6 2")
    assert "infected" not in told(scene) and "infected" in scene["ann"].conditions


@pytest.mark.rule("zomb.drowning.cpr")
def test_whoever_is_revived_does_not_rise():
    scene = Scene().play("infect ann", "set ann breath 0 x", "hurt ann 19", "hazard ann drown", "wait 6s @ 6")
    assert set(scene["ann"].conditions) == {"infected", "drowned", "rising"}
    assert scene["ann"].conditions["drowned"].until == scene.state.clock + 300
    scene.play("hazard ann cpr by bob @ 8")
    assert (set(scene["ann"].conditions), scene.now("ann")) == ({"infected"}, -3)


@pytest.mark.rule("zomb.hunger")
def test_what_starvation_took_is_not_mended():
    scene = Scene(first_aid=2).play("hurt bob 1", *["sleep meals 0"] * 4)
    starved = scene["bob"].conditions["starved"].level
    assert (
        scene.play("set ann breath 5 x", "hurt bob 1", "treat ann bob bonus 9 @ 8 10").now("bob")
        == 20 - starved
    )


def test_blood_set_by_hand_stops_the_dying_only_above_0():
    scene = Scene().play("hurt ann 22")
    assert ["bleeding" in scene.play(f"set ann blood {n} x")["ann"].conditions for n in (0, 1)] == [
        True,
        False,
    ]


def test_a_zombies_head_set_by_hand():
    scene = Scene().play("spawn weak")
    assert [scene.play(f"set z1 head {n} x")["z1"].fate for n in (1, 0)] == ["", "dead"]


@pytest.mark.rule("zomb.infection.end")
def test_the_table_is_warned_when_a_body_gets_up():
    scene = Scene().play("infect ann", "kill ann")
    scene.run(lambda play: clock.pass_time(play, HOUR))
    assert "rises" in told(scene) and scene.rolls("Brains against")


@pytest.mark.rule("zomb.disease.symptoms")
def test_an_illness_that_takes_the_last_of_an_attribute():
    assert Scene(guts=4).play("sicken ann weakens guts @ 1")["ann"].cause_id == "illness"
    scene = Scene(brains=4).play("sicken ann weakens brains @ 1")
    assert "coma" in scene["ann"].conditions and not scene.play("wait 1d @ 8")["ann"].conditions


@pytest.mark.rule("zomb.armour")
def test_thick_armour_keeps_a_blast_off_what_it_covers():
    scene = Scene(gear=["Grenade"]).play("give bob riot gear", "attack ann bob with grenade unaware @ 7 1 1")
    assert [scene.now("bob", pool) for pool in ("head", "torso")] == [3, 15]

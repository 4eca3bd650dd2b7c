"""Breath, sleep, hunger, illness, loads and other hazards."""

import pytest

from deadlog.engine.text.catalogue import reason
from deadlog.events.errors import Refusal
from tests.engine.rulesets.zombocalypse.field.support import spent
from tests.engine.rulesets.zombocalypse.support import Scene

HOUR = 3600


def winded(**ann):
    return Scene(**ann).play("set ann breath 1 x")


def hurt(*options, **ann):
    """Hurt, but not so badly that the day tells on her Spirit."""
    return Scene(*options, **ann).play("hurt ann 8", "remove bob")


def laden(slots, **ann):
    return Scene(**ann).play(f'give ann {slots} called "tins"')


@pytest.mark.rule("zomb.breath", "zomb.breath.exhausted")
def test_with_no_breath_there_is_no_action_and_no_dodge():
    scene = Scene()
    assert scene.now("ann", "breath") == 5 + 5
    with pytest.raises(Refusal, match="out of Breath"):
        scene.play("set ann breath 0 x", "check ann wit")
    assert not scene.play("attack bob ann @ 7 6 1").rolls("Dodge")
    assert scene.play("rest ann @ 1", "check ann wit @ 7").first_check.passed


@pytest.mark.parametrize(
    ("line", "ann", "gained", "minutes"),
    [
        pytest.param("rest ann @ 1", {}, 1, 15, marks=pytest.mark.rule("zomb.breath.rest-short")),
        ("rest ann @ 7", {}, 4, 15),
        pytest.param("rest ann hour @ 1 6", {}, 6, 60, marks=pytest.mark.rule("zomb.breath.rest-hour")),
        ("rest ann hour @ 1 1", {}, 1, 60),
        pytest.param(
            "act ann second-wind @ 1 5", {"karma": 1}, 3, 0, marks=pytest.mark.rule("zomb.karma.breath")
        ),
        pytest.param(
            "key ann fit @ 1 5", {"traits": "perk.fit"}, 5, 0, marks=pytest.mark.rule("zomb.perk.fit.key")
        ),
        pytest.param("sleep", {}, 9, 24 * 60, marks=pytest.mark.rule("zomb.breath.rest-night")),
        pytest.param("sleep 4 @ 8", {}, 6, 24 * 60, marks=pytest.mark.rule("zomb.breath.lost-sleep")),
    ],
)
def test_getting_breath_back(line, ann, gained, minutes):
    scene = winded(**ann).play(line)
    assert (scene.now("ann", "breath") - 1, scene.state.clock - 6 * HOUR) == (gained, minutes * 60)


@pytest.mark.rule("zomb.breath.extra-effort")
def test_extra_effort_is_for_the_body():
    scene = Scene().play("attack ann bob spend effort @ 1")
    assert (scene.bonus("Brawling"), scene.now("ann", "breath")) == (1, 8)
    with pytest.raises(Refusal, match="cannot spend"):
        scene.do("check ann search spend effort")


@pytest.mark.rule("zomb.breath.sustained")
@pytest.mark.parametrize(("line", "lost"), [("march 3h", 3), ("march 45m ann every 10", 4)])
def test_a_march_drains_breath(line, lost):
    assert Scene().play(line).now("ann", "breath") == 10 - lost


@pytest.mark.rule("zomb.recovery", "zomb.sleep")
@pytest.mark.parametrize(("face", "healed"), [(6, 0), (7, 1), (8, 1), (9, 2), (10, 2), (11, 3)])
def test_recovery_counts_full_pairs(face, healed):
    scene = hurt(guts=12).play(f"sleep @ {face}")
    assert scene.now("ann") == 12 + healed and not scene["ann"].conditions


@pytest.mark.rule("zomb.sleep.short")
@pytest.mark.parametrize(("hours", "checks"), [(7, [-2]), (6, [-2]), (5, [])])
def test_a_short_night(hours, checks):
    scene = hurt().play(f"sleep {hours}")
    assert [rolled.total - rolled.natural for rolled in scene.rolls("Recovery")] == checks
    assert "groggy" in scene["ann"].conditions


@pytest.mark.rule("zomb.sleep.groggy")
@pytest.mark.parametrize(("face", "hours"), [(2, 4), (7, 4), (9, 2), (12, 1)])
def test_grogginess(face, hours):
    scene = Scene(meat=12).play(f"sleep 6 @ {face}", f"wait {hours * 60 - 1}m")
    assert scene.play("check ann wit").bonus("Wit") == -1
    assert scene.play("wait 1m", "check ann wit").bonus("Wit") == 0


@pytest.mark.rule("zomb.sleep.wake", "zomb.noise.hearing")
def test_waking_a_sleeper():
    scene = Scene().play("rest asleep", "wake ann @ 8")
    assert "asleep" in scene["ann"].conditions
    assert set(scene.play("wake ann noise 4 @ 5")["ann"].conditions) == {"groggy"}
    scene.play("fight", "wake bob by ann")
    assert set(scene["bob"].conditions) == {"groggy"} and spent(scene)[0] == 1


@pytest.mark.rule("zomb.sleep.interrupted")
@pytest.mark.parametrize(("hours", "groggy"), [(9, True), (10, False)])
def test_each_waking_adds_an_hour(hours, groggy):
    scene = Scene().play("rest ann asleep", "wake ann by bob", f"sleep {hours} woken 1")
    assert ("groggy" in scene["ann"].conditions) == groggy


@pytest.mark.rule("zomb.perk.good-sleep")
def test_good_sleep():
    scene = Scene(traits="perk.good-sleep").play("rest ann asleep", "wake ann chosen")
    assert not scene.rolls("Perception") and scene.bonus("Meat") == 2
    assert not scene.play("sleep 6 woken 3")["ann"].conditions


@pytest.mark.rule("zomb.perk.good-sleep.key", "zomb.perk.good-sleep.key-alt")
def test_good_sleeps_key_benefits():
    scene = hurt(traits="perk.good-sleep").play("key ann good sleep")
    with pytest.raises(Refusal, match="already"):
        scene.do("key ann good sleep alert")
    assert scene.play("sleep 4").bonus("Recovery") == 0
    scene.play("key ann good sleep alert", "rest ann asleep", "wake ann")
    assert not scene.rolls("") and not scene["ann"].conditions


@pytest.mark.rule("zomb.flaw.troubled-sleep")
def test_troubled_sleep():
    scene = hurt(traits="flaw.troubled-sleep", guts=12, meat=12).play("set ann breath 1 x", "sleep 10 @ 9")
    assert (scene.now("ann"), scene.now("ann", "breath"), scene["ann"].conditions) == (13, 8, {})
    scene.play("sleep 8 @ 1 12")
    assert (
        scene["ann"].conditions["groggy"].until == scene.state.clock + 2 * HOUR and scene.bonus("Meat") == -2
    )
    assert scene.play("wait 2h", "rest ann asleep", "wake ann @ 1").bonus("Perception") == -4


@pytest.mark.rule("zomb.perk.quick-healer", "zomb.perk.quick-healer.key")
def test_a_quick_healer():
    scene = hurt(traits="perk.quick-healer")
    scene.do("sleep @ 4")
    scene.choose("quick-healer", [5])
    assert scene.now("ann") == 14


@pytest.mark.rule("zomb.flaw.lingering-wound")
def test_a_lingering_wound():
    scene = Scene(traits="flaw.lingering-wound").play("hurt ann 8", "sleep @ 8")
    assert scene.now("ann") == 12
    assert scene.play("treat bob ann @ 8 3").now("ann") == 12
    assert scene.play("wait 1d", "treat bob ann @ 8 4").now("ann") == 13
    assert scene.play('give ann 13 called "tins"', "wait 6s").bonus("Meat") == 0


@pytest.mark.rule("zomb.house.rest-mends", "zomb.beds")
def test_rest_and_beds_mend():
    assert hurt("rest-mends").play("sleep @ 1").now("ann") == 13
    assert hurt("rest-mends").play("sleep meals 2 @ 8 1").now("ann") == 12
    assert hurt().play("stock beds 1", "sleep @ 1").now("ann") == 13


@pytest.mark.rule("zomb.hunger")
def test_hunger_takes_breath_then_blood_and_gives_neither_back_without_food():
    scene = Scene().play("remove bob", *["sleep meals 0"] * 3)
    assert (scene.now("ann", "breath"), scene.now("ann")) == (1, 20)
    scene.play("sleep meals 0 @ 3", "sleep meals 1", "rest ann hour")
    assert (scene.now("ann", "breath"), scene.now("ann")) == (0, 17)
    scene.play("sleep meals 2 @ 8 7")
    assert (scene.now("ann", "breath"), scene.now("ann")) == (9, 18)


@pytest.mark.rule("zomb.perk.fasting")
def test_fasting_is_a_step_better_at_everything():
    scene = Scene(traits="perk.fasting").play("remove bob", "sleep meals 2", *["sleep meals 0"] * 4)
    assert (scene.now("ann", "breath"), scene.now("ann")) == (2, 20)
    assert scene.play("sleep meals 1").now("ann", "breath") == 9


@pytest.mark.rule("zomb.perk.fasting.key")
def test_a_fast_goes_uncounted_on_days_1_and_4():
    scene = Scene(traits="perk.fasting").play("key ann fasting", "sleep meals 0")
    assert not scene["ann"].conditions
    with pytest.raises(Refusal, match="day 4"):
        scene.play("sleep", "key ann fasting")
    assert not scene.play("sleep", "key ann fasting", "sleep meals 0")["ann"].conditions


@pytest.mark.rule("zomb.disease")
@pytest.mark.parametrize(
    ("bonus", "face", "ill"), [(-2, 8, True), (-1, 8, False), (2, 5, False), (2, 4, True)]
)
def test_exposure(bonus, face, ill):
    assert ("ill" in Scene().play(f"sicken ann bonus {bonus} @ {face}")["ann"].conditions) == ill


@pytest.mark.rule("zomb.disease.symptoms")
def test_an_illness_worsens_at_each_interval_until_a_check_ends_it():
    scene = Scene().play(
        "sicken ann breath d4 blood d6 weakens meat penalty 2 every 2 deaf @ 1 2 3", "rest hour"
    )
    assert (scene.now("ann", "breath"), scene.now("ann"), scene["ann"].attributes["meat"]) == (8, 17, 6)
    assert scene.play("check ann wit").bonus("Wit") == -2
    scene.play("wait 47h @ 1 1 1")
    assert (scene.now("ann", "breath"), scene.now("ann"), scene["ann"].attributes["meat"]) == (7, 16, 4)
    scene.play("wait 2d @ 7")
    assert (scene["ann"].conditions, scene["ann"].attributes["meat"]) == ({}, 8)


@pytest.mark.rule("zomb.disease.symptoms")
def test_the_worst_symptoms():
    scene = Scene().play("sicken ann blind permanent @ 1", "wait 1d @ 7", "check ann perception @ 8")
    assert scene.first_check.failed
    scene.play("sicken bob coma fatal 2 @ 1")
    assert (
        scene.rules.health.vitals(scene["bob"]).down
        and scene.play("wait 1d @ 1")["bob"].cause_id == "illness"
    )


@pytest.mark.rule("zomb.falling")
@pytest.mark.parametrize(
    ("line", "lost"), [("fall 3 @ 6 2 1", 9), ("jump 3 @ 9 4", 4), ("jump 2 @ 7 1 1", 2), ("jump 1 @ 8", 0)]
)
def test_falling(line, lost):
    scene = Scene(meat=10).play(f"hazard ann {line}")
    assert (scene.now("ann"), scene.now("ann", "torso")) == (20 - lost, 15)


@pytest.mark.rule("zomb.drowning")
def test_drowning_takes_breath_then_blood_and_half_comes_back():
    scene = Scene().play("hazard ann drown", "wait 18s @ 6 6 5")
    assert (scene.now("ann", "breath"), scene.now("ann")) == (0, 13)
    assert scene.play("hazard ann surface", "wait 15m").now("ann") == 17


@pytest.mark.rule("zomb.drowning.cpr")
def test_cpr_gives_back_a_quarter_if_it_is_prompt():
    drowned = ("hazard ann drown", "wait 36s @ 6 6 6 6 6 6")
    scene = Scene().play(*drowned, "hazard ann cpr by bob @ 6")
    assert (scene["ann"].fate, scene.now("ann")) == ("dead", -6)
    assert (scene.play("hazard ann cpr by bob @ 7")["ann"].fate, scene.now("ann")) == ("", 1)
    with pytest.raises(Refusal):
        Scene().play(*drowned, "wait 5m", "hazard ann cpr by bob")


@pytest.mark.rule("zomb.load.slots")
@pytest.mark.parametrize(("rounds", "speed"), [(20, 8), (21, 7)])
def test_ammunition_takes_a_slot_for_each_20_begun(rounds, speed):
    scene = laden(5, gear=["Spear"]).play(f"give ann rifle ammo {rounds}")
    assert scene.shown("ann").scores["speed"] == speed


@pytest.mark.rule("zomb.load.bands", "zomb.load.speed", "zomb.load.injury")
@pytest.mark.parametrize(
    ("slots", "speed", "seconds", "check"),
    [
        (9, 7, HOUR, None),
        (12, 7, HOUR, None),
        (13, 7, 600, 2),
        (17, 6, 300, 2),
        (21, 6, 60, 0),
        (25, 5, 6, 0),
        (29, 5, 6, -2),
    ],
)
def test_the_bands_of_a_load(slots, speed, seconds, check):
    scene = laden(slots, meat=12).play(f"wait {seconds - 1}s" + " @ 12" * (check is not None))
    assert [rolled.total - 12 for rolled in scene.rolls("Meat")] == ([] if check is None else [check])
    assert (scene.shown("ann").scores["speed"], scene.now("ann", "breath")) == (speed, 10)
    assert scene.play("wait 1s").now("ann", "breath") == 9 and not scene.rolls("Meat")


@pytest.mark.rule("zomb.load.injury", "zomb.load.bands")
def test_a_load_injures_hourly_and_at_last_pins():
    scene = laden(13).play("wait 59m @ 5", "wait 1m @ 2")
    assert scene.now("ann") == 20 - (10 - 4)
    with pytest.raises(Refusal, match="too much"):
        laden(29).do("move ann")
    assert laden(29).play("sleep").now("ann") == 20


@pytest.mark.rule("zomb.perk.pack-mule", "zomb.perk.pack-mule.key")
def test_a_pack_mule():
    scene = laden(19, traits="perk.pack-mule").play("wait 6s @ 8")
    assert (scene.bonus("Meat"), scene.shown("ann").scores["encumbrance"]) == (4, 12)
    assert scene.play("key ann pack @ 2", "wait 119m").now("ann", "breath") == 10
    assert scene.shown("ann").scores["speed"] == 8
    assert scene.play("wait 1m").shown("ann").scores["speed"] == 7


@pytest.mark.rule("zomb.flaw.overweight", "zomb.flaw.unfit")
def test_the_overweight_and_the_unfit():
    scene = Scene(traits="flaw.overweight flaw.unfit").play("act ann swim hurry")
    shown = scene.shown("ann")
    assert (shown.scores["speed"], shown.pools["breath"].max, shown.scores["encumbrance"]) == (7, 7, 4)
    assert scene.bonus("Athletics") == 1


@pytest.mark.rule("zomb.harm")
@pytest.mark.parametrize(
    ("harm", "faces", "pool", "left"),
    [("blow", [4], "torso", 11), ("gunshot", [6, 6, 1, 2], "torso", 6), ("cold", [3, 8], "breath", 7)],
)
def test_a_storys_harm(harm, faces, pool, left):
    scene = Scene()
    scene.run(lambda play: play.rules.health.harm(play, play["ann"], harm, reason("bad luck")), faces)
    assert scene.now("ann", pool) == left


@pytest.mark.rule("zomb.breath.strenuous")
@pytest.mark.parametrize(
    ("how", "lost"), [("strenuous @ 7", 0), ("strenuous @ 6", 1), ("gruelling @ 7", 1), ("gruelling @ 6", 2)]
)
def test_hard_work_costs_more_when_it_fails(how, lost):
    assert Scene().play(f"check ann meat {how}").now("ann", "breath") == 10 - lost


@pytest.mark.rule("zomb.perk.quick-healer.key-alt")
def test_a_quick_healer_may_give_the_medic_2_more_points():
    scene = Scene(traits="perk.quick-healer").play("hurt ann 8")
    scene.do("treat bob ann @ 8 4")
    scene.choose("quick-healer")
    assert scene.now("ann") == 12 + (4 + 2) // 3 + 1

"""All that a wound, a night or a treatment changes, and which of them stop play to ask."""

import pytest

from deadlog.engine.rulesets.zombocalypse.health import healing, night
from deadlog.events.campaign import Narrated
from deadlog.events.characters import DamageTaken
from tests.engine.rulesets.zombocalypse.field.support import changes, offered, spent, told
from tests.engine.rulesets.zombocalypse.support import Scene, jobs_of, refuses, solo

HOUR = 3600
HELD = ["spawn average", "attack z1 ann unaware @ 6"]
DROWNED = ["set ann breath 0 x", "hurt ann 19", "hazard ann drown", "wait 6s @ 6"]


@pytest.mark.parametrize(
    ("lines", "moved"),
    [
        (["hurt ann 2 left_leg"], "ann left_leg -2 injury, ann blood -2 injury"),
        (["hurt ann 8 torso"], "ann torso -8 injury, ann blood -8 injury, ann breath -2 wound"),
        (["hurt ann 5 left_arm @ 1", "hurt ann 1 left_arm"], "ann torso -1 injury, ann blood -1 injury"),
        (["hurt ann 5 left_arm @ 1", "heal ann 1"], "ann blood +1"),
        (["hurt ann 20", "wait 13s"], "ann blood -2 bleeding"),
        (["hurt ann 20", "wait 5s"], ""),
        (["spawn weak", "hurt z1 2", "heal z1 1"], "z1 head +1"),
        (["infect bob", "kill bob", "attack ann bob"], "bob head -5 mercy"),
        (["hazard ann fall 1 @ 3 8"], "ann blood -3 fall"),
        (
            ["set ann breath 2 x", "hazard ann drown", "wait 6s @ 3"],
            "ann breath -2 drowning, ann blood -1 drowning",
        ),
        (["set ann breath 0 x", "hazard ann drown", "wait 6s @ 3", "hazard ann surface", "wait 899s"], ""),
        (
            ["set ann breath 0 x", "hazard ann drown", "wait 6s @ 3", "hazard ann surface", "wait 15m"],
            "ann blood +2 rest",
        ),
        (["sicken ann blood d6 breath d4 @ 1 2 3"], "ann breath -2 illness, ann blood -3 illness"),
        (["march 119m ann"], "ann breath -1 keeping-going"),
        (["hurt bob 20", "heal bob 1", "set bob breath 0 x", "march 1h"], "ann breath -1 keeping-going"),
        (["set ann breath 2 x", "attack bob ann nonlethal unaware bonus 2 @ 7 4"], "ann breath -2 beating"),
        (
            ["set ann breath 2 x", "attack bob ann nonlethal unaware bonus 2 @ 7 6 1"],
            "ann breath -2 beating, ann blood -1 beating",
        ),
        (['give ann 13 called "tins"', "wait 1s @ 4 8"], "ann blood -4 heavy-load"),
        (['give ann 13 called "tins"', "wait 1s @ 8", "rest ann hour"], ""),
        (['give ann 25 called "tins"', "fight", "next", "next @ 8"], "ann breath -1 heavy-load"),
        (['give ann 9 called "tins"', "hurt ann 1", "rest ann asleep", "wait 1h"], ""),
    ],
)
def test_what_moves(lines, moved):
    assert ", ".join(changes(Scene().play(*lines))) == moved


@pytest.mark.parametrize(
    ("lines", "who", "left"),
    [
        (["hurt ann 19"], "ann", ""),
        (["hurt ann 21", "heal ann 1"], "ann", "bleeding"),
        (["hurt ann 15", "sicken ann blood d6 @ 1 6"], "ann", "ill"),
        (["hurt ann 19", "set ann breath 0 x", "hazard ann drown", "wait 6s @ 2"], "ann", "drowning"),
        (["hazard ann drown", "wait 6s @ 2", "hazard ann surface"], "ann", ""),
        (["set ann left_leg 5 x"], "ann", "disabled:left_leg"),
        (["set ann blood 0 x"], "ann", "bleeding"),
        (["set ann brains 0 x"], "ann", "coma"),
        (["rest ann asleep", "sleep"], "ann", ""),
        (["rest ann"], "ann", ""),
        (["sleep meals 2"], "ann", "hungry"),
        (["sleep meals 2", "sleep meals 3"], "ann", ""),
        (["sicken ann deaf @ 1"], "ann", "deaf ill"),
        (["option broken-bones on", "hurt ann 3 left_arm @ 1 1 1", "hurt ann 2 left_arm @ 1"], "ann", ""),
        (["spawn weak", "hurt z1 3 torso"], "z1", ""),
        (["spawn weak", "fight", "hurt z1 4 torso", "endfight"], "z1", ""),
        ([*HELD, "kill z1"], "ann", ""),
        ([*HELD, "fight", "endfight"], "ann", ""),
        ([*HELD, "fight", "endfight"], "z1", ""),
        (["act ann prone", "hurt ann 20", "kill ann"], "ann", ""),
    ],
)
def test_the_conditions_that_are_left(lines, who, left):
    assert " ".join(sorted(Scene().play(*lines)[who].conditions)) == left


@pytest.mark.parametrize(
    ("before", "line", "asks"),
    [
        ([], "hurt ann 5 left_arm @ 2", True),
        ([], "hurt ann 3 head @ 2", False),
        (["hurt ann 13 torso"], "attack bob ann unaware @ 7 6 2", False),
        (["hurt ann 13 torso"], "attack bob ann unaware @ 7 6 4", True),
        (["hurt ann 18"], "attack bob ann unaware @ 7 6 2", False),
        (["hurt ann 18"], "attack bob ann unaware @ 7 6 4", True),
        (HELD, "attack z1 ann @ 8 6 1", True),
        ([*HELD, "infect ann"], "attack z1 ann @ 8 6 1", False),
        ([*HELD, "secret infect ann"], "attack z1 ann @ 8 6 1", True),
        (["spawn average"], "attack z1 ann unaware @ 7 6 1", True),
        (["spawn average", "option shallow-scratches on"], "attack z1 ann unaware @ 7 6 1 8", False),
        (["spawn average", "option shallow-scratches on"], "attack z1 ann unaware @ 7 6 1 1", True),
        (["hurt bob 24"], "treat ann bob @ 2", True),
        (["hurt bob 23"], "treat ann bob @ 2", False),
        (["hurt bob 15", "sicken bob blood d12 @ 1 9"], "treat ann bob @ 2", False),
    ],
)
def test_what_matters_enough_to_ask(before, line, asks):
    assert bool(offered(Scene("few-offers", karma=1).play(*before), line)) == asks


def test_a_fatal_bite_brings_no_offer_against_infection():
    scene = Scene(karma=1).play(*HELD)
    scene.do("attack z1 ann @ 8 12 6")
    scene.choose("no", [2])
    assert scene["ann"].fate == "dead" and not scene.options


@pytest.mark.parametrize(
    ("line", "purpose", "bonus"),
    [
        ("hurt ann 5 left_arm", "Guts, to keep", 0),
        ("attack z1 ann unaware @ 7 6 1", "Guts against", 0),
        ("attack bob ann with light unaware @ 7 6 1 1", "Meat, to stay", 0),
        ("attack bob ann with assault strafe", "Acrobatics, to get", 0),
        ("attack ann z1 with mine @ 1", "Demolition", 0),
        ("act bob shove ann", "Meat", 0),
        ("hazard ann jump 1", "Athletics", -1),
    ],
)
def test_a_save_is_no_action_so_a_head_wound_does_not_hinder_it(line, purpose, bonus):
    scene = Scene("stopping-power", "strafing", gear=["Mine"]).play(
        "spawn average", "give bob light handgun", "give bob assault rifle", "hurt ann 3 head @ 8", line
    )
    assert [one.total - one.natural for one in scene.rolls(purpose) if one.who == "ann"] == [bonus]


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("hurt ann 5 head", "zomb.wound.head"),
        ("hurt ann 15 torso", "zomb.wound.torso"),
        ("hurt ann 25", "zomb.death"),
    ],
)
def test_a_death_cites_its_rule(line, rule):
    assert [one.rule for one in Scene().play(line).events if hasattr(one, "killer")] == [rule]


@pytest.mark.parametrize(
    ("lines", "key", "seconds"),
    [
        (["set ann meat 12 x", "hurt ann 3 head @ 2 12 11"], "disabled:head", 12 * HOUR),
        (["set ann meat 12 x", "hurt ann 3 head @ 2 12 11"], "unconscious", HOUR),
        (["option broken-bones on", "hurt ann 5 left_leg @ 1 1 3"], "broken:left_leg", 25 * 24 * HOUR),
        (["infect ann", "kill ann"], "rising", HOUR),
        (["sicken ann every 3 @ 1"], "ill", 72 * HOUR),
    ],
)
def test_how_long_it_lasts(lines, key, seconds):
    scene = Scene().play(*lines)
    assert scene["ann"].conditions[key].until - scene.state.clock == seconds


def test_a_bone_breaks_once_and_a_secret_infection_rises_in_secret():
    scene = Scene("broken-bones").play("hurt ann 5 left_leg @ 1 1 1", "hurt ann 5 left_leg @ 8 1")
    assert not scene.rolls("Meat against")
    assert Scene().play("secret infect ann", "kill ann")["ann"].conditions["rising"].secret
    assert Scene().play("secret infect ann", "kill ann by bob")["bob"].scores["humanity"] != 14


@pytest.mark.parametrize(
    ("line", "style"),
    [("hurt ann 20", "warning"), ("hurt ann 5 left_arm @ 1", "warning"), ("hurt ann 3 head @ 1", "prose")],
)
def test_what_is_a_warning(line, style):
    assert Scene().play(line).one(Narrated).style == style


def test_blood_names_the_location_only_when_there_is_one():
    scene = Scene(gear=["Grenade"]).play("attack ann bob unaware @ 7 6 1")
    assert [(one.location, one.attacker) for one in scene.all(DamageTaken)] == [("torso", "ann")] * 2
    scene.play("attack ann bob with grenade unaware @ 7 1 1")
    assert scene.all(DamageTaken)[-1].location == "" and "wound" not in told(scene)


@pytest.mark.parametrize(("damage", "left"), [(20, 5), (24, 1)])
def test_the_rounds_left_to_the_dying(damage, left):
    assert healing.rounds_left(Scene().play(f"hurt ann {damage}")["ann"]) == left


def test_a_bad_bleed_outlasts_healing_and_its_last_round_is_whole():
    scene = Scene(traits="flaw.bleeder")
    scene.do("attack bob ann unaware @ 7 6 4")
    scene.choose("bleeder-karma")
    assert healing.rounds_left(scene["ann"]) == 11
    assert "bleeding" in scene.play("wait 54s", "heal ann 5", "set ann blood 9 x")["ann"].conditions
    assert scene.play("wait 1h")["ann"].cause_id == "bleeding-out"


@pytest.mark.parametrize(("who", "key"), [("ann", "treats-self"), ("bob", "treats")])
def test_a_treatment_job_says_whom(who, key):
    job = jobs_of(Scene().play(f"hurt {who} 3"))["treat"]
    assert (job.label.key, job.kind) == (key, "aid")


def test_treating_spends_an_action_and_a_medkit_only_if_it_works():
    scene = Scene().play("stock medkits 1", "hurt bob 9", "fight", "treat ann bob medkit @ 4")
    assert (spent(scene), scene.state.stores["medkits"], scene.bonus("First")) == ((1, 0), 1, 2)
    assert changes(scene.play("treat ann bob medkit @ 5 3")) == ["bob blood +2 treatment"]
    assert Scene().play('give ann called "surgical tools"', "treat ann bob surgery @ 1").rolls("Surgery")
    assert spent(Scene().play(*DROWNED, "spawn weak", "fight", "hazard ann cpr by bob @ 1"), "bob") == (1, 0)


def test_cpr_always_lifts_them_above_their_death_line():
    scene = Scene().play("set ann breath 0 x", "hurt ann 19", "hazard ann drown", "wait 12s @ 5 6")
    refuses(scene, "hazard ann fall 1", "is dead")
    assert scene.play("hazard ann cpr by bob @ 8").now("ann") == -4


@pytest.mark.parametrize(
    ("meals", "owed"), [((2, 2), 1), ((1, 1), 4), ((0, 1), 5), ((0, 2), 1), ((0, 0, 0, 1, 0), 14)]
)
def test_missed_meals_pile_up_until_a_day_of_two(meals, owed):
    scene = Scene().play("remove bob", *(f"sleep meals {count}" for count in meals))
    assert (scene["ann"].conditions["hungry"].level, scene.now("ann")) == (owed, 20)


def test_starving_is_a_d4_a_day_and_no_bleeding():
    scene = Scene().play("remove bob", *["sleep meals 0"] * 3, "set ann blood 1 x", "sleep meals 0 @ 2")
    assert (scene.roll("Starvation").sides, "bleeding" in scene["ann"].conditions) == ((4,), False)


@pytest.mark.parametrize(
    ("lines", "rolled"),
    [
        ([], 0),
        (["set ann left_arm 4 x", "set ann blood 20 x"], 1),
        (["hurt ann 5 left_arm @ 1", "heal ann 5"], 0),
    ],
)
def test_only_the_hurt_roll_to_recover(lines, rolled):
    assert len(Scene().play(*lines, "sleep").rolls("Recovery")) == rolled


def test_a_sleepless_night_gives_nothing_back():
    scene = Scene("rest-mends").play("stock beds 2", "hurt ann 3", "set ann breath 6 x", "sleep 0")
    assert (scene.now("ann"), scene.now("ann", "breath")) == (17, 2)
    scene = Scene(traits="perk.good-sleep").play("key ann good sleep")
    assert night.hours_needed(scene.state, scene["ann"], 0) == 4
    assert "groggy" not in scene.play("sleep 2")["ann"].conditions


def test_with_no_gm_a_downed_raider_dies_and_healing_the_whole_says_nothing():
    scene = solo("spawn raider")
    scene.run(lambda play: play.rules.health.heal(play, play["ann"], 1))
    assert not scene.events
    scene.run(lambda play: play.rules.health.hurt(play, play["r1"], play["r1"].pools["blood"].now, ""))
    assert scene["r1"].fate == "dead"


@pytest.mark.parametrize(
    "line", ["set ann blades 5 x", "set ann humanity -1 x", "set z1 attack -1 x", "set ann cp 0 x"]
)
def test_the_farthest_that_a_number_may_be_set(line):
    assert Scene(cp=1, blades=1).play("spawn weak", line)["ann"].in_play

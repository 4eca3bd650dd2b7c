import pytest

from deadlog.events.characters import AbilityUsed
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Checked
from tests.engine.rulesets.zombocalypse.support import Scene, refuses, said, total


@pytest.mark.rule("zomb.check", "zomb.difficulty")
def test_die_plus_rank_against_the_target():
    scene = Scene(search=2)
    assert [scene.play(f"check ann search @ {face}").first_check.passed for face in (4, 5)] == [False, True]
    words = ("very-easy", "easy", "average", "difficult", "very difficult", "tn 13")
    assert [scene.play(f"check ann search {w}").first_check.target for w in words] == [3, 5, 7, 9, 11, 13]


@pytest.mark.rule("zomb.natural-one", "zomb.flaw.klutz")
def test_a_low_face_fails_whatever_the_total():
    assert Scene(search=5).play("check ann search bonus 2 @ 1").first_check.failed
    assert Scene(search=5).play("check ann search @ 2").first_check.passed
    assert Scene(search=5, traits="flaw.klutz").play("check ann search @ 2").first_check.failed


@pytest.mark.rule("zomb.skill.any-attribute", "zomb.skill.no-roll")
def test_another_attribute_and_no_roll_at_all():
    scene = Scene(grace=12, driving=1)
    assert total(scene, "check ann driving using grace @ 12") == 13
    assert not scene.play("check ann driving routine").all(Checked)
    refuses(scene, "check ann surgery routine", "Only driving")


@pytest.mark.rule("zomb.opposed")
@pytest.mark.parametrize(
    ("ann", "faces", "winner"),
    [
        ({}, "5 4", "Ann"),
        ({}, "4 5", "Bob"),
        ({"athletics": 1}, "4 5", "Ann"),
        ({"meat": 6}, "5 5", "Bob"),
        ({}, "5 5 2 3", "Bob"),
        ({"athletics": 5}, "1 2", "Bob"),
    ],
)
def test_contests_and_their_ties(ann, faces, winner):
    assert said(Scene(**ann).play(f"check ann athletics against bob @ {faces}")) == f"{winner} wins."


@pytest.mark.rule("zomb.opposed.zombie")
def test_the_living_win_a_tie_with_a_bigger_zombie():
    assert said(Scene(meat=6).play("spawn strong", "check ann meat against z1 @ 5 5")) == "Ann wins."


@pytest.mark.rule("zomb.optional.bid")
def test_a_tie_goes_to_karma_then_cp_then_the_usual_rules():
    scene = Scene("bid", karma=2, cp=3, meat=6)
    scene.do("check ann meat against bob @ 5 5")
    scene.choose("1")
    assert (said(scene), scene.now("ann", "karma")) == ("Ann wins.", 1)
    scene.do("check ann meat against bob @ 5 5")
    scene.choose("no")
    scene.choose("2")
    assert (said(scene), scene["ann"].scores["cp"]) == ("Ann wins.", 1)
    assert said(scene.play("check ann meat against bob @ 5 5")) == "Bob wins."


@pytest.mark.parametrize(
    ("flaw", "how", "bonus"),
    [
        pytest.param("", "deceit", 0, marks=pytest.mark.rule("zomb.skill.social-contest")),
        pytest.param("perk.clear-thinker", "deceit", 2, marks=pytest.mark.rule("zomb.perk.clear-thinker")),
        ("perk.clear-thinker", "intimidation", 0),
        ("perk.fearless", "intimidation", 2),
        ("flaw.coward", "intimidation", -2),
        ("flaw.cant-lie", "deceit", -2),
        ("flaw.lecherous", "persuasion attracted", -2),
        ("flaw.lecherous", "persuasion", 0),
    ],
)
def test_brains_resists_a_lie_or_a_threat(flaw, how, bonus):
    assert Scene(traits=flaw).play(f"check bob {how} against ann @ 4 7").roll("Brains").total == 7 + bonus


@pytest.mark.rule("zomb.flaw.cant-lie")
def test_an_outright_lie_always_fails():
    scene = Scene(traits="flaw.cant-lie", deceit=3)
    assert scene.play("check ann deceit lie @ 8").first_check.failed
    assert total(scene, "check ann deceit @ 8") == 9


@pytest.mark.rule("zomb.teamwork", "zomb.teamwork.skilled")
def test_helpers_add_one_each_and_need_the_skill():
    scene = Scene()
    scene.person("Cy", search=1)
    assert total(scene, "check ann meat with bob cy @ 4") == 6
    assert total(scene, "check ann search with cy @ 4") == 5
    refuses(scene, "check ann search with bob", "needs a rank")


@pytest.mark.rule("zomb.teamwork.cap")
def test_helpers_are_limited_by_rank_or_half_the_brains_die():
    scene = Scene(search=3, stealth=5)
    for name in "CDEFG":
        scene.person(name, search=1, stealth=1)
    assert total(scene, "check ann search with c d e f @ 2") == 9
    refuses(scene, "check ann search with c d e f g", "at most 4")
    assert total(scene, "check ann stealth with c d e f g @ 2") == 12


@pytest.mark.rule("zomb.flaw.lone-wolf")
def test_a_lone_wolf_neither_gives_nor_takes_help():
    scene = Scene(traits="flaw.lone-wolf", karma=1)
    for line in ("check ann meat with bob", "check bob meat with ann", "spend ann encourage for bob"):
        refuses(scene, line, "works alone")
    assert "0 of 2 points in use" in scene.shown("ann").sections["Relationships"]


@pytest.mark.rule("zomb.karma.reroll", "zomb.karma.step-up")
def test_karma_rerolls_and_steps_up():
    scene = Scene(karma=3, meat=12)
    scene.do("check ann brains @ 2")
    scene.choose("reroll", [8])
    assert scene.first_check.passed
    assert total(scene, "check ann brains spend step-up @ 10") == 10
    assert scene.now("ann", "karma") == 1
    refuses(scene, "check ann meat spend step-up", "cannot spend")


@pytest.mark.rule("zomb.cp.bonus")
def test_cp_add_before_a_check_and_after_a_save():
    scene = Scene(cp=7, brains=6)
    assert total(scene, "check ann meat spend cp cp @ 5") == 7
    scene.do("scare horde ann @ 6")
    scene.choose("cp")
    assert (scene["ann"].scores["cp"], scene.now("ann", "spirit")) == (1, 15)


@pytest.mark.rule("zomb.karma.encourage")
def test_encouragement_lasts_one_check_and_grows_with_a_bond():
    scene = Scene(karma=2).play("spend ann encourage for bob")
    assert [total(scene, "check bob meat @ 4") for _ in range(2)] == [6, 4]
    assert total(scene.play("bond ann bob 2", "spend ann encourage for bob"), "check bob meat @ 4") == 8
    assert scene.now("ann", "karma") == 0


@pytest.mark.rule("zomb.cp.karma", "zomb.cp.complication", "zomb.complication")
def test_cp_buy_back_karma_and_complications():
    scene = Scene(cp=14).play("stock complications 1", "spend ann karma", "spend ann complication")
    assert (scene.now("ann", "karma"), scene.state.complications, scene["ann"].scores["cp"]) == (1, 0, 5)
    refuses(scene, "spend ann complication", "no Complication Points")
    refuses(scene.play("stock complications 6"), "stock complications 1", "at most 6")


@pytest.mark.rule("zomb.key-benefit", "zomb.karma.key-benefit", "zomb.key-benefit.one-a-day")
def test_a_key_benefit_is_paid_for_once_a_day():
    scene = Scene(traits="perk.scout", karma=1).play("key ann scout")
    assert (scene.state.complications, scene.now("ann", "karma")) == (1, 1)
    refuses(scene, "key ann scout route", "already")
    scene.play("sleep", "key ann scout karma")
    assert (scene.state.complications, scene.now("ann", "karma")) == (1, 0)
    refuses(scene.play("sleep", "stock complications 5"), "key ann scout", "takes 1 Karma")


@pytest.mark.rule("zomb.key-hindrance", "zomb.karma.regain.hindrance")
def test_a_key_hindrance_pays_only_in_danger():
    scene = Scene(traits="flaw.klutz flaw.illiteracy").play("stock complications 2")
    refuses(scene, "key ann klutz", "real danger")
    scene.play("spawn zombie", "key ann klutz karma", "key ann illiteracy")
    assert (scene.now("ann", "karma"), scene.state.complications) == (1, 1)


@pytest.mark.parametrize(
    ("trait", "words", "after"),
    [
        pytest.param("perk.ally", "ally", 3, marks=pytest.mark.rule("zomb.perk.ally.key")),
        pytest.param("perk.scout", "scout route", 3, marks=pytest.mark.rule("zomb.perk.scout.key-alt")),
        pytest.param("flaw.age", "age", 1, marks=pytest.mark.rule("zomb.flaw.age.key")),
        pytest.param("flaw.dependent", "dependent", 1, marks=pytest.mark.rule("zomb.flaw.dependent.key")),
        pytest.param("flaw.illiteracy", "illiteracy", 1, marks=pytest.mark.rule("zomb.flaw.illiteracy.key")),
        pytest.param("flaw.klutz", "klutz", 1, marks=pytest.mark.rule("zomb.flaw.klutz.key")),
    ],
)
def test_what_the_story_settles_is_still_charged_limited_and_logged(trait, words, after):
    scene = Scene(traits=trait).play("stock complications 2", f"key ann {words} risky")
    assert scene.one(AbilityUsed).judged
    assert scene.state.complications == after
    refuses(scene, f"key ann {words} risky", "already")


@pytest.mark.parametrize(
    "line",
    [
        "key ann scout route",
        "key ann klutz risky", "key ann addiction", "key ann scout", "advance ann meat gift",
        "award karma", "comfort hope", "deed rescue ann", "diary karma ann", "work ann search",
        "spend ann sturdier on knife", "advance ann swift", "spend ann dose", "bond ann bob 1",
    ],
)  # fmt: skip
def test_a_solo_player_gets_nothing_for_nothing(line):
    with pytest.raises(Refusal):
        Scene(gm=False, traits="flaw.klutz flaw.addiction perk.scout", gear=["knife"]).do(line)


@pytest.mark.rule("zomb.all-offers")
def test_solo_play_makes_small_offers_only_on_request():
    for options, offered in (((), []), (("all-offers",), ["reroll", "no"])):
        scene = Scene(*options, gm=False, karma=1)
        scene.run(lambda play: play.rules.checks.attempt(play, play["ann"], "endure"), [2])
        assert scene.options == offered
    scene = Scene("all-offers", gm=False, karma=1)
    scene.run(lambda play: play.rules.checks.attempt(play, play["ann"], "search"))
    scene.choose("step-up", [10, 1])
    assert scene.first_check.sides == (10,)


@pytest.mark.parametrize(
    ("trait", "skill"),
    [
        pytest.param("perk.sneaky", "stealth", marks=pytest.mark.rule("zomb.perk.sneaky")),
        ("perk.charismatic", "singing"),
        ("perk.craftsman", "carpentry"),
        ("perk.knowledgeable", "teaching"),
    ],
)
def test_the_chosen_skill_is_rolled_twice(trait, skill):
    scene = Scene(traits=f"{trait}={skill}")
    assert total(scene, f"check ann {skill} @ 2 7") == 7
    assert len(scene.play("check ann deceit").first_check.faces) == 1


@pytest.mark.rule("zomb.perk.sneaky.key")
@pytest.mark.parametrize(("face", "share"), [(6, "a quarter"), (7, "half"), (9, "half"), (10, "nearly all")])
def test_reading_lips(face, share):
    assert f"out {share} of" in said(Scene(traits="perk.sneaky", brains=12).play(f"key ann sneaky @ {face}"))


@pytest.mark.rule("zomb.perk.scout", "zomb.perk.scout.key")
def test_a_scout_looks_around_freely_and_forages():
    scene = Scene(traits="perk.scout").play("stock food 1", "key ann scout @ 3")
    assert scene.state.stores["food"] == 4
    assert total(scene.play("fight", "act ann look"), "check ann perception @ 5") == 5


@pytest.mark.rule("zomb.perk.pretty", "zomb.perk.pretty.key")
def test_pretty():
    scene = Scene(traits="perk.pretty")
    assert [total(scene, f"check ann persuasion {how} @ 7") for how in ("attracted", "")] == [9, 7]
    scene.do("check ann search @ 2")
    assert not scene.options
    scene.do("check ann singing @ 2")
    scene.choose("pretty", [8])
    assert (scene.first_check.passed, scene.state.complications) == (True, 1)


def posing(*more):
    scene = Scene(traits="perk.charismatic")
    return scene.play("set ann humanity 5 a hard year", "pose ann amicable @ 3", *more)


@pytest.mark.rule("zomb.perk.charismatic")
def test_a_false_vibe_holds_for_a_wit_roll_and_then_can_be_seen_through():
    scene = posing("side bob npc", "wait 2m")
    assert total(scene, "check ann persuasion toward bob @ 7") == 7
    refuses(scene, "check bob perception against ann", "not begun to slip")
    scene.play("wait 1m", "check bob perception against ann @ 4 5")
    assert (scene.bonus("Perception"), "really Treacherous" in said(scene)) == (3, True)
    assert total(scene, "check ann persuasion toward bob @ 7") == 6


@pytest.mark.rule("zomb.perk.charismatic.key-alt")
def test_a_practised_facade_lasts_ten_times_as_long():
    scene = posing("key ann charismatic @ 3", "wait 29m")
    refuses(scene, "check bob perception against ann", "not begun to slip")
    assert scene.play("wait 1m", "check bob perception against ann").bonus("Perception") == 2


@pytest.mark.rule("zomb.perk.charismatic.key")
def test_bedside_manner_rolls_brains_and_wit():
    check = Scene(traits="perk.charismatic", wit=12).play("check ann first-aid spend charismatic @ 2 11")
    assert (check.first_check.sides, check.first_check.total, check.state.complications) == ((8, 12), 11, 1)


@pytest.mark.rule("zomb.tag.tool", "zomb.noise.hearing", "zomb.breath.strenuous")
def test_tools_noises_and_strain():
    scene = Scene(gear=["Shovel"], traits="flaw.overweight flaw.bad-eyesight")
    assert total(scene, "check ann meat tool @ 4") == 5
    refuses(scene, "check bob meat tool", "nothing that was made as a tool")
    assert total(scene, "check ann perception noise 4 @ 4") == 8
    assert total(scene, "check ann athletics swimming @ 4") == 5
    left = [
        scene.play(f"check bob meat {line}").now("bob", "breath")
        for line in ("strenuous @ 8", "strenuous @ 2", "gruelling @ 8", "gruelling @ 2")
    ]
    assert left == [10, 9, 8, 6]
    assert scene.play("spawn weak", "check z1 meat gruelling @ 2").first_check.failed

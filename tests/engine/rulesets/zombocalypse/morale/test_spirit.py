import pytest

from deadlog.engine.rulesets.zombocalypse.character import vibes
from tests.engine.rulesets.zombocalypse.support import Scene, refuses, total


def low(**ann):
    return Scene(**ann).play("set ann spirit 9 low", "set bob spirit 9 low")


def spirits(scene):
    return scene.now("ann", "spirit"), scene.now("bob", "spirit")


@pytest.mark.parametrize(
    ("trigger", "loss", "kinds"),
    [
        pytest.param("first-attack", 4, "f", marks=pytest.mark.rule("zomb.spirit.trigger.first-attack")),
        pytest.param("first-feeding", 4, "f", marks=pytest.mark.rule("zomb.spirit.trigger.first-feeding")),
        pytest.param("gruesome", 1, "f", marks=pytest.mark.rule("zomb.spirit.trigger.gruesome-feeding")),
        pytest.param("loved-one-k", 4, "f", marks=pytest.mark.rule("zomb.spirit.trigger.loved-one-killed")),
        pytest.param("surprised", 4, "f", marks=pytest.mark.rule("zomb.spirit.trigger.surprised")),
        pytest.param("horde", 4, "fd", marks=pytest.mark.rule("zomb.spirit.trigger.horde")),
        pytest.param("wounded", 1, "fh", marks=pytest.mark.rule("zomb.spirit.trigger.wounded")),
        pytest.param("loved-one-r", 4, "d", marks=pytest.mark.rule("zomb.spirit.trigger.loved-one-risen")),
        pytest.param("child", 1, "d", marks=pytest.mark.rule("zomb.spirit.trigger.child")),
        pytest.param("stagnant-day", 1, "d", marks=pytest.mark.rule("zomb.spirit.trigger.stagnant-day")),
        pytest.param("bad-shape", 1, "dh", marks=pytest.mark.rule("zomb.spirit.trigger.bad-shape")),
    ],
)
def test_each_trigger_has_its_loss_and_its_kinds(trigger, loss, kinds):
    scene = Scene(traits="perk.fearless perk.cheerful perk.hard-to-kill")
    scene.play(f"scare {trigger} @ 8 3")
    assert spirits(scene) == (15, 15 - loss)
    by_kind = {"f": "Fearless", "d": "Cheerful", "h": "Hard to Kill"}
    assert {part.label: part.amount for part in scene.first_check.modifiers} == {by_kind[k]: 2 for k in kinds}


@pytest.mark.rule("zomb.spirit.check", "zomb.spirit.zero")
def test_the_gm_sets_penalty_and_loss_and_a_first_time_comes_once():
    scene = Scene().play("scare first-feeding ann penalty 2 @ 8")
    refuses(scene, "scare first-feeding ann", "nobody")
    assert scene.play("scare gruesome ann loss 13 @ 2")["ann"].in_play
    assert scene.play("scare wounded ann @ 2")["ann"].fate == "broken"


def test_a_bad_day_costs_twice_and_a_child_adds_to_a_friend():
    assert spirits(Scene().play("hurt ann 10", "sleep stagnant @ 2 2 2 8")) == (13, 15)
    scene = Scene().play("mark bob child", "spawn weak", "kill bob by z1 @ 5 2")
    assert scene.now("ann", "spirit") == 12


@pytest.mark.rule("zomb.karma.steady", "zomb.cp.steady")
def test_karma_steadies_to_nothing_and_cp_to_one():
    for purse, key, left in (({"karma": 1}, "steady", 15), ({"cp": 4}, "steady-cp", 14)):
        scene = Scene(**purse)
        scene.do("scare horde ann @ 3")
        if key not in scene.options:
            scene.choose("no")
        scene.choose(key, [8])
        assert scene.now("ann", "spirit") == left


@pytest.mark.rule("zomb.perk.fearless", "zomb.perk.fearless.key")
def test_fearless():
    scene = Scene(traits="perk.fearless")
    scene.do("scare surprised ann @ 3")
    scene.choose("fearless")
    assert (scene.now("ann", "spirit"), scene.state.complications) == (14, 1)


@pytest.mark.rule("zomb.perk.cheerful", "zomb.perk.cheerful.key")
def test_cheer_is_catching_for_a_day():
    scene = Scene(traits="perk.cheerful").play("key ann cheerful for bob", "scare child @ 5 5")
    assert spirits(scene) == (15, 15)
    assert spirits(scene.play("sleep", "scare child @ 5 5")) == (15, 14)


@pytest.mark.rule("zomb.perk.nerves-of-steel", "zomb.perk.nerves-of-steel.key")
def test_nerves_of_steel_turn_despair_round_but_not_a_natural_one():
    scene = Scene(traits="perk.nerves-of-steel")
    scene.do("scare horde ann @ 1")
    assert (scene.options, scene.now("ann", "spirit")) == ([], 12)
    scene.do("scare horde ann @ 2")
    scene.choose("nerves-of-steel")
    assert scene.now("ann", "spirit") == 13


@pytest.mark.rule("zomb.flaw.coward", "zomb.flaw.coward.key")
def test_a_cowards_panic_doubles_the_loss_before_humanity():
    scene = Scene(traits="flaw.coward").play("set ann humanity 5 hard", "stock complications 1")
    scene.do("scare horde ann @ 5")
    scene.choose("coward")
    assert (scene.now("ann", "spirit"), scene.state.complications) == (12 - (2 * 3 - 1), 0)
    assert "panicking" in scene["ann"].conditions


@pytest.mark.rule("zomb.flaw.phobia", "zomb.spirit.trigger.phobia")
def test_a_phobia_costs_the_shortfall_and_then_a_penalty_or_a_scream():
    scene = Scene(traits="flaw.phobia=rats")
    scene.do("scare phobia @ 4")
    scene.choose("scream", [2])
    assert (spirits(scene), scene.state.drawn) == ((11, 15), 2)
    scene.do("scare phobia @ 8")
    scene.choose("no")
    assert total(scene, "check ann meat @ 5") == 3


@pytest.mark.rule("zomb.flaw.phobia.key")
def test_giving_in_to_a_phobia():
    scene = Scene(traits="flaw.phobia=rats").play("key ann phobia karma @ 8 2")
    assert (scene.now("ann", "spirit"), scene.now("ann", "karma"), scene.state.drawn) == (13, 1, 2)


@pytest.mark.rule("zomb.spirit.restore.reading", "zomb.spirit.restore.journal", "zomb.flaw.illiteracy")
def test_a_book_works_once_and_a_journal_once_a_day_for_those_who_can_read():
    scene = low(traits="flaw.illiteracy").play("comfort reading called Emma", "comfort journal")
    assert spirits(scene) == (9, 11)
    for line in ("comfort reading called emma", "comfort journal bob"):
        refuses(scene, line, "nobody any good")
    refuses(scene.play("endsession"), "diary spirit ann", "cannot read")


@pytest.mark.rule("zomb.spirit.restore.media")
def test_a_tape_gives_each_listener_its_value_in_all():
    scene = Scene().play("set ann spirit 14 low", "comfort media 3 called tape noise 4 @ 3")
    assert (scene.now("ann", "spirit"), scene.state.drawn) == (15, 3)
    scene.play("set ann spirit 9 low", "set bob spirit 9 low", "comfort media 3 called tape")
    assert spirits(scene) == (11, 12)


@pytest.mark.rule("zomb.spirit.restore.comfort", "zomb.spirit.restore.hope")
def test_comforts_and_hope():
    scene = low().play("comfort comfort 3 ann", "comfort hope", "sleep improvements 2")
    assert spirits(scene) == (15, 12)
    refuses(scene, "comfort comfort 4", "at most 3")


@pytest.mark.rule("zomb.spirit.restore.intoxication")
def test_drink_dulls_perception_for_an_hour_a_point():
    scene = low().play("comfort intoxication 3 ann", "wait 179m")
    assert (scene.now("ann", "spirit"), total(scene, "check ann perception @ 5")) == (12, 4)
    assert total(scene.play("wait 1m"), "check ann perception @ 5") == 5


@pytest.mark.rule("zomb.spirit.restore.performance", "zomb.flaw.ugly")
def test_a_performance_gives_everyone_its_margin():
    assert spirits(low(singing=3).play("work ann singing @ 7")) == (12, 12)
    ugly = low(singing=3, traits="flaw.ugly")
    assert spirits(ugly.play("work ann singing @ 7")) == (11, 11)
    assert total(ugly, "check ann persuasion @ 5") == 3


@pytest.mark.rule("zomb.flaw.addiction")
def test_a_day_without_a_dose():
    scene = Scene(traits="flaw.addiction").play("stock doses 1", "sleep")
    assert total(scene, "check ann meat @ 5") == 5
    assert total(scene.play("sleep", "sleep"), "check ann meat @ 5") == 3
    assert total(scene.play("stock doses 1", "spend ann dose"), "check ann meat @ 5") == 5


@pytest.mark.rule("zomb.flaw.addiction.key")
def test_overindulging():
    scene = Scene(traits="flaw.addiction").play("key ann addiction karma @ 6")
    assert [scene.now("ann", pool) for pool in ("blood", "breath", "karma")] == [14, 4, 1]
    assert total(scene, "check ann meat @ 5") == 4
    assert total(scene.play("wait 2h"), "check ann meat @ 5") == 5


@pytest.mark.rule("zomb.flaw.lecherous")
def test_a_week_without_company():
    scene = Scene(traits="flaw.lecherous")
    assert [total(scene.play(line), "check ann meat @ 5") for line in ("wait 6d", "wait 1d")] == [5, 4]
    assert total(scene.play("comfort company ann"), "check ann meat @ 5") == 5


@pytest.mark.rule("zomb.humanity.vibe")
def test_the_vibes():
    edges = (-4, 0, 1, 3, 4, 9, 10, 18, 19, 24, 25, 27, 28)
    assert [vibes.vibe(score)[1] for score in edges] == [-3, -3, -2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3]
    assert [vibes.vibe(score)[0] for score in (6, 7, 15, 16)] == [
        "Treacherous",
        "Shady",
        "Neutral",
        "Amicable",
    ]


@pytest.mark.rule("zomb.humanity.social", "zomb.humanity.menace", "zomb.karma.regain.humanity")
@pytest.mark.parametrize(
    ("humanity", "persuasion", "deceit", "karma"), [(5, -1, 1, (0, 2)), (26, 2, 0, (3, 5))]
)
def test_humanity_flips_for_a_lie(humanity, persuasion, deceit, karma):
    scene = Scene(karma=1).play(f"set ann humanity {humanity} so it goes")
    assert (scene.now("ann", "karma"), scene["ann"].pools["karma"].max) == karma
    assert total(scene, "check ann persuasion toward bob @ 8") == 8
    scene.play("side bob npc")
    assert total(scene, "check ann persuasion toward bob @ 8") == 8 + persuasion
    assert total(scene, "check ann deceit toward bob @ 8") == 8 + deceit


@pytest.mark.rule("zomb.humanity.hardened")
def test_low_humanity_helps_twice():
    scene = Scene().play("set ann humanity 2 hard", "scare surprised ann @ 2")
    assert (scene.first_check.total, scene.now("ann", "spirit")) == (4, 14)


@pytest.mark.parametrize(
    ("deed", "by"),
    [
        pytest.param("murder", -3, marks=pytest.mark.rule("zomb.humanity.loss.murder")),
        pytest.param("kill-infected", -1, marks=pytest.mark.rule("zomb.humanity.loss.kill-infected")),
        pytest.param("robbery", -2, marks=pytest.mark.rule("zomb.humanity.loss.robbery")),
        pytest.param("vile", -5, marks=pytest.mark.rule("zomb.humanity.loss.vile")),
        pytest.param("cannibalism", -3, marks=pytest.mark.rule("zomb.humanity.loss.cannibalism")),
        pytest.param("abandon", -2, marks=pytest.mark.rule("zomb.humanity.loss.abandon")),
        pytest.param("burial", 1, marks=pytest.mark.rule("zomb.humanity.gain.burial")),
        pytest.param("rescue", 2, marks=pytest.mark.rule("zomb.humanity.gain.rescue")),
        pytest.param("sharing", 1, marks=pytest.mark.rule("zomb.humanity.gain.sharing")),
        pytest.param("lay-to-rest", 1, marks=pytest.mark.rule("zomb.humanity.gain.lay-to-rest")),
        pytest.param("guardian", 1, marks=pytest.mark.rule("zomb.humanity.gain.guardian")),
    ],
)
def test_deeds(deed, by):
    assert Scene().play(f"deed {deed} ann")["ann"].scores["humanity"] == 15 + by


@pytest.mark.rule("zomb.humanity.gain.socialise")
def test_socialising_is_off_until_switched_on_and_then_daily():
    refuses(Scene(), "deed socialise ann", "option socialising on")
    scene = Scene("socialising").play("deed socialise ann bob @ 7 6")
    assert [scene[who].scores["humanity"] for who in ("ann", "bob")] == [16, 15]
    refuses(scene, "deed socialise bob", "already")

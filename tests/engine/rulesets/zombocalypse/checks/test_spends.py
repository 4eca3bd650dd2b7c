import pytest
from attrs import evolve

from deadlog.engine.mechanics.changes import drain
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.checks import breath, checks, karma, moments, points, tasks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check, Hand
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment
from deadlog.engine.rulesets.zombocalypse.field import actions
from deadlog.events.characters import Exerted
from deadlog.events.records import Modifier, Stake
from tests.engine.rulesets.zombocalypse.support import Scene, jobs_of, refuses, said, solo, total


def open_to(scene, tags, **numbers):
    return set(moments.available(scene.state, Moment(frozenset(tags.split()), "ann", **numbers)))


def tired(by, **ann):
    scene = Scene(**ann)
    scene.run(lambda play: drain(play, Exerted, "ann", keys.BREATH, by, rule=""))
    return scene


@pytest.mark.parametrize(
    ("tags", "numbers", "key", "price"),
    [
        ("before-check", {"die": 8}, "cp", 2),
        ("failed-check", {"short": 3}, "cp", 6),
        ("spirit-loss", {"amount": 2}, "steady-cp", 4),
        ("points", {}, "points", 1),
        ("points scavenging", {}, "improvement", 2),
        ("healed", {"amount": 1, "short": 2}, "blood", 2),
    ],
)
def test_each_spend_is_open_from_its_price(tags, numbers, key, price):
    assert [key in open_to(Scene(cp=cp), tags, **numbers) for cp in (price - 1, price)] == [False, True]


def test_nothing_is_offered_that_would_change_nothing():
    rich = Scene(cp=20, karma=3)
    assert open_to(rich, "healed", amount=2, short=2) == open_to(rich, "failed-check") == set()
    assert [open_to(rich, "spirit-loss", amount=loss) for loss in (0, 1)] == [set(), {"steady"}]
    assert open_to(rich, "failed-check", short=1, amount=1) == set()
    assert open_to(rich, "before-check brains", die=12) == {"cp"}
    assert open_to(rich, "points build") == {"points"}


def test_extra_effort_takes_2_breath():
    assert ["effort" in open_to(tired(by), "before-check meat") for by in (8, 9)] == [True, False]
    scene = Scene()
    assert (total(scene, "check ann meat spend effort @ 5"), scene.now("ann", "breath")) == (6, 8)


def test_a_bond_must_cover_the_shortfall_and_helps_once():
    scene = Scene().play("bond ann bob 3")
    found = [open_to(scene, "failed-check", short=short) for short in (1, 2, 3)]
    assert found == [{"bond", "bond-2"}, {"bond-2"}, set()]
    helped = [Modifier("", 1, "zomb.relationship.spend.plus-one")]
    assert open_to(scene, "before-check", parts=helped) == set()


def test_an_option_carries_its_price():
    scene = Scene(karma=2)
    scene.do("check ann meat @ 2")
    assert scene.state.question.options[0].stakes == (Stake("spend-karma", 1),)


def test_a_second_wind_costs_karma_and_rest_stops_at_the_top():
    scene = tired(3, karma=1)
    scene.run(lambda play: breath.second_wind(play, "ann"), [1, 8])
    assert (scene.now("ann", "karma"), scene.now("ann", "breath")) == (0, 10)


@pytest.mark.parametrize(("by", "worth", "after"), [(0, 0.05, 10), (5, 0.05, 8), (6, 0.6, 7)])
def test_rest_is_worth_a_shift_below_half_breath(by, worth, after):
    scene = tired(by)
    job = jobs_of(scene)["rest"]
    scene.run(job.act, [3] * bool(by))
    assert (job.worth, scene.now("ann", "breath"), bool(scene.rolls("Rest"))) == (worth, after, bool(by))


def test_the_higher_bid_wins_and_both_are_spent():
    scene = Scene("bid", karma=3).play("award karma 3 bob")
    scene.do("check ann meat against bob @ 5 5")
    scene.choose("1")
    scene.choose("2")
    assert (said(scene), scene.now("ann", "karma"), scene.now("bob", "karma")) == ("Bob wins.", 2, 1)


@pytest.mark.parametrize(("faces", "winner"), [([6], "Ann"), ([4], "Bob"), ([5, 7, 3], "Ann")])
def test_the_loser_of_a_contest_may_reroll_and_a_dead_heat_starts_again(faces, winner):
    scene = Scene(karma=1)
    scene.do("check ann meat against bob @ 3 5")
    scene.choose("reroll", faces)
    assert said(scene) == f"{winner} wins."


@pytest.mark.parametrize(
    ("hand", "target", "chance"),
    [
        (Hand(frozenset(), (8,), ()), 7, 0.25),
        (Hand(frozenset(), (8, 8), ()), 5, 0.75),
        (Hand(frozenset(), (8,), (Modifier("", 9),)), 7, 0.875),
        (Hand(frozenset(), (4,), ()), 9, 0),
        (Hand(frozenset(), (8,), (), forbidden="no"), 2, 0),
    ],
)
def test_the_chance_of_a_hand(hand, target, chance):
    assert hand.chance(target) == chance


def test_a_tasks_chance_and_its_result():
    scene = Scene(search=2)
    ann = scene["ann"]
    assert [tasks.chance(scene.state, ann, "search", harder) for harder in (0, 2)] == [0.5, 0.25]
    assert tasks.chance(scene.state, evolve(ann, fate="dead"), "search") == 0
    assert tasks.check_odds(scene.state, ann, "search") == (0.5, "d8 +2 Search, needs 7")
    made = []
    for task, faces in (("search", [5, 9]), ("search", [4]), ("force", [7])):
        scene.run(lambda play, task=task: made.append(tasks.attempt(play, ann, task)), faces)
    assert [(one.passed, one.points) for one in made] == [(True, 9), (False, 0), (True, 0)]
    assert checks.odds(scene.state, ann, Check("search", bare=True)) == 0.25


def test_thrift_never_makes_anything_free_or_dear():
    thrifty = Scene(traits="perk.craftsman=carpentry")["ann"]
    assert [points.outlay(thrifty, price) for price in (0, 1, 2, 3, 10)] == [0, 1, 2, 2, 8]


def test_a_feat_gives_one_karma():
    scene = Scene()
    scene.run(lambda play: karma.award(play, play["ann"], None))
    assert scene.now("ann", "karma") == 1


def test_a_key_benefit_can_be_settled_only_in_what_there_is():
    def ways(*lines, **ann):
        scene = Scene(**ann).play(*lines)
        return open_to(scene, "award") | open_to(scene, "shaken")

    assert ways(traits="perk.fast-learner") == {"fast-learner"}
    assert ways(traits="perk.fast-learner", karma=1) == {"fast-learner", "fast-learner-karma"}
    assert ways(traits="flaw.coward", karma=2) == {"coward-karma"}
    assert ways(traits="flaw.coward", karma=3) == set()


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("spend ann encourage for ann", "somebody else"),
        ("spend ann karma", "spent no Karma"),
        ("spend ann bond for bob", "drawn nothing"),
        ("spend ann dose", "no Addiction"),
        ("spend ann sturdier", "Name the item"),
        ("check ann meat using grace", "rolled as it is"),
        ("check ann meat against ann", "somebody else"),
        ("check ann meat versus grace", "somebody else"),
        ("check ann meat spend cooperate", "No prejudice"),
        ("pose ann honest", "Only the Charismatic"),
    ],
)
def test_what_makes_no_sense_is_refused(line, why):
    refuses(Scene(karma=3, cp=20), line, why)


def test_with_no_gm_the_weakest_bond_cools_unasked():
    scene = solo("bond ann bob 3", "set ann humanity 10 why")
    scene.run(lambda play: play.rules.conscience.weigh_deed(play, play["ann"], "kill-infected", None))
    assert (scene["ann"].bonds, scene.state.question) == ({"bob": 2}, None)


def test_a_check_in_a_fight_takes_an_action_unless_it_is_free():
    scene = Scene().play("fight")
    before = actions.left(scene.state, scene["ann"])
    assert actions.left(scene.play("check ann meat free").state, scene["ann"]) == before
    assert actions.left(scene.play("check ann meat").state, scene["ann"]) != before


def test_when_both_fumble_whoever_started_the_contest_loses():
    assert said(Scene().play("check ann meat against bob @ 1 1")) == "Bob wins."


def test_overindulging_at_a_table_counts_as_todays_dose():
    scene = Scene(traits="flaw.addiction").play("key ann addiction @ 8", "wait 1d")
    assert "craving" not in scene["ann"].conditions

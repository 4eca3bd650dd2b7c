from itertools import pairwise

import pytest

from deadlog.engine.mechanics import clock
from deadlog.events.rolls import Checked
from tests.engine.rulesets.zombocalypse.support import Scene, refuses


def cp(scene, who="ann"):
    return scene[who].scores["cp"]


def prices(scene, *things):
    left = [cp(scene), *(cp(scene.play(f"advance ann {thing}")) for thing in things)]
    return [before - after for before, after in pairwise(left)]


@pytest.mark.rule("zomb.advance.skill")
def test_ranks_cost_double_one_at_a_time():
    scene = Scene(cp=99, search=2)
    assert (prices(scene, "search", "search", "search"), scene["ann"].skills) == ([6, 8, 10], {"search": 5})
    refuses(scene, "advance ann search", "highest rank")
    refuses(Scene(cp=5, search=2), "advance ann search", "takes 6 CP, and Ann has 5")


@pytest.mark.rule("zomb.advance.attribute")
def test_dice_cost_thrice_their_sides_and_leave_blood_alone():
    scene = Scene(cp=99, meat=6)
    assert prices(scene, "meat", "meat", "meat") == [24, 30, 36]
    assert (scene["ann"].attributes["meat"], scene["ann"].pools["blood"].max) == (12, 20)


@pytest.mark.rule("zomb.advance.secondary", "zomb.advance.humanity")
def test_secondary_attributes():
    scene = Scene(cp=99)
    assert prices(scene, "blood", "spirit", "death", "speed", "encumbrance", "breath") == [10, 9, 8, 7, 6, 4]
    assert [scene["ann"].pools[pool].max for pool in ("blood", "torso", "spirit", "breath")] == [
        21,
        16,
        16,
        11,
    ]
    assert [scene["ann"].scores[score] for score in ("death", "speed", "encumbrance")] == [6, 9, 9]
    refuses(scene, "advance ann humanity", "not for sale")


@pytest.mark.rule("zomb.advance.perk")
def test_a_perk_bought_or_a_flaw_shed_changes_the_sheet():
    scene = Scene(cp=99, traits="flaw.slow")
    assert prices(scene, "hard to kill", "slow", "craftsman cooking") == [5, 5, 5]
    assert scene["ann"].traits == {"zomb.perk.hard-to-kill": "", "zomb.perk.craftsman": "cooking"}
    assert (scene.now("ann"), scene.now("ann", "head"), scene["ann"].scores["speed"]) == (22, 6, 8)
    refuses(scene, "advance ann klutz", "nothing to buy")
    assert prices(scene, "klutz gift") == [0]


def pupil(**ann):
    scene = Scene(**ann)
    scene.person("Cy", search=3, stealth=2)
    return scene


@pytest.mark.rule("zomb.learning", "zomb.award.learn")
def test_a_new_skill_takes_a_teacher_and_gets_easier_daily():
    scene = pupil(cp=2)
    refuses(scene, "advance ann search", "teacher")
    refuses(scene, "teach cy ann stealth", "rank 3")
    assert scene.play("teach cy ann search @ 2 4").all(Checked)[1].total == 4
    refuses(scene, "teach cy ann search", "today's lesson")
    assert scene.play("sleep", "teach cy ann search @ 7 5").all(Checked)[1].total == 7
    assert (prices(scene, "search"), cp(scene.play("endsession"), "bob")) == ([2], 2)


@pytest.mark.rule("zomb.perk.fast-learner", "zomb.perk.fast-learner.key")
def test_a_fast_learner():
    scene = pupil(traits="perk.fast-learner=search", cp=8, stealth=1).play("teach cy ann search @ 2 6")
    assert prices(scene, "search", "search", "stealth") == [1, 3, 4]
    scene.do("endsession")
    scene.choose("fast-learner", [7])
    assert (cp(scene), cp(scene, "bob"), scene.state.complications) == (3, 2, 1)


@pytest.mark.rule("zomb.flaw.slow-learner")
def test_a_slow_learner():
    scene = pupil(traits="flaw.slow-learner")
    assert scene.play("teach cy ann search @ 2 7").all(Checked)[1].failed
    assert [cp(scene.play(*lines, "endsession")) for lines in ((), ("award idea 2",))] == [1, 3]


@pytest.mark.parametrize(
    ("lines", "earned"),
    [
        pytest.param((), (1, 1), marks=pytest.mark.rule("zomb.award.survive")),
        pytest.param(("fight", "endfight") * 2, (2, 2), marks=pytest.mark.rule("zomb.award.fight")),
        (("award fight",), (2, 2)),
        pytest.param(("work ann carpentry @ 8",), (2, 2), marks=pytest.mark.rule("zomb.award.build")),
        pytest.param(("award recruit",), (2, 2), marks=pytest.mark.rule("zomb.award.recruit")),
        (("random Kit",), (1, 1)),
        pytest.param(("award idea 2 bob",), (1, 3), marks=pytest.mark.rule("zomb.award.idea")),
        pytest.param(("award roleplay ann",), (2, 1), marks=pytest.mark.rule("zomb.award.roleplay")),
        (("kill bob",), (1, 0)),
    ],
)
def test_a_game_sessions_awards(lines, earned):
    scene = Scene().play(*lines, "endsession")
    assert (cp(scene), cp(scene, "bob")) == earned
    assert cp(scene.play("endsession")) == earned[0] + 1


@pytest.mark.rule("zomb.karma.regain.award")
def test_awards_have_limits():
    scene = Scene().play("award karma 5 ann", "award idea 2 ann")
    assert scene.now("ann", "karma") == 3
    refuses(scene, "award idea ann", "at most 2")


def page(**ann):
    scene = Scene(**ann).play("hurt ann 9", "set ann spirit 8 low", "stock complications 2")
    return scene.play("endsession")


@pytest.mark.parametrize(
    ("line", "value", "after"),
    [
        pytest.param("blood ann @ 4", "blood", 15, marks=pytest.mark.rule("zomb.diary.blood")),
        pytest.param("spirit ann @ 6", "spirit", 14, marks=pytest.mark.rule("zomb.diary.spirit")),
        pytest.param("karma ann", "karma", 1, marks=pytest.mark.rule("zomb.diary.karma")),
        pytest.param("rumor ann @ 12", "rumor", 12, marks=pytest.mark.rule("zomb.diary.rumor")),
        pytest.param(
            "complication ann they are slow", "gm", 1, marks=pytest.mark.rule("zomb.diary.complication")
        ),
        pytest.param(
            "humanity ann @ 12",
            "humanity",
            27,
            marks=pytest.mark.rule("zomb.diary.humanity", "zomb.humanity.gain.diary"),
        ),
    ],
)
def test_the_diarys_effects(line, value, after):
    scene = page(guts=4, brains=6, wit=12).play(f"diary {line}")
    pools = {name: pool.now for name, pool in scene["ann"].pools.items()}
    assert {**pools, **scene["ann"].scores, **scene.state.stores, "gm": scene.state.complications}[
        value
    ] == after


@pytest.mark.rule("zomb.diary.cp")
def test_a_diarys_cp_is_for_one_thing_only():
    scene = page(cp=2, search=1, stealth=1).play("diary cp ann on search")
    refuses(scene, "advance ann stealth", "takes 4 CP")
    assert prices(scene, "search") == [3]


@pytest.mark.rule("zomb.diary.relationship")
def test_gossip_counts_as_a_week():
    assert page().play("diary relationship ann with bob", "endsession")["ann"].bonds == {"bob": 1}


@pytest.mark.rule("zomb.diary")
def test_one_effect_a_page_or_two_for_five_and_never_twice_running():
    refuses(Scene(), "diary karma ann", "endsession")
    scene = page().play("diary karma ann")
    refuses(scene, "diary rumor ann", "endsession")
    for name in "CDE":
        scene.person(name)
    refuses(scene.play("endsession"), "diary karma ann", "two pages running")
    refuses(scene.play("diary rumor ann"), "diary rumor ann", "twice on a page")
    assert scene.play("diary blood ann", "endsession", "diary karma ann").now("ann", "karma") == 2


def test_a_solo_week_ends_with_one_question_and_a_campaign_with_none():
    scene = Scene(gm=False)
    scene.run(clock.end_session)
    scene.choose(scene.state.question.default)
    assert (scene.state.question, scene.now("ann", "karma"), cp(scene)) == (None, 1, 1)

    def ending(play):
        with play.hushed():
            clock.end_session(play)

    scene.run(ending)
    assert (scene.state.question, cp(scene)) == (None, 1)

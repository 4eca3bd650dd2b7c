import pytest

from deadlog.engine.rulebook.vocabulary import Night
from deadlog.engine.rulesets.zombocalypse.morale import bond_changes, comforts, frights, spirit
from deadlog.events.characters import SpiritLost
from tests.engine.rulesets.zombocalypse.support import Scene, refuses


def evening(*lines, faces=(2,), **ann):
    scene = Scene(**ann).play(*lines)
    scene.run(lambda play: comforts.evening(play, play.state.survivors), faces)
    return scene


def test_nobody_performs_for_a_contented_party():
    assert evening(faces=()).events == []


def test_the_best_performer_takes_the_floor():
    scene = evening("set bob spirit 9 why", faces=[7], acting=3)
    assert (scene.first_check.who, scene.now("bob", "spirit")) == ("ann", 12)


@pytest.mark.parametrize(
    ("left", "trait", "after", "books", "drink"),
    [(8, "", 8, 2, 2), (7, "", 8, 1, 2), (7, "flaw.illiteracy", 9, 2, 1)],
)
def test_the_stressed_read_or_else_drink(left, trait, after, books, drink):
    scene = evening(f"set ann spirit {left} why", "stock books 2", "stock drink 2", traits=trait)
    assert (scene.now("ann", "spirit"), scene.state.stores) == (after, {"books": books, "drink": drink})


@pytest.mark.parametrize(("horror", "cause"), [("bad-news", "bad-news"), ("ambush", "surprised")])
def test_a_horror_is_logged_under_its_own_cause(horror, cause):
    scene = Scene()
    scene.run(lambda play: spirit.horrify(play, play["ann"], horror), [6])
    assert (scene.one(SpiritLost).cause_id, scene.now("ann", "spirit")) == (cause, 14)


def test_a_day_with_hope_in_it_restores_and_tests_nobody():
    scene = Scene().play("set ann spirit 9 why")
    scene.run(lambda play: spirit.weigh_the_day(play, "ann", Night({}, improvements=2)))
    assert (scene.now("ann", "spirit"), scene.rolls("")) == (11, [])


@pytest.mark.parametrize(("left", "asked"), [(2, True), (3, False)])
def test_with_no_gm_karma_is_offered_only_against_giving_up(left, asked):
    scene = Scene(gm=False, karma=1)
    scene.run(lambda play: spirit.lose(play, "ann", 15 - left, rule="", cause=""))
    scene.run(lambda play: spirit.lose(play, "ann", 2, rule="", cause=""))
    assert ("steady" in scene.options) == asked


def test_a_phobia_lies_in_wait_on_a_1_and_once_a_day():
    scene = Scene(gm=False, traits="flaw.phobia=rats")

    def venture(faces):
        scene.run(lambda play: frights.lie_in_wait(play, play.state.survivors), faces)
        scene.decline() if scene.state.question else None
        return len(scene.rolls(""))

    assert [venture([2]), venture([1, 8]), venture([])] == [1, 2, 0]
    assert "terrified" in scene["ann"].conditions


def test_a_story_cannot_take_a_bond_below_nothing():
    scene = Scene().play("bond ann bob 2")
    for left in (1, 0, 0):
        scene.run(lambda play: bond_changes.shift(play, play["ann"], play["bob"], -1))
        assert scene["ann"].bonds.get("bob", 0) == left


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["bond ann ann"], "two people"),
        (["bond ann bob end"], "no bond"),
        (["bond ann bob"] * 2, "since day 1"),
        (["bond ann bob 3", "bond ann bob"], "no closer"),
        (["comfort reading 2"], "at most 1"),
        (["comfort hope"], "nobody any good"),
        (["scare phobia"], "shake nobody"),
        (["companion ally Sam"], "Whose"),
        (["companion ally Sam of ann"], "needs the Ally perk"),
        (["companion dependent Ann of ann"], "somebody else"),
        (["companion dependent Pip of ann", "companion dependent Tom of ann"], "already"),
        (["bond ann bob 2", "companion dependent Pip of ann"], "too few are free"),
    ],
)
def test_what_makes_no_sense_is_refused(lines, why):
    refuses(Scene().play(*lines[:-1]), lines[-1], why)

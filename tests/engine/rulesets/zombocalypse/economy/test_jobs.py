import pytest
from attrs import evolve

from deadlog.engine.mechanics import clock
from deadlog.engine.mechanics.changes import change_item
from tests.engine.rulesets.zombocalypse.support import Scene, jobs_of, refuses, solo


def worn(left, materials=1):
    scene = Scene(gear=["blade"]).play(*["stock materials 1"] * materials)
    blade = scene["ann"].items["machete"]
    left += blade.stats["dur"] if left <= 0 else 0
    scene.run(lambda play: change_item(play, "ann", evolve(blade, stats={**blade.stats, "dur": left})))
    return scene


@pytest.mark.parametrize(("food", "worth"), [(17, 0.6), (18, 0.3)])
def test_cooking_matters_more_under_three_days_of_food(food, worth):
    assert jobs_of(Scene(cooking=2).play(f"stock food {food}"))["cook"].worth == worth / 2


@pytest.mark.parametrize(
    ("lines", "worth"),
    [([], 0.02), (["set bob spirit 7 why"], 0.6), (["set bob spirit 7 why", "stock drink 1"], 0.02)],
)
def test_brewing_matters_when_somebody_needs_a_drink(lines, worth):
    assert jobs_of(Scene(brewing=2).play("stock food 1", *lines))["brew"].worth == worth / 2


def test_a_repair_waits_for_real_wear_and_for_materials():
    assert ["mend" in jobs_of(scene) for scene in (worn(-1), worn(-2), worn(-2, 0))] == [False, True, False]
    assert [jobs_of(worn(left))["mend"].worth for left in (1, 2)] == [0.25, 0.125]


def test_failed_work_wastes_nothing():
    scene = worn(2)
    scene.run(jobs_of(scene)["mend"].act, [2])
    assert (scene.state.stores, scene["ann"].items["machete"].stats["dur"]) == ({"materials": 1}, 2)


@pytest.mark.parametrize(("rank", "cp", "taught"), [(3, 2, True), (3, 1, False), (2, 2, False)])
def test_a_lesson_is_for_somebody_who_could_pay(rank, cp, taught):
    scene = Scene(blades=rank)
    scene.person("Cy", cp=cp)
    assert ("teach" in jobs_of(scene)) == taught
    assert not taught or jobs_of(scene)["teach"].worth == 0.025


@pytest.mark.parametrize(("spirit", "worth"), [(8, 0.01), (7, 0.15)])
def test_a_journal_matters_to_the_stressed(spirit, worth):
    scene = Scene().play(f"set ann spirit {spirit} why")
    assert jobs_of(scene)["journal"].worth == worth
    scene.run(jobs_of(scene)["journal"].act)
    assert (scene.now("ann", "spirit"), "journal" in jobs_of(scene)) == (spirit + 1, False)


def test_a_solo_diary_offers_the_four_things_most_needed():
    scene = solo("set bob spirit 6 why", "set ann blood 17 why")
    scene.run(clock.end_session)
    offered = [(one.key, one.who) for one in scene.state.question.options]
    assert offered == [("spirit", "bob"), ("karma", "ann"), ("blood", "ann"), ("rumor", "ann")]
    scene.choose("spirit", [4])
    assert scene.now("bob", "spirit") == 10
    scene.run(clock.end_session)
    assert scene.options == ["karma", "blood", "rumor", "humanity"]


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["advance ann humanity"], "not for sale"),
        (["advance ann klutz"], "nothing to buy"),
        (["fight", "advance ann meat"], "no time"),
        (["fight", "work ann search"], "no time"),
        (["award idea"] * 3, "at most 2"),
        (["award prejudice"], "Name who"),
        (["award karma 6", "award karma"], "all the Karma"),
        (["buy ann"], "Buy what"),
        ([*["work ann carpentry @ 8 4"] * 2, "buy ann alarm 2"], "room for 1"),
        (["work ann carpentry @ 8 4", "buy ann repair"], "Name the weapon"),
        (["endsession", "diary cp ann"], "what the CP is for"),
        (["endsession", "diary relationship ann with ann"], "takes two"),
        (["endsession", "diary spirit ann"], "change nothing"),
    ],
)
def test_what_makes_no_sense_is_refused(lines, why):
    refuses(Scene(cp=50).play(*lines[:-1]), lines[-1], why)

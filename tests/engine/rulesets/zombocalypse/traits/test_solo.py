"""Perks and flaws with no GM to bring them up."""

import tomllib
from pathlib import Path

import pytest

from deadlog.engine.mechanics import cast, clock, turn_order
from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.rulebook.vocabulary import Concept
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from deadlog.events.records import Condition
from deadlog.scenarios.script.library import assemble
from deadlog.scenarios.script.shape import merge
from deadlog.scenarios.solo.day import jobs
from deadlog.scenarios.solo.mission import missions
from deadlog.scenarios.solo.town import hauls
from tests.engine.rulesets.zombocalypse.support import SAMPLES, Scene, refuses, said
from tests.scenarios.solo.testville import TOWN
from tests.support import Table, replace_rule


def attempting(task, who="ann"):
    return lambda play: play.rules.checks.attempt(play, play[who], task)


def town(more="", **changes):
    sheet = tomllib.loads((SAMPLES / "mara.toml").read_text(encoding="utf-8")) | changes
    script = assemble(merge(tomllib.loads(TOWN), tomllib.loads(more)), Path("town.toml"))
    return Table(gm=False, scenario="town", script=script, party=(sheet,))


@pytest.mark.rule("zomb.solo-key-benefits")
@pytest.mark.parametrize(
    ("perk", "task"), [("craftsman", "build"), ("knowledgeable", "leads"), ("scavenger", "search")]
)
def test_a_chosen_perk_offers_its_reroll_after_poor_dice(perk, task):
    scene = Scene(gm=False, traits=f"perk.{perk}", cp=3, carpentry=1, area_knowledge=1, search=1)
    scene.run(attempting(task), [8, 4])
    assert scene.options == []
    scene.run(attempting(task), [8, 3])
    assert perk in scene.options
    assert "points" not in scene.options
    scene.choose(perk, [7])
    assert (scene.state.complications, scene.state.question) == (1, None)
    scene.run(attempting(task), [8, 1])
    assert scene.options == []


def test_a_ready_made_scavenger_is_asked_only_when_hungry():
    scene = Scene(gm=False)
    scene.run(lambda play: cast.admit(play, play.rules.sheets.make_survivor(play, Concept("Dev", "scout"))))
    scene.run(attempting("search", "dev"), [9, 1])
    assert scene.options == []
    scene.run(lambda play: afflict(play, "dev", Condition("hungry", "hungry", 1), rule=""))
    scene.run(attempting("search", "dev"), [9, 1])
    assert "scavenger" in scene.options


def test_a_chosen_perk_is_offered_for_a_plea_a_breaking_point_and_the_awards():
    scene = Scene(gm=False, traits="perk.pretty perk.fearless perk.fast-learner")
    scene.run(attempting("persuade"), [2])
    assert scene.options == ["pretty", "no"]
    scene.decline()
    for offered in ([], ["fearless", "no"]):
        scene.run(lambda play: spirit.shake(play, "ann", "surprised"), [1])
        assert scene.options == offered
    scene.decline()
    scene.run(clock.end_session)
    assert scene.options == ["fast-learner", "no"]


def test_a_coward_with_no_karma_is_offered_a_panic_in_a_fight():
    for karma, offered in ((0, ["coward-karma", "no"]), (1, [])):
        scene = Scene(gm=False, traits="flaw.coward", karma=karma)
        scene.run(lambda play: turn_order.begin(play, [*play.state.survivors, cast.spawn(play)]))
        scene.run(lambda play: spirit.shake(play, "ann", "surprised"), [7])
        assert scene.options == offered


def test_somebody_who_cannot_lie_cannot_in_a_story_either():
    scene = Scene(gm=False, traits="flaw.cant-lie", wit=12, deceit=3)
    assert scene.rules.checks.chance(scene.state, scene["ann"], "deceive") == 0


@pytest.mark.rule("zomb.flaw.phobia.solo")
def test_a_phobia_waits_at_one_place_in_three_once_a_day():
    scene = Scene(gm=False, traits="flaw.phobia=rats")

    def go_in(play):
        play.rules.days.venture_in(play, play.state.survivors)

    scene.run(go_in, [2])
    assert not said(scene)
    scene.run(go_in, [1, 5])
    scene.decline()
    assert "rats" in said(scene)
    assert (scene.now("ann", "spirit"), "terrified" in scene["ann"].conditions) == (12, True)
    scene.run(go_in)
    assert not said(scene)


def test_the_day_loop_brings_a_phobia_to_the_door(monkeypatch):
    teams = []
    replace_rule(monkeypatch, "zombocalypse", "days", venture_in=lambda play, team: teams.append(len(team)))
    game = town()
    game.run(lambda play: missions.threshold(play) or missions.progress.go_to(play, "morning"))
    assert teams == [1]


@pytest.mark.rule("zomb.perk.craftsman")
@pytest.mark.parametrize(("perk", "wall"), [("Craftsman (Traps)", 20), ("Fit", 18)])
def test_a_craftsman_makes_the_sanctuarys_materials_go_further(perk, wall):
    game = town("stores.materials.start = 4", perks=[perk], skills={"carpentry": 3})

    def build(play):
        work = {move.key: move for move in jobs.choices(play.state, play["mara"], [])}
        work["build:wall"].act(play)

    game.run(build, [6, 6, 6])
    assert (game.state.sanctuary["wall"], game.state.stores["materials"]) == (wall, 0)


def test_a_haul_can_go_on_doses_for_an_addict():
    for flaws, doses in (([], 0), (["Addiction"], 2)):
        state = town(flaws=flaws).state
        assert max(bundle["dose"] for bundle in hauls.bundles(state, state.places["shop"], 11)) == doses


@pytest.mark.parametrize(("skill", "weapon"), [("spears", "spear"), ("blades", "knife"), ("clubs", "club")])
def test_one_of_your_own_starts_with_a_weapon_that_they_can_use(skill, weapon):
    game = town(skills={skill: 3})
    assert game["mara"].readied("melee").kind == game.rules.equipment.make(weapon).kind


def test_key_and_buy_say_what_there_is():
    scene = Scene(traits="perk.scout perk.healer flaw.slow")
    refuses(scene, "key ann", "can call on scout or scout route")
    refuses(scene, "key ann healer", "roll Healing Points again")
    refuses(scene, "key ann slow", "no Key Hindrance")
    refuses(scene, "buy ann", r"Build Points \(0 held\): wall 1")

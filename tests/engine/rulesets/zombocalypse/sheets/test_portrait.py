import pytest
from attrs import evolve

from deadlog.engine.rulebook.vocabulary import Vitals
from deadlog.engine.rulesets.zombocalypse.sheets import portrait
from deadlog.events.records import Condition
from tests.engine.rulesets.zombocalypse.support import Scene, changed


def test_vitals_are_shares_between_nothing_and_everything():
    ann = Scene()["ann"]
    assert portrait.vitals(ann) == Vitals()
    assert portrait.vitals(changed(ann, blood=5, spirit=3)) == Vitals(health=0.25, morale=0.2)
    assert portrait.vitals(changed(ann, blood=-2)) == Vitals(health=0, down=True)
    assert portrait.vitals(evolve(ann, fate="gone")).health == 0
    assert portrait.vitals(changed(Scene().play("spawn strong")["z1"], head=2)) == Vitals(health=0.25)


@pytest.mark.parametrize("state", ["held", "infected", "ill", "hungry"])
def test_vitals_show_each_condition_alone(state):
    ann = evolve(Scene()["ann"], conditions={state: Condition(state)})
    assert portrait.vitals(ann) == Vitals(**{state: True})


def test_a_sheet_shows_the_states_that_follow_from_its_numbers():
    scene = Scene(traits="perk.fit flaw.klutz").play("bond ann bob 2")
    shown = scene.shown("ann")
    assert (shown.sections["Perks"], shown.sections["Flaws"], shown.conditions) == (["Fit"], ["Klutz"], [])
    assert (shown.sections["Vibe"], len(shown.sections["Relationships"])) == (["Neutral"], 2)
    spent = portrait.portray(scene.state, changed(scene["ann"], blood=0, breath=0, spirit=1))
    assert spent.conditions == ["unconscious", "out of Breath", "stressed"]


def test_a_foes_sheet_keeps_to_what_a_fight_needs():
    scene = Scene().play("spawn raider")
    assert "Relationships" not in scene.shown("r1").sections
    assert (scene["r1"].scores["cp"], bool(scene["r1"].items)) == (0, True)

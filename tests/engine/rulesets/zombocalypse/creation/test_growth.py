import pytest

from deadlog.engine.gm import people
from deadlog.events.campaign import Narrated
from tests.engine.rulesets.zombocalypse.creation.test_creation import building, faults, finished, made, sheet
from tests.engine.rulesets.zombocalypse.support import Scene, refuses, said
from tests.support import Table


def test_age_comes_and_goes_with_its_two_dice():
    scene = Scene().play('advance ann age "meat, wit" gift')
    assert list(scene["ann"].attributes.values()) == [6, 8, 8, 8, 6]
    assert set(scene.play("advance ann age gift")["ann"].attributes.values()) == {8}


def test_more_blood_fills_no_missing_limb():
    scene = Scene(traits="flaw.missing-limb=left_leg").play("advance ann blood gift")
    legs = [scene["ann"].pools[leg] for leg in ("left_leg", "right_leg")]
    assert [(leg.now, leg.max) for leg in legs] == [(0, 11), (11, 11)]


def test_a_limb_lost_in_play_is_emptied():
    assert Scene().play('advance ann missing-limb "left arm" gift').now("ann", "left_arm") == 0


def test_shedding_an_addiction_ends_the_craving():
    scene = Scene(traits="flaw.addiction").play("wait 1d")
    assert "craving" in scene["ann"].conditions
    assert "craving" not in scene.play("advance ann addiction gift")["ann"].conditions


def test_an_ally_bought_at_a_table_may_be_named_later():
    assert not Scene(cp=5).play("advance ann ally")["ann"].bonds
    assert Scene(cp=5).play("advance ann ally Sam")["ann"].bonds == {"sam": 1}


def test_a_dependent_named_on_one_sheet_is_bound_on_arrival():
    scene = Scene(traits="flaw.dependent=Pip")
    scene.person("Pip")
    assert scene["ann"].bonds == {"pip": 2}


@pytest.mark.parametrize(("faces", "karma"), [([1, 1], 2), ([5, 5], 3)])
def test_starting_karma_follows_humanity(faces, karma):
    assert made({"humanity": faces}).pools["karma"].max == karma


def test_the_builder_hands_out_the_five_dice():
    assert sorted(finished(building()).attributes.values()) == [6, 8, 8, 10, 12]


def test_a_bond_on_a_sheet_runs_from_0_to_3():
    assert "relationships" not in made(relationships={"Dev": 0}).details
    assert faults(relationships={"Dev": 4}) and faults(relationships={"Dev": -1})


def test_a_veteran_brings_one_more_warning_and_a_sheet_shows_its_prejudice():
    def warnings(**fields):
        table = Table()
        table.run(lambda play: people.add(play, sheet(**fields)))
        assert "Prejudice" in table.rules.sheets.portray(table.state, table["mara"]).sections
        return sum(event.style == "warning" for event in table.all(Narrated))

    assert warnings(veteran={}) == warnings() + 1


def test_gossip_is_for_any_bond_short_of_the_closest():
    scene = Scene().play("endsession", "diary relationship ann with bob the two of them")
    assert "the two of them" in said(scene)
    refuses(Scene().play("bond ann bob 3", "endsession"), "diary relationship ann with bob", "no closer")

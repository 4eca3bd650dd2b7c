"""Parts of a perk or a flaw that show only in one corner of play."""

import pytest

from deadlog.engine.rulesets.zombocalypse.field import actions
from tests.engine.rulesets.zombocalypse.support import Scene, refuses


def resisting(trait, how):
    """What Ann adds to Brains when Bob works on her."""
    return Scene(traits=trait).play(f"check bob {how} against ann @ 4 5").first_check.total - 5


def against_a_bullet(trait):
    scene = Scene("stopping-power", traits=trait)
    return scene.play("give bob light handgun", "attack bob ann unaware @ 7 6 1 1").bonus("Meat, to stay")


def passes_on_a_second_die(trait, skill):
    return Scene(traits=trait).play(f"check ann {skill} @ 2 7").first_check.passed


@pytest.mark.rule("zomb.perk.agile")
def test_the_agile_brawl_with_grace():
    dice = [
        Scene(traits=held, grace=12).play("check ann brawling").first_check.sides
        for held in ("perk.agile", "")
    ]
    assert dice == [(12,), (8,)]


@pytest.mark.rule("zomb.flaw.cant-lie")
def test_those_who_cannot_lie_are_easily_lied_to():
    assert [resisting("flaw.cant-lie", how) for how in ("deceit", "intimidation")] == [-2, 0]


@pytest.mark.rule("zomb.flaw.coward")
def test_a_coward_gives_way_to_threats_and_to_despair():
    assert [resisting("flaw.coward", how) for how in ("intimidation", "deceit")] == [-2, 0]
    for shock in ("stagnant-day", "horde"):
        assert Scene(traits="flaw.coward").play(f"scare {shock} ann @ 8").first_check.total == 6


@pytest.mark.rule("zomb.perk.fearless")
def test_the_fearless_stand_up_to_threats():
    assert [resisting("perk.fearless", how) for how in ("intimidation", "deceit")] == [2, 0]


@pytest.mark.rule("zomb.flaw.lecherous")
def test_the_lecherous_are_easily_charmed():
    assert [resisting("flaw.lecherous", how) for how in ("persuasion attracted", "persuasion")] == [-2, 0]


@pytest.mark.rule("zomb.perk.charismatic")
def test_the_charismatic_roll_their_chosen_art_twice():
    trait = "perk.charismatic=acting"
    assert passes_on_a_second_die(trait, "acting")
    assert Scene(traits=trait).play("check ann oratory").first_check.sides == (8,)


@pytest.mark.rule("zomb.perk.knowledgeable")
def test_the_knowledgeable_roll_their_chosen_subject_twice():
    assert passes_on_a_second_die("perk.knowledgeable=area_knowledge", "area knowledge")


@pytest.mark.rule("zomb.flaw.feeble")
def test_a_bullet_knocks_the_feeble_down_more_easily():
    assert against_a_bullet("flaw.feeble") == -2


@pytest.mark.rule("zomb.perk.hard-to-kill")
def test_the_hard_to_kill_stand_up_to_a_bullet():
    assert against_a_bullet("perk.hard-to-kill") == 2


@pytest.mark.rule("zomb.perk.fit")
def test_the_fit_have_2_more_breath():
    assert Scene(traits="perk.fit").now("ann", "breath") == Scene().now("ann", "breath") + 2


@pytest.mark.rule("zomb.perk.fit.key")
def test_the_fit_are_offered_an_hours_breath_when_a_fight_winds_them():
    scene = Scene(traits="perk.fit").play("set ann breath 1 why", "fight")
    for _ in range(12):
        scene.do("attack ann bob @ 1")
        if scene.options:
            break
        scene.play("next", "next")
    scene.choose("fit", [6])
    assert (scene.now("ann", "breath"), scene.state.complications) == (6, 1)


@pytest.mark.rule("zomb.perk.sneaky")
@pytest.mark.parametrize(("trait", "minors"), [("perk.sneaky=stealth", 1), ("", 0)])
def test_the_sneaky_harry_for_free(trait, minors):
    scene = Scene(traits=trait).play("fight", "act ann harry bob")
    assert actions.left(scene.state, scene["ann"])[1] == minors


@pytest.mark.rule("zomb.flaw.ugly")
def test_the_ugly_keep_up_one_point_of_bonds_fewer():
    Scene().play("bond ann bob 3")
    refuses(Scene(traits="flaw.ugly").play("bond ann bob 2"), "bond ann bob 3", "Relationship Points")

import pytest

from deadlog.engine.core.state import DAY
from deadlog.engine.mechanics import clock
from deadlog.events.characters import Described
from tests.engine.rulesets.zombocalypse.support import Scene, refuses, total


def bonded(value, **ann):
    return Scene(**ann).play(f"bond ann bob {value}")


def bond(scene):
    assert scene["ann"].bonds.get("bob") == scene["bob"].bonds.get("ann")
    return scene["ann"].bonds.get("bob", 0)


def humanity(scene, who="ann"):
    return scene[who].scores["humanity"]


@pytest.mark.rule("zomb.relationship.establish")
def test_a_bond_takes_both_a_week_and_a_game_session():
    for first, second in (("wait 7d", "endsession"), ("endsession", "wait 7d")):
        scene = Scene().play("bond ann bob", first)
        assert (bond(scene), bond(scene.play(second))) == (0, 1)
    assert bond(Scene().play("bond ann bob", "endsession", "wait 6d")) == 0


@pytest.mark.rule("zomb.relationship.raise")
def test_deeper_bonds_take_longer_and_the_deepest_a_friend_in_common():
    scene = bonded(1).play("bond ann bob", "wait 14d", "endsession")
    assert (bond(scene), bond(scene.play("endsession"))) == (1, 2)
    refuses(scene, "bond ann bob", "friend in common")
    scene.person("Cy")
    scene.play("bond ann cy 1", "bond bob cy 1")
    refuses(scene, "bond ann bob", "3 of 3")
    scene.play("set ann humanity 19 kind", "set bob humanity 19 kind", "bond ann bob")
    scene.play("endsession", "endsession", "wait 20d")
    assert (bond(scene), bond(scene.play("wait 1d"))) == (2, 3)


@pytest.mark.rule("zomb.relationship.lower")
def test_falling_humanity_cools_a_bond_at_once():
    scene = bonded(2)
    scene.person("Cy")
    scene.play("bond ann cy 1", "deed vile ann")
    scene.do("deed robbery ann")
    scene.choose("bob")
    assert scene["ann"].bonds == {"bob": 1, "cy": 1}


@pytest.mark.rule(
    "zomb.relationship.pool", "zomb.relationship.spend.plus-one", "zomb.relationship.spend.plus-two"
)
def test_the_pool_is_shared_and_fills_at_dawn():
    scene = bonded(3)
    refuses(scene, "check ann meat spend bond bond", "cannot spend")
    assert total(scene, "check ann meat spend bond @ 7") == 8
    refuses(scene, "check bob meat spend bond-2", "cannot spend")
    assert total(scene.play("sleep"), "check bob meat spend bond-2 @ 7") == 9
    refuses(scene, "check ann meat spend bond", "cannot spend")


@pytest.mark.rule("zomb.relationship.eligible")
def test_an_absent_partner_must_gain_or_consent():
    scene = bonded(2).play("spawn weak", "fight ann z1")
    refuses(scene, "check ann meat spend bond", "cannot spend")
    assert [total(scene, f"check ann meat {why} spend bond @ 7") for why in ("consent", "toward bob")] == [
        8,
        8,
    ]


@pytest.mark.rule("zomb.relationship.spend.reroll", "zomb.cp.relationship", "zomb.relationship.spend.karma")
def test_rerolls_karma_and_buying_a_point_back():
    scene = bonded(3, cp=10)
    scene.do("check ann meat @ 2")
    scene.choose("bond-reroll", [8])
    assert scene.first_check.passed
    refuses(scene.play("spend ann bond for bob"), "spend ann karma for bob", "has 2 today")
    scene.play("spend ann bond for bob", "spend ann karma for bob")
    assert (scene.now("ann", "karma"), scene["ann"].scores["cp"]) == (1, 0)


@pytest.mark.rule("zomb.relationship.spend.take-hit", "zomb.karma.take-hit")
@pytest.mark.parametrize(("way", "karma"), [("ann-bond", 1), ("ann-karma", 0)])
def test_taking_a_hit_for_somebody_near(way, karma):
    scene = bonded(1, karma=1).play("spawn raider")
    scene.do("attack r1 bob with fists unaware bonus 3 @ 6")
    scene.choose(way, [6, 4])
    scene.decline()
    assert (scene.now("ann"), scene.now("bob"), scene.now("ann", "karma")) == (18, 20, karma)
    scene.play("sleep", "distance ann bob 5").do("attack r1 bob with fists unaware bonus 3 @ 6")
    assert way not in scene.options


@pytest.mark.rule("zomb.relationship.teamwork")
def test_a_partner_helps_by_the_bonds_value():
    assert total(bonded(3), "check ann meat with bob @ 4") == 7


@pytest.mark.rule("zomb.relationship.end", "zomb.humanity.loss.betrayal")
def test_wronging_and_leaving_a_partner():
    scene = bonded(2).play("deed robbery ann victim bob")
    assert humanity(scene) == 11
    scene.play("bond bob ann end")
    assert (bond(scene), humanity(scene), humanity(scene, "bob")) == (0, 11, 13)


@pytest.mark.rule("zomb.relationship.death", "zomb.relationship.zombie")
def test_a_partners_death():
    assert bonded(2).play("kill bob").now("ann", "spirit") == 13
    scene = bonded(2).play("spawn weak", "kill bob by z1 @ 8")
    assert (scene.first_check.total, scene.now("ann", "spirit")) == (6, 12)
    assert "0 of 3 points in use" in scene.shown("ann").sections["Relationships"]


@pytest.mark.rule("zomb.relationship.killed")
def test_killing_a_partner_costs_the_deed_and_twice_the_bond_in_either_order():
    lines = ["kill bob by ann", "deed murder ann victim bob"]
    assert [humanity(bonded(1).play(*order)) for order in (lines, lines[::-1])] == [10, 10]


@pytest.mark.rule("zomb.perk.ally")
def test_an_ally_helps_more_and_is_a_loss():
    scene = Scene(traits="perk.ally").play("companion ally Sam of ann")
    assert (scene["sam"].side, sorted(scene["sam"].attributes.values())) == ("npc", [6, 8, 8, 10, 10])
    assert (scene["ann"].bonds, total(scene, "check ann meat with sam @ 5")) == ({"sam": 1}, 7)
    refuses(scene, "companion ally Jo of bob", "Ally perk")
    assert (humanity(scene.play("kill sam")), scene["ann"].traits) == (14, {})


@pytest.mark.rule("zomb.flaw.dependent")
def test_a_dependent_ties_up_two_points_and_leaves_a_scar():
    scene = Scene().play("companion dependent Pip of ann")
    assert (scene["ann"].bonds, humanity(scene)) == ({"pip": 2}, 16)
    assert (sorted(scene["pip"].attributes.values()), len(scene["pip"].traits)) == ([6, 6, 8, 10, 10], 1)
    assert (humanity(scene.play("kill pip")), list(scene["ann"].traits)) == (15, ["zomb.flaw.troubled-sleep"])


def prejudiced(**ann):
    scene = Scene(**ann).play("mark bob soldier")
    scene.run(lambda play: play.emit(Described(who="ann", detail="prejudice", text="occupation: Soldiers")))
    return scene


@pytest.mark.rule("zomb.prejudice.skills")
def test_prejudice_hinders_social_and_medical_skills():
    scene = prejudiced().play("side bob npc")
    skills = ("persuasion", "first-aid", "search")
    assert [total(scene, f"check ann {skill} toward bob @ 5") for skill in skills] == [4, 4, 5]


@pytest.mark.rule("zomb.prejudice.karma")
def test_prejudice_halves_encouragement_and_takes_no_hit():
    scene = prejudiced(karma=2).play("spend ann encourage for bob", "spawn raider")
    assert total(scene, "check bob meat @ 5") == 6
    scene.do("attack r1 bob with fists unaware bonus 3 @ 6")
    assert "ann-karma" not in scene.options


@pytest.mark.rule("zomb.prejudice.teamwork", "zomb.karma.cooperate")
def test_help_across_a_prejudice():
    scene = prejudiced(karma=1)
    assert total(scene, "check ann meat with bob spend cooperate @ 5") == 6
    assert scene.now("ann", "karma") == 0
    assert [total(scene, f"check bob meat with ann @ {face} 5") for face in (7, 6, 1)] == [6, 5, 4]


@pytest.mark.rule("zomb.prejudice.relationship", "zomb.prejudice.roleplay")
def test_a_bond_across_a_prejudice_costs_more_and_playing_one_pays():
    scene = prejudiced()
    refuses(scene, "bond ann bob 3", "Relationship Points")
    assert "3 of 3 points in use" in scene.play("bond ann bob 2").shown("ann").sections["Relationships"]
    assert scene.play("award prejudice ann").now("ann", "karma") == 1


def test_solo_bonds_form_by_themselves_and_a_story_cannot_overfill_them():
    scene = Scene(gm=False)
    scene.run(lambda play: (clock.pass_time(play, 7 * DAY), clock.end_session(play)))
    scene.choose(scene.options[0])
    assert bond(scene) == 1
    scene.person("Cy")
    scene.run(lambda play: play.rules.bonds.shift(play, play["ann"], play["cy"], 3))
    assert scene["ann"].bonds == {"bob": 1, "cy": 2}


def test_a_solo_ally_is_one_of_the_party():
    scene = Scene(gm=False, cp=5)
    refuses(scene, "advance ann ally Sam", "one of the party")
    scene.play("advance ann ally bob")
    assert (scene["ann"].traits, bond(scene)) == ({"zomb.perk.ally": "Bob"}, 1)

"""Attacks hand to hand. Faces run: the attack, any dodge, the location, the damage, any saves."""

import pytest

from deadlog.events.characters import DamageTaken
from deadlog.events.errors import Refusal
from tests.engine.rulesets.zombocalypse.support import Scene


def dealt(scene):
    return scene.roll("Damage").total


def fight_rounds(scene, rounds, line="attack ann bob @ 1"):
    scene.play("fight")
    for _ in range(rounds):
        scene.play(line, "next", "next")


@pytest.mark.rule("zomb.attack", "zomb.damage.melee", "zomb.location-total")
def test_an_attack_needs_7_and_deals_meat_plus_the_weapon():
    scene = Scene(gear=["Machete"], blades=2).play("attack ann bob unaware @ 4")
    assert scene.now("bob") == 20
    scene.play("attack ann bob unaware @ 5 6 4")
    assert (scene.now("bob"), scene.now("bob", "torso")) == (13, 8)


@pytest.mark.rule("zomb.hit-location")
@pytest.mark.parametrize(
    ("faces", "location"),
    [
        ((1, 2), "right_leg"),
        ((3, 4), "left_leg"),
        ((5, 6, 7), "torso"),
        ((8, 9), "right_arm"),
        ((10, 11), "left_arm"),
        ((12,), "head"),
    ],
)
def test_the_d12_places_a_hit(faces, location):
    scene = Scene()
    for face in faces:
        scene.play(f"attack ann bob unaware @ 7 {face} 1")
        assert scene.all(DamageTaken)[0].pool == location


@pytest.mark.rule("zomb.dodge", "zomb.opposed")
def test_a_dodge_opposes_the_total_and_not_7():
    scene = Scene(brawling=1)
    scene.play("attack ann bob @ 7 8 6 1")
    assert scene.now("bob") == 19  # 8 against 8, and Ann has the higher rank
    scene.play("attack ann bob @ 6 8")
    assert scene.now("bob") == 19


@pytest.mark.rule("zomb.dodge")
def test_a_dodge_takes_the_minor_action_and_a_second_must_be_bought():
    scene = Scene().play("fight", "attack ann bob @ 7 8")
    scene.do("attack ann bob @ 7")
    assert scene.options == ["dodge", "no"]
    scene.choose("dodge", [8])
    scene.play("next", "attack bob ann @ 1")
    with pytest.raises(Refusal, match="no Skill Action"):
        scene.do("attack bob ann")


@pytest.mark.rule("zomb.called-shot")
@pytest.mark.parametrize(("where", "tn"), [("torso", 8), ("left_leg", 9), ("right_arm", 10), ("head", 11)])
def test_a_called_shot_raises_the_target(where, tn):
    scene = Scene(meat=12).play(f"attack ann bob at {where} unaware @ {tn - 1}")
    assert scene.first_check.failed
    scene.play(f"attack ann bob at {where} unaware @ {tn} 1")
    assert scene.all(DamageTaken)[0].pool == where


@pytest.mark.rule("zomb.damage.fists")
@pytest.mark.parametrize(("face", "damage"), [(1, 1), (5, 3), (8, 4)])
def test_fists_deal_half_rounded_up_and_never_explode(face, damage):
    assert dealt(Scene().play(f"attack ann bob unaware @ 7 6 {face}")) == damage


@pytest.mark.rule("zomb.damage.melee")
def test_a_flashlight_deals_at_least_1():
    assert dealt(Scene(gear=["Large Flashlight"]).play("attack ann bob unaware @ 7 6 1")) == 1


@pytest.mark.parametrize(
    ("weapon", "ann", "lost"),
    [
        pytest.param("Machete", {}, 2, marks=pytest.mark.rule("zomb.fatigue")),
        pytest.param("Axe", {}, 4, marks=pytest.mark.rule("zomb.tag.exhausting")),
        pytest.param("Axe", {"hefted_weapons": 5}, 2, marks=pytest.mark.rule("zomb.skill.mastery")),
        pytest.param("Axe", {"traits": "perk.fit"}, 1, marks=pytest.mark.rule("zomb.perk.fit")),
        pytest.param(
            "Axe", {"traits": "perk.weapon-master"}, 2, marks=pytest.mark.rule("zomb.perk.weapon-master")
        ),
        pytest.param("Axe", {"traits": "flaw.unfit"}, 6, marks=pytest.mark.rule("zomb.flaw.unfit")),
    ],
)
def test_seven_rounds_of_fighting(weapon, ann, lost):
    scene = Scene(gear=[weapon], **ann)
    before = scene.now("ann", "breath")
    fight_rounds(scene, 7)
    assert before - scene.now("ann", "breath") == lost


@pytest.mark.rule("zomb.durability")
def test_top_damage_wears_a_weapon_until_it_breaks():
    scene = Scene(gear=["Knife"]).play(
        "alter ann knife dur 2 old", "attack ann bob unaware @ 7 6 7", "heal bob 20"
    )
    assert scene["ann"].items["knife"].stats["dur"] == 2
    scene.play("attack ann bob unaware @ 7 6 8", "heal bob 20")
    assert scene["ann"].items["knife"].stats["dur"] == 1
    assert not scene.play("attack ann bob unaware @ 7 6 8")["ann"].items


@pytest.mark.rule("zomb.tag.exploding-die", "zomb.tag.noise")
def test_only_the_chainsaws_own_dice_explode_and_it_is_loud():
    scene = Scene(gear=["Chainsaw"]).play("spawn strong", "attack ann z1 @ 7 6 8 6 2 3 7 2")
    assert dealt(scene) == 19
    assert (scene.roll("Noise 3").total, scene.state.drawn) == (2, 2)


@pytest.mark.rule("zomb.tag.fuel")
def test_the_fifth_failed_fuel_check_empties_it():
    scene = Scene(gear=["Chainsaw"]).play("attack ann bob @ 1 7 12", *["attack ann bob @ 1 6 12"] * 5)
    with pytest.raises(Refusal, match="out of fuel"):
        scene.do("attack ann bob")


@pytest.mark.rule("zomb.tag.reach")
def test_reach_strikes_at_2_metres():
    scene = Scene(gear=["Spear"]).play("distance ann bob 2", "attack ann bob @ 1")
    with pytest.raises(Refusal, match="2 m from"):
        scene.do("attack ann bob with fists")
    with pytest.raises(Refusal, match="3 m from"):
        scene.play("distance ann bob 3", "attack ann bob")


@pytest.mark.rule("zomb.tag.wraps")
def test_a_whip_may_trip_or_disarm_in_place_of_damage():
    scene = Scene(gear=["Whip"]).play("give bob knife")
    for choice in ("disarm", "trip"):
        scene.do("attack ann bob unaware @ 7")
        scene.choose(choice, [6, 3])
    assert ("prone" in scene["bob"].conditions, scene["bob"].readied("melee"), scene.now("bob")) == (
        True,
        None,
        20,
    )


@pytest.mark.rule("zomb.nonlethal")
def test_a_pulled_blow_is_at_minus_2_drains_breath_and_spares_no_zombie():
    scene = Scene(gear=["Club"], clubs=2).play("attack ann bob nonlethal unaware @ 7 4")
    assert (scene.first_check.total, scene.now("bob", "breath"), scene.now("bob")) == (7, 4, 20)
    scene.play("spawn weak", "attack ann z1 nonlethal @ 8 7")
    assert scene.now("z1", "head") == 3 and not scene["z1"].conditions


@pytest.mark.rule("zomb.nonlethal.knockout")
@pytest.mark.parametrize(("meat", "minutes"), [(5, 420), (12, 30)])
def test_past_the_last_breath_it_knocks_out_and_stops_at_0(meat, minutes):
    scene = Scene(gear=["Club"], clubs=2).play("set bob meat 12 x", "hurt bob 18", "set bob breath 1 x")
    scene.play(f"attack ann bob nonlethal unaware @ 7 6 {meat}")
    assert scene.now("bob") == 0 and "bleeding" not in scene["bob"].conditions
    assert scene["bob"].conditions["unconscious"].until == scene.state.clock + minutes * 60


def crowd(size):
    scene = Scene()
    for number in range(size):
        scene.person(f"T{number}", speed=4 + number)
    return scene.play("fight")


@pytest.mark.rule("zomb.blind-side", "zomb.engage-limit")
def test_the_fourth_attacker_is_on_the_blind_side_and_a_seventh_has_no_room():
    scene = crowd(6).play("attack t0 bob @ 1", "attack t1 bob @ 1", "attack t2 bob @ 7 8")
    assert scene.bonus("Dodge") == 0
    scene.do("attack t3 bob @ 7")
    scene.choose("dodge", [2])
    assert scene.bonus("Dodge") == -2
    scene.play("attack t4 bob @ 1", "attack t5 bob @ 1")
    with pytest.raises(Refusal, match="no room"):
        scene.do("attack ann bob")


@pytest.mark.rule("zomb.flank")
@pytest.mark.parametrize(("harriers", "penalty"), [(["ann"], 0), (["ann", "t0"], -1)])
def test_flanking_takes_two(harriers, penalty):
    scene = crowd(1).play(*(f"act {who} harry bob" for who in harriers), "attack ann bob @ 7 2")
    assert scene.bonus("Dodge") == penalty


@pytest.mark.rule("zomb.prone")
def test_the_prone_attack_and_dodge_at_minus_2_and_crawl():
    scene = Scene().play("act ann prone", "attack ann bob @ 1")
    assert scene.bonus("Brawling") == -2
    assert scene.play("attack bob ann @ 7 2 6 1").bonus("Dodge") == -2
    assert scene.play("distance ann bob 9", "move ann bob").state.distance("ann", "bob") == 5


@pytest.mark.rule("zomb.perk.agile", "zomb.tag.agile")
@pytest.mark.parametrize(("weapon", "sides"), [("Knife", 12), ("Machete", 6)])
def test_agile_uses_grace_with_agile_weapons(weapon, sides):
    scene = Scene(traits="perk.agile", meat=6, grace=12, blades=2, gear=[weapon])
    scene.play("attack ann bob unaware @ 6 6 1")
    assert scene.first_check.sides == scene.roll("Damage").sides == (sides,)
    assert scene.play("check ann athletics @ 12").first_check.passed


@pytest.mark.parametrize(
    ("trait", "weapon", "face", "damage"),
    [
        pytest.param(
            "perk.killing-machine", "Machete", 4, 8, marks=pytest.mark.rule("zomb.perk.killing-machine")
        ),
        pytest.param("perk.martial-arts", "Nunchucks", 4, 8, marks=pytest.mark.rule("zomb.tag.martial-arts")),
        ("perk.martial-arts", "Club", 4, 6),
        pytest.param("flaw.feeble", "Club", 4, 4, marks=pytest.mark.rule("zomb.flaw.feeble")),
        ("flaw.feeble", "Knife", 1, 1),
    ],
)
def test_traits_change_damage(trait, weapon, face, damage):
    assert dealt(Scene(traits=trait, gear=[weapon]).play(f"attack ann bob unaware @ 7 6 {face}")) == damage


@pytest.mark.rule("zomb.flaw.feeble")
def test_the_feeble_lose_every_contest_of_meat():
    scene = Scene(traits="flaw.feeble").play("act ann shove bob @ 8 2")
    assert scene.first_check.passed and scene.state.distance("ann", "bob") is None
    assert scene["ann"].scores["encumbrance"] == 5


@pytest.mark.rule("zomb.perk.martial-arts")
def test_martial_arts_pulls_blows_freely_and_aims_better():
    scene = Scene(traits="perk.martial-arts").play("act ann aim", "attack ann bob nonlethal unaware @ 5 4")
    assert (scene.first_check.total, dealt(scene)) == (7, 4)


@pytest.mark.parametrize(
    ("trait", "weapon", "before", "attacks"),
    [
        pytest.param("perk.weapon-master", "Knife", [], 3, marks=pytest.mark.rule("zomb.perk.weapon-master")),
        ("perk.weapon-master", "Axe", [], 2),
        pytest.param(
            "perk.martial-arts",
            "Katana",
            ["key ann martial"],
            4,
            marks=pytest.mark.rule("zomb.perk.martial-arts.key"),
        ),
        ("perk.martial-arts", "Knife", ["key ann martial"], 2),
    ],
)
def test_one_skill_action_a_round_is_multiplied(trait, weapon, before, attacks):
    scene = Scene(traits=trait, gear=[weapon]).play("fight", *before, *["attack ann bob @ 1"] * attacks)
    with pytest.raises(Refusal, match="no Skill Action"):
        scene.do("attack ann bob")


@pytest.mark.parametrize(
    ("trait", "damage"),
    [
        pytest.param("killing-machine", 2 + 3 + 5, marks=pytest.mark.rule("zomb.perk.killing-machine.key")),
        pytest.param("weapon-master", 5 + 3, marks=pytest.mark.rule("zomb.perk.weapon-master.key")),
    ],
)
def test_key_benefits_on_damage_once_a_day(trait, damage):
    scene = Scene(traits=f"perk.{trait}", gear=["Machete"])
    scene.do("attack ann bob unaware @ 7 6 2")
    scene.choose(trait, [5])
    assert (scene.now("bob"), scene.state.complications) == (20 - damage, 1)
    scene.do("attack ann bob unaware @ 7 1 1")
    assert not scene.options


@pytest.mark.rule("zomb.flaw.pacifist", "zomb.flaw.pacifist.key")
def test_a_pacifist_holds_back_from_the_living_only():
    scene = Scene(traits="flaw.pacifist", gear=["Machete"]).play("spawn strong", "attack ann z1 @ 7 6 1")
    assert scene.roll("Damage").sides == (8,)
    with pytest.raises(Refusal, match="harmed no person"):
        scene.do("key ann pacifist")
    assert scene.play("attack ann bob unaware @ 7 6 1").roll("Damage").sides == (6,)
    assert scene.play("key ann pacifist karma", "check ann meat").bonus("Meat") == -1
    assert scene.play("wait 2h", "check ann meat").bonus("Meat") == 0
    assert scene.play("attack ann bob unaware @ 7 12 5").now("ann", "spirit") == 14


@pytest.mark.rule("zomb.perk.danger-sense", "zomb.perk.danger-sense.key", "zomb.perk.danger-sense.key-alt")
def test_danger_sense():
    scene = Scene(traits="perk.danger-sense").play("secret spawn zombie 2")
    assert len([event for event in scene.events if "uneasy" in getattr(event, "text", "")]) == 1
    scene.play("key ann danger")
    assert scene.state.complications == 1 and any(getattr(event, "judged", "") for event in scene.events)
    scene.play(
        "wait 1d", "fight ann bob", "attack ann bob @ 1", "attack ann bob @ 1", "next", "attack bob ann @ 7 8"
    )
    scene.do("attack bob ann @ 7")
    scene.choose("danger-sense", [8])
    assert scene.roll("Dodge").passed


@pytest.mark.rule("zomb.karma.breath")
def test_the_last_breath_brings_an_offer_of_more():
    scene = Scene("few-offers", karma=1, gear=["Shovel"]).play("set ann breath 1 x")
    fight_rounds(scene, 4)
    scene.do("attack ann bob @ 1")
    scene.choose("second-wind", [8])
    assert scene.now("ann", "breath") == 4


@pytest.mark.rule("zomb.tag.tool")
def test_a_tool_adds_1():
    assert Scene(gear=["Shovel"]).play("check ann meat tool @ 6").first_check.passed
    with pytest.raises(Refusal, match="tool"):
        Scene(gear=["Katana"]).do("check ann meat tool")


@pytest.mark.rule("zomb.karma.take-hit")
def test_karma_takes_a_hit_for_somebody_adjacent():
    scene = Scene(karma=1).play("spawn average")
    scene.do("attack z1 bob unaware @ 7")
    scene.choose("ann-karma", [6, 2])
    assert (scene.now("ann"), scene.now("bob"), scene.now("ann", "karma")) == (18, 20, 0)
    scene = Scene(karma=1).play("spawn average", "distance ann bob 3")
    scene.do("attack z1 bob unaware @ 6")
    assert not scene.options

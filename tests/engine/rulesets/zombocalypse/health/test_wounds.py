"""Wounds, dying and the infection."""

import pytest

from deadlog.events.characters import InfectionChecked
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Checked
from tests.engine.rulesets.zombocalypse.support import Scene

HOUR = 3600


def bitten(*options, faces, **ann):
    """The faces follow a bite that has hit the torso."""
    scene = Scene(*options, **ann).play("spawn average", "attack z1 ann unaware @ 6")
    scene.do(f"attack z1 ann @ 8 6 {faces}")
    return scene


@pytest.mark.rule("zomb.location-blood", "zomb.location-threshold")
@pytest.mark.parametrize(
    ("traits", "pools", "thresholds"),
    [("flaw.bad-health", (5, 4, 14, 9), (3, 2, 7, 5)), ("perk.hard-to-kill", (6, 5, 17, 11), (3, 3, 9, 6))],
)
def test_pools_and_thresholds(traits, pools, thresholds):
    for where, pool, threshold in zip(
        ("head", "left_arm", "torso", "right_leg"), pools, thresholds, strict=True
    ):
        scene = Scene(traits=traits)
        assert scene.now("ann", where) == pool
        assert not scene.play(f"hurt ann {threshold - 1} {where}")["ann"].conditions
        assert f"disabled:{where}" in scene.play(f"hurt ann 1 {where}")["ann"].conditions


@pytest.mark.rule("zomb.location-total")
def test_blood_takes_the_whole_hit_and_healing_mends_every_location():
    scene = Scene().play("hurt ann 7 left_arm @ 8", "hurt ann 2 torso", "heal ann 2")
    assert [scene.now("ann", pool) for pool in ("blood", "left_arm", "torso")] == [13, 2, 15]


@pytest.mark.rule("zomb.death")
def test_death_is_a_negative_line_reached_inclusively():
    scene = Scene().play("hurt ann 24")
    assert scene["ann"].scores["death"] == 5 and scene["ann"].in_play
    assert scene.play("hurt ann 1")["ann"].fate == "dead"


@pytest.mark.rule("zomb.dying")
def test_the_dying_bleed_each_round_and_wake_above_0():
    scene = Scene().play("fight", "hurt ann 20")
    with pytest.raises(Refusal, match="unconscious"):
        scene.do("act ann speak")
    assert scene.play("next", "next").now("ann") == -1
    scene.play("heal ann 2", "next", "next", "act ann speak")
    assert scene.now("ann") == 1
    assert scene.play("hurt ann 1", "endfight", "wait 24s")["ann"].in_play
    assert scene.play("wait 1h").now("ann") == -5 and scene["ann"].cause_id == "injury"


@pytest.mark.rule("zomb.dying")
def test_after_a_solo_fight_friends_stop_the_bleeding_or_fail_to():
    for faces, fate in (([2, 2, 8, 1], ""), ([2] * 10, "dead")):
        scene = Scene().play("hurt bob 20")
        scene.run(lambda play: play.rules.health.patch_up(play, play.state.survivors), faces)
        assert (scene["bob"].fate, scene.now("bob")) == (fate, -5 if fate else -1)


@pytest.mark.rule("zomb.wound.head")
def test_a_head_wound():
    assert Scene().play("hurt ann 3 head @ 7", "check ann wit").bonus("Wit") == -1
    assert "unconscious" in Scene().play("hurt ann 3 head @ 6")["ann"].conditions
    assert Scene().play("hurt ann 5 head")["ann"].fate == "dead"


@pytest.mark.rule("zomb.wound.arm", "zomb.wound.duration")
def test_arms_hinder_combat_skills_for_24_hours_less_meat():
    scene = Scene().play("hurt ann 3 left_arm @ 8", "hurt ann 3 right_arm @ 1")
    assert scene.play("check ann blades").bonus("Blades") == -2
    assert scene.play("check ann search").bonus("Search") == 0
    assert scene.play("wait 959m", "check ann blades").bonus("Blades") == -2
    assert scene.play("wait 1m", "check ann blades").bonus("Blades") == -1


@pytest.mark.rule("zomb.wound.arm", "zomb.flaw.missing-limb")
def test_an_emptied_arm_is_useless_or_lost_and_its_hits_go_to_the_torso():
    scene = Scene().play("hurt ann 5 left_arm @ 6", "hurt ann 5 right_arm @ 7")
    with pytest.raises(Refusal, match="either arm"):
        scene.do("attack ann bob")
    scene.play("wait 1d", "heal ann 20", "attack bob ann unaware @ 7 10 1")
    assert (scene.now("ann", "left_arm"), scene.now("ann", "torso")) == (0, 14)
    assert scene.play("attack ann bob @ 1").bonus("Brawling") == -1


@pytest.mark.rule("zomb.wound.torso")
def test_a_torso_wound():
    scene = Scene().play("hurt ann 8 torso", "rest hour")
    shown = scene.shown("ann")
    assert (shown.pools["breath"].now, shown.pools["breath"].max, shown.scores["encumbrance"]) == (8, 8, 6)
    assert scene.play("hurt ann 7 torso")["ann"].fate == "dead"


@pytest.mark.rule("zomb.wound.leg")
def test_a_leg_wound():
    scene = Scene().play("hurt ann 5 left_leg")
    assert scene.shown("ann").scores["speed"] == 6
    assert (
        scene.play("hurt ann 5 left_leg @ 7", "distance ann bob 9", "move ann bob").state.distance(
            "ann", "bob"
        )
        == 6
    )
    with pytest.raises(Refusal, match="cannot stand"):
        scene.do("act ann stand")
    assert Scene().play("hurt ann 10 left_leg @ 6")["ann"].traits == {"zomb.flaw.missing-limb": "left_leg"}


@pytest.mark.rule("zomb.optional.broken-bones")
def test_a_broken_bone_keeps_its_penalty_for_weeks():
    assert "broken:left_leg" not in Scene("broken-bones").play("hurt ann 5 left_leg @ 1 5")["ann"].conditions
    assert Scene("broken-bones").play("hurt ann 5 left_arm @ 7 1 8").bonus("Meat against") == -2
    scene = Scene("broken-bones").play("hurt ann 5 left_leg @ 1 4 8", "wait 19d")
    assert scene.shown("ann").scores["speed"] == 6
    assert scene.play("wait 1d").shown("ann").scores["speed"] == 8


@pytest.mark.parametrize(
    ("trait", "blood", "death", "save"),
    [
        pytest.param("perk.hard-to-kill", 22, 6, 2, marks=pytest.mark.rule("zomb.perk.hard-to-kill")),
        pytest.param("flaw.bad-health", 18, 3, 0, marks=pytest.mark.rule("zomb.flaw.bad-health")),
        pytest.param("flaw.glass-jaw", 16, 5, -2, marks=pytest.mark.rule("zomb.flaw.glass-jaw")),
    ],
)
def test_the_tough_and_the_frail(trait, blood, death, save):
    scene = Scene(traits=trait)
    assert (scene.now("ann"), scene["ann"].scores["death"]) == (blood, death)
    assert scene.play("hurt ann 5 left_arm").bonus("Guts, to keep") == save


@pytest.mark.rule("zomb.flaw.glass-jaw", "zomb.flaw.glass-jaw.key")
def test_a_glass_jaw_is_disabled_sooner_and_may_choose_to_go_down():
    scene = Scene(traits="flaw.glass-jaw").play("give bob club")
    scene.do("attack bob ann unaware @ 7 6 2")
    assert "disabled:torso" in scene["ann"].conditions and not scene.options
    scene.do("attack bob ann unaware @ 7 6 3")
    scene.choose("glass-jaw-karma")
    assert scene["ann"].conditions["unconscious"].until == scene.state.clock + HOUR // 2
    assert scene.now("ann", "karma") == 1


@pytest.mark.rule("zomb.flaw.bleeder", "zomb.flaw.bleeder.key")
def test_a_bleeder():
    scene = Scene(traits="flaw.bleeder")
    scene.do("attack bob ann unaware @ 7 6 2")
    assert (scene.now("ann"), scene["ann"].scores["death"]) == (18, 4)
    scene.choose("bleeder-karma")
    assert scene.play("wait 12s").now("ann") == 14
    scene.run(lambda play: play.rules.health.patch_up(play, play.state.survivors), [8, 3, 8, 4])
    assert len(scene.rolls("Healing")) == 2 and "bleeding" not in scene["ann"].conditions


@pytest.mark.parametrize(
    ("purse", "left"),
    [
        pytest.param("karma", 0, marks=pytest.mark.rule("zomb.karma.absorb")),
        pytest.param("cp", 1, marks=pytest.mark.rule("zomb.cp.absorb")),
    ],
)
def test_karma_and_cp_absorb_to_different_floors(purse, left):
    scene = bitten(faces="3", **{purse: 3 if purse == "cp" else 1})
    scene.choose(f"absorb-{purse}", [5])
    assert (scene.now("ann"), len(scene.all(InfectionChecked))) == (20 - left, left)
    assert scene.now("ann", "karma") == scene["ann"].scores["cp"] == 0


@pytest.mark.rule("zomb.perk.hard-to-kill.key")
def test_hard_to_kill_ignores_a_bite_and_its_infection():
    scene = bitten(faces="6", traits="perk.hard-to-kill")
    scene.choose("hard-to-kill")
    assert scene.now("ann") == 22 and not scene.all(InfectionChecked)


@pytest.mark.rule("zomb.few-offers")
def test_few_offers_stops_only_for_what_matters():
    scene = Scene("few-offers", karma=1)
    scene.do("attack bob ann unaware @ 7 6 8")
    assert not scene.options
    scene.play("give bob axe").do("attack bob ann unaware @ 7 12 1")
    assert scene.options == ["absorb-karma", "no"]


@pytest.mark.rule("zomb.infection")
@pytest.mark.parametrize(("face", "infected"), [(7, True), (8, False)])
def test_a_bite_is_at_minus_1(face, infected):
    assert bitten(faces=f"1 {face}").one(InfectionChecked).infected == infected


@pytest.mark.rule("zomb.house.shallow-scratches")
@pytest.mark.parametrize(
    ("options", "face", "infected"),
    [(["shallow-scratches"], 1, True), (["shallow-scratches"], 2, False), ([], 6, True)],
)
def test_shallow_scratches(options, face, infected):
    scene = Scene(*options).play("spawn average", f"attack z1 ann unaware @ 7 6 1 {face}")
    assert scene.one(InfectionChecked).infected == infected
    assert bitten(*options, faces="1 7").one(InfectionChecked).infected


def test_at_a_table_the_infection_is_secret_until_dawn():
    scene = bitten(faces="1 2", karma=1)
    scene.choose("no")
    assert scene.options == ["step-up", "no"] and scene.events[-1].secret
    scene.choose("no")
    assert scene.all(Checked)[0].secret and scene.events[-1].secret
    scene.decline()
    assert "infected" not in scene.campaign.position.view(gm=False).characters["ann"].conditions
    assert scene.play("check ann wit").bonus("Wit") == 0
    scene.play("wait 1d")
    assert "infected" in scene.campaign.position.view(gm=False).characters["ann"].conditions


@pytest.mark.rule("zomb.infection.progress")
def test_each_dawn_shrinks_guts_and_brains_unless_guts_passes():
    scene = Scene(brains=12).play("infect ann", "wait 1d @ 7")
    assert scene.bonus("Guts") == 0 and scene["ann"].attributes["guts"] == 8
    scene.play("wait 1d @ 6", "check ann wit")
    assert (scene["ann"].attributes["guts"], scene["ann"].attributes["brains"], scene.bonus("Wit")) == (
        6,
        10,
        -1,
    )


@pytest.mark.rule("zomb.infection.end")
def test_coma_death_and_the_rising():
    scene = Scene(brains=6).play("infect ann", "wait 2d @ 1 1")
    assert "coma" in scene["ann"].conditions
    scene.play("wait 1d", "wait 59m")
    assert (scene["ann"].fate, scene["ann"].cause_id) == ("dead", "infection")
    assert scene.play("wait 1m")["ann"].fate == "risen" and scene["z1"].details["was"] == "ann"


@pytest.mark.rule("zomb.infection.end", "zomb.humanity.loss.kill-infected")
@pytest.mark.parametrize(
    ("end", "fate", "humanity"),
    [
        ("kill ann", "risen", 15),
        ("hurt ann 5 head", "dead", 15),
        ("kill ann mercy by bob", "dead", 14),
        ("kill ann by bob", "risen", 14),
    ],
)
def test_which_infected_bodies_rise(end, fate, humanity):
    scene = Scene().play("infect ann", end, "wait 1h")
    assert (scene["ann"].fate, scene["bob"].scores["humanity"]) == (fate, humanity)


@pytest.mark.parametrize("line", ["set ann meat 7 x", "set ann breath -1 x", "set ann death -1 x"])
def test_an_impossible_override_is_refused(line):
    with pytest.raises(Refusal):
        Scene().do(line)


@pytest.mark.parametrize("value", ["blood -5", "head 0", "guts 0", "spirit 0"])
def test_an_override_has_its_consequences(value):
    assert not Scene().play(f"set ann {value} x")["ann"].in_play

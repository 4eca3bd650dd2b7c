"""The side effects of an attack: what is told, what is heard, what is used up and what ends."""

import pytest

from deadlog.engine.rulesets.zombocalypse.combat import attacks, shooting
from deadlog.engine.rulesets.zombocalypse.field import noise, weapons
from deadlog.events.campaign import Narrated
from deadlog.events.fights import ShotFired
from tests.engine.rulesets.zombocalypse.field.support import changes, grab, offered, spent, told
from tests.engine.rulesets.zombocalypse.support import Scene, refuses, solo


def armed(weapon, *lines, **ann):
    return Scene(gear=[weapon], **ann).play("spawn strong", *lines)


@pytest.mark.parametrize(
    ("weapon", "lines", "said"),
    [
        ("Club", ["alter ann club dur 1 x", "attack ann z1 @ 7 6 8"], "floored weapon-breaks"),
        ("Chainsaw", ["alter ann chainsaw fuel 1 x", "attack ann z1 @ 1 2 12"], "miss out-of-fuel"),
        ("Chainsaw", ["attack ann z1 @ 1 2 12"], "miss"),
        ("Hatchet", ["attack ann z1 throw @ 1"], "throw-miss"),
        ("Grenade", ["attack ann bob with grenade @ 7 8 1 1 12"], "dives-clear blast-reaches"),
        ("Club", ["option clean-hit on", "attack ann z1 bonus 3 @ 8 1"], "clean-hit head-hit"),
        ("Club", ["option clean-hit on", "attack ann z1 at torso bonus 3 @ 8 1"], "body-hit"),
        ("Club", ["act ann aim", "attack ann z1 @ 7 12 1"], "head-hit"),
        ("Pistol", ["option stopping-power on", "attack ann z1 @ 7 6 1 1 2 12"], "body-hit shot-knocks-down"),
        ("Pistol", ["option stopping-power on", "attack ann z1 @ 7 6 1 1 3 12"], "body-hit"),
        ("Pistol", ["option stopping-power on", "attack ann z1 @ 7 6 5 5 12"], "floored"),
        ("Pistol", ["fit ann pistol scope"], "fitted"),
        ("handgun", ["stock ammo 3", "act ann reload"], "loads"),
        ("Club", ["fight", "act ann harry z1"], "flanks"),
        ("Club", ["act ann shove z1 @ 8 2"], "shoves-back"),
        *(
            ("Club", [f"act ann {word}"], said)
            for word, said in {
                "board": "boards", "mount": "mounts", "grip": "changes-grip", "drive": "drives",
                "door": "works-door", "speak": "speaks", "take": "takes",
            }.items()
        ),
    ],
)  # fmt: skip
def test_what_is_told(weapon, lines, said):
    assert " ".join(told(armed(weapon, *lines))) == said


@pytest.mark.parametrize(
    ("weapon", "lines", "rolls"),
    [
        ("Flamethrower", ["option stopping-power on", "attack ann z1 @ 7 1 1"], "Assault Damage Fuel Noise"),
        (
            "Hatchet",
            ["option stopping-power on", "attack ann z1 throw @ 7 6 1"],
            "Projectiles Location Damage",
        ),
        (
            "Hatchet",
            ["option stopping-power on", "fit ann hatchet stopping-power", "attack ann z1 throw @ 7 6 1"],
            "Projectiles Location Damage Meat,",
        ),
        (
            "Assault Rifle",
            ["option strafing on", "option stopping-power on", "attack ann z1 strafe @ 6 1"],
            "Location Damage Meat, Noise",
        ),
        (
            "Assault Rifle",
            ["option strafing on", "hurt z1 9 torso", "attack ann z1 strafe @ 1"],
            "Damage Noise",
        ),
        (
            "Assault Rifle",
            ["option strafing on", "attack ann bob strafe unaware @ 6 1"],
            "Location Damage Brains Noise",
        ),
        ("Pistol", ["attack ann bob unaware @ 7 6 1 1"], "Handguns Location Damage Brains Noise"),
        ("Grenade", ["attack ann bob with grenade unaware @ 7 1 1"], "Projectiles Damage Brains Noise"),
        ("Club", ["fight z1 ann", "attack ann bob @ 7 8"], "Clubs Dodge"),
        ("Club", ["attack ann z1 nonlethal bonus 2 @ 7 1"], "Clubs Damage"),
    ],
)
def test_what_is_rolled(weapon, lines, rolls):
    assert " ".join(one.purpose.split()[0] for one in armed(weapon, *lines).rolls("")) == rolls


@pytest.mark.parametrize(
    ("weapon", "line", "heard"),
    [("Grenade", "with grenade", 1), ("Hatchet", "throw", 0), ("Pistol", "shots 2", 2)],
)
def test_what_counts_as_gunfire(weapon, line, heard):
    assert len(armed(weapon, f"attack ann z1 {line} @ 1").all(ShotFired)) == heard


@pytest.mark.parametrize(
    ("weapon", "line", "lost"),
    [
        ("Club", "attack ann z1 @ 1", 1),
        ("Bow", "attack ann z1 @ 1", 1),
        ("Thrown Weights", "attack ann z1 with thrown @ 1", 2),
    ],
)
def test_any_weapon_with_a_fatigue_tires_once_a_round(weapon, line, lost):
    scene = armed(weapon, "give ann arrows 2", f"alter ann {weapon.split()[0]} ftg 0 x")
    assert not changes(armed("Club", "alter ann club ftg 0 x", "attack ann z1 @ 1"))
    assert changes(scene.play("fight", line)) == [f"ann breath -{lost} fighting"]
    assert not changes(scene.play("attack ann z1 with fists @ 1"))


@pytest.mark.parametrize(
    ("where", "face", "asks"), [(6, 6, True), (6, 7, False), (12, 5, True), (12, 6, False)]
)
def test_more_damage_is_offered_only_while_a_zombie_would_still_stand(where, face, asks):
    scene = armed("Club", traits="perk.weapon-master")
    assert bool(offered(scene, f"attack ann z1 @ 7 {where} {face}")) == asks


@pytest.mark.parametrize(("face", "asks"), [(1, False), (2, True)])
def test_with_few_offers_it_must_be_within_5_of_freeing_somebody(face, asks):
    scene = grab(armed("Club", "option few-offers on", traits="perk.weapon-master"), "z1", "bob")
    assert bool(offered(scene, f"attack ann z1 @ 7 6 {face}")) == asks


@pytest.mark.parametrize(("target", "face", "asks"), [("z1", 12, False), ("z1", 11, True), ("bob", 12, True)])
def test_a_zombies_head_is_not_offered_a_reroll(target, face, asks):
    scene = armed("Pistol", traits="perk.marksman")
    assert bool(offered(scene, f"attack ann {target} unaware @ 7 {face}")) == asks


def test_rerolls_are_marked_as_such():
    scene = armed("Pistol", traits="perk.marksman")
    scene.do("attack ann z1 @ 7 1")
    assert not scene.roll("Location").reroll
    scene.choose("marksman", [6, 1, 1])
    assert (scene.roll("Location").reroll, scene.roll("Damage").reroll) == (True, False)


@pytest.mark.parametrize(
    ("weapon", "burst", "dice", "explodes_on"),
    [
        ("Pistol", False, 2, 6),
        ("Assault Rifle", True, 4, 9),
        ("Flamethrower", False, 2, 7),
        ("Bow", False, 1, 9),
    ],
)
def test_the_dice_of_a_shot(weapon, burst, dice, explodes_on):
    scene = armed("Club")
    damage = attacks.damage_of(scene["ann"], scene["z1"], weapons.launched(weapons.make(weapon)), burst=burst)
    assert (damage.meat, damage.dice, damage.explodes_on) == (0, dice, explodes_on)


def test_a_die_that_is_altered_to_1_side_does_not_explode_for_ever():
    scene = armed("Pistol", "alter ann pistol sides 1 x", "attack ann z1 @ 7 6 1 1")
    assert scene.roll("Damage").total == 2
    scene.play("alter ann pistol sides 2 x", "attack ann z1 @ 7 6 2 1 1")
    assert (scene.roll("Damage").total, scene.roll("Damage").exploded) == (4, (0,))


def test_a_chainsaw_wears_only_when_every_die_is_at_its_top():
    scene = armed("Chainsaw", "attack ann z1 @ 7 6 8 6 1 5")
    assert scene["ann"].readied("melee").stats["dur"] == 9
    assert armed("Chainsaw", "attack ann z1 @ 7 6 8 6 1 6 1")["ann"].readied("melee").stats["dur"] == 8


def test_recoil_and_bursts_carry_over_between_commands_in_a_round():
    scene = armed("Assault Rifle", "fight", "attack ann z1 burst @ 1", "attack ann z1 @ 1", meat=6)
    assert (scene.bonus("Assault"), spent(scene)) == (-5, (1, 0))
    refuses(scene, "attack ann z1 shots 4", "5 shots a round in bursts")
    assert len(scene.play("attack ann z1 shots 4 free @ 1 1 1 1").rolls("Assault")) == 4
    scene = armed("Assault Rifle", "alter ann assault rof 3 x")
    assert shooting.rate_of_fire(scene["ann"], weapons.launched(scene["ann"].readied("gun")), burst=True) == 2


def test_meat_steadies_only_a_firearm_and_a_spend_only_the_first_shot():
    scene = armed(
        "Club", "give ann throwing axes 2", "attack ann z1 with throwing shots 2 spend effort @ 1 1"
    )
    assert [one.total for one in scene.rolls("Projectiles")] == [2, 0]


def test_the_blind_side_and_flanking_are_for_melee_alone():
    scene = armed("Pistol", "fight", "act ann harry bob", "act z1 step bob")
    scene.person("Cy")
    assert scene.play("act cy harry bob", "attack ann bob @ 7 8").bonus("Dodge") == 0


def test_a_blow_uses_up_the_aim_and_a_fight_ends_it():
    assert not armed("Club", "act ann aim", "attack ann z1 @ 1")["ann"].conditions
    assert armed("Club", "act ann aim", "act ann aim 2")["ann"].conditions["aiming"].level == 3
    for word in ("aim", "dash", "jump z1 9 away @ 8"):
        assert not armed("Club", "fight", f"act ann {word}", "endfight", karma=1)["ann"].conditions


def test_a_called_shot_or_a_mine_at_a_missing_limb_finds_the_torso():
    scene = armed("Mine", "hurt bob 10 left_leg @ 1", "heal bob 10")
    assert changes(scene.play("attack ann bob at left_leg bonus 2 unaware @ 7 1"))[0] == "bob torso -1 blow"
    assert changes(scene.play("attack ann bob with mine @ 7 1 2 1 1"))[:2] == [
        "bob torso -2 blast",
        "bob blood -2 blast",
    ]


def test_a_zombie_that_turns_to_another_lets_go():
    scene = grab(armed("Club"), "z1", "ann").play("attack z1 bob bonus -2 @ 1")
    assert (scene["ann"].conditions, scene.bonus("Grab")) == ({}, -1)
    assert spent(armed("Club", "fight", "attack z1 ann @ 1"), "z1") == (1, 0)
    assert spent(armed("Club", "fight", "attack z1 ann free @ 1"), "z1") == (0, 0)


@pytest.mark.parametrize("quiet", [True, False])
def test_a_missed_grab_is_detail_but_a_missed_bite_is_not(quiet):
    scene = armed("Club") if quiet else grab(armed("Club"), "z1", "ann")

    def attack(play):
        with play.quietly():
            play.rules.combat.tactics.foe_turn(play, play["z1"])

    scene.run(attack, [1])
    assert scene.all(Narrated)[0].quiet == quiet


def test_the_noise_roll_is_quiet_only_with_no_gm_and_a_roll_off_always():
    for scene, quiet in ((Scene(), False), (solo(), True)):
        scene.run(lambda play: noise.make(play, 1), [1])
        assert (scene.roll("Noise").quiet, scene.state.drawn) == (quiet, 0)
    rolled = Scene(speed=1).play("fight").rolls("Roll-off")
    assert {(one.quiet, one.sides) for one in rolled} == {(True, (20,))}


def test_a_foe_closes_on_the_whole_party_and_a_survivor_on_one_foe():
    scene = Scene().play("spawn weak 2", "fight range far", "move z1 ann", "move bob z2")
    assert [scene.state.distance(who, "z1") for who in ("ann", "bob")] == [17, 17]
    assert [scene.state.distance(who, "z2") for who in ("ann", "bob")] == [None, 14]


def test_dropping_and_speaking_need_no_hand_and_a_zombie_may_use_a_door():
    scene = armed("Club", "hurt ann 5 left_arm @ 8", "hurt ann 5 right_arm @ 8", "act ann speak")
    for word in ("take", "retrieve"):
        refuses(scene, f"act ann {word}", "either arm")
    assert told(scene.play("act z1 door")) == ["works-door"]

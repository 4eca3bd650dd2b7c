import pytest

from deadlog.engine.mechanics import tactics
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body, gear
from deadlog.events.campaign import Narrated
from deadlog.events.characters import DamageTaken
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Checked
from tests.engine.rulesets.undead_survival.support import begin_fight, now, play, target
from tests.support import Table


@pytest.mark.rule("undead.initiative", "undead.initiative.firearm")
def test_dex_goes_first_unless_a_gun_is_ready(table):
    play(table, "spawn zombie", "spawn special", "fight")
    assert table.state.fight.order == ["z2", "ines", "z1"]
    play(table, "give ines pistol", "next", "next", "next")
    assert (table.state.fight.order[0], table.state.fight.initiative["ines"][0]) == ("ines", 105)


@pytest.mark.rule("undead.initiative.tie")
def test_the_better_fighter_wins_a_tie(table, ines):
    table.add({**ines, "name": "Kit", "skills": {"wrestling": 26}})
    table.do("fight")
    assert table.state.fight.order == ["kit", "ines"]


@pytest.mark.rule("undead.actions")
@pytest.mark.parametrize(
    "line",
    [
        "attack ines z1 @ 70",
        "shoot ines z1 @ 70",
        "use ines red haze",
        "cover ines",
        "aid ines ines",
        "observe ines",
        "draw ines knife",
        "door ines",
        "flee ines",
    ],
)
def test_one_major_action_and_one_minor_a_round(table, line):
    play(
        table,
        "give ines machete",
        "give ines knife",
        "give ines pistol",
        "awaken ines red haze",
        "hurt ines 2",
        "spawn zombie",
        "fight",
        line,
    )
    with pytest.raises(Refusal, match="major action"):
        table.do("door ines")
    table.do("minor ines shouts")
    with pytest.raises(Refusal, match="no minor action"):
        table.do("minor ines shouts again")


def test_cover_observing_and_doors(table):
    play(table, "spawn zombie", "fight", "cover ines", "attack z1 ines dodge @ 21")
    assert table.one(Checked).target == 20
    play(table, "next", "next", "observe ines @ 25", "next", "next", "attack ines z1 @ 70")
    assert (table.one(Checked).target, table["ines"].conditions) == (45, {})
    play(table, "endfight", "give ines supplies 83", "door ines @ 46")
    assert (table.one(Checked).target, table.one(Narrated).text) == (45, "The door holds.")


@pytest.mark.rule("undead.dodge")
@pytest.mark.parametrize(("faces", "hp"), [("1 45", 25), ("40 46 3", 22), ("41", 25)])
def test_any_passed_dodge_avoids_it_all(table, faces, hp):
    play(table, "spawn zombie", f"attack z1 ines @ {faces}")
    assert table.options == ["dodge", "fight-back"]
    table.choose("dodge")
    assert now(table) == hp


@pytest.mark.rule("undead.fight-back")
@pytest.mark.parametrize(
    ("faces", "hers", "its"),
    [
        ("40 50 3", 22, 12),
        ("41 50 3 2", 25, 7),
        ("40 10 1 1", 25, 6),
        ("41 51", 25, 12),
        ("7 5 1 1", 25, 6),
        ("40 51 1", 24, 12),
    ],
)
def test_the_better_success_lands_and_ties_go_to_the_attacker(table, faces, hers, its):
    play(table, "set ines wrestling 50 a test", "spawn zombie", f"attack z1 ines fight-back @ {faces}")
    assert (now(table), now(table, who="z1")) == (hers, its)


def test_solo_play_follows_a_standing_order(solo):
    begin_fight(solo, "infected", faces=[50])
    solo.run(lambda play: play.rules.combat.tactics.foe_turn(play, play["z1"]), [40, 45])
    assert (solo.all(Checked)[-1].purpose, solo.options) == ("Dodge", [])
    solo.do("defend ines fight-back")
    solo.run(
        lambda play: [
            play.set(keys.MAJOR_ACTIONS.of("z1"), 0),
            play.rules.combat.tactics.foe_turn(play, play["z1"]),
        ],
        [50, 50],
    )
    assert solo.all(Checked)[-1].purpose == "fighting back"


@pytest.mark.parametrize(
    ("weapon", "faces", "damage"),
    [
        pytest.param("knife", "20 3 2", 7, marks=pytest.mark.rule("undead.damage")),
        pytest.param("pistol", "20 3 2", 5, marks=pytest.mark.rule("undead.damage")),
        pytest.param("pistol", "12 1 1 1", 14, marks=pytest.mark.rule("undead.exceptional")),
        ("pistol", "13 1 1", 2),
        ("knife", "5 1 1 1", 12),
        pytest.param("knife mod -10", "4 1", 9, marks=pytest.mark.rule("undead.critical")),
    ],
)
def test_damage(table, weapon, faces, damage):
    play(table, "spawn special", f"give ines {weapon.split()[0]}", f"attack ines z1 with {weapon} @ {faces}")
    hit = table.one(DamageTaken)
    assert hit.amount == damage == sum(part.amount for part in hit.parts or [hit])


def test_a_feeble_blow_does_nothing(table):
    play(table, "set ines str 1 a test", "set ines con 1 a test", "spawn zombie", "attack ines z1 @ 20 1")
    assert now(table, who="z1") == 12


@pytest.mark.rule("undead.weapons")
def test_the_weapons(table):
    dice = {
        name: str(gear.weapon_of(table["ines"], gear.make_item(name)).dice)
        for name in ("bottle", "knife", "machete", "pistol", "revolver", "rifle", "shotgun")
    }
    assert list(dice.values()) == ["1D4", "1D6+2", "1D8+2", "2D6", "2D8", "3D6", "4D6"]


def test_a_gun_jams_and_runs_dry(table):
    play(table, "give ines shotgun", "spawn special", "fight", "shoot ines z1 @ 95", "next", "next")
    with pytest.raises(Refusal, match="jammed"):
        table.do("shoot ines z1")
    play(table, "reload ines", *["next", "next", "shoot ines z1 @ 70"] * 2, "next", "next")
    with pytest.raises(Refusal, match="empty"):
        table.do("shoot ines z1")


@pytest.mark.rule("undead.fumble", "undead.fortune")
@pytest.mark.parametrize(("answer", "fortune", "targets"), [("no", 3, [60, 25]), ("fortune", 2, [40, 45])])
def test_a_fumble_is_a_fall_unless_fortune_is_spent(table, answer, fortune, targets):
    play(table, "spawn zombie", "fight", "attack ines z1 @ 100")
    table.choose(answer)
    table.do("attack z1 ines dodge @ 30 20")
    assert [roll.target for roll in table.all(Checked)] == targets
    play(table, "endfight", "sleep", "endsession")
    assert now(table, "fortune") == fortune


@pytest.mark.rule("undead.damage-types")
@pytest.mark.parametrize(("line", "hp"), [("light @ 4", 21), ("medium @ 4 4", 17), ("heavy @ 4 4 4 1", 13)])
def test_damage_types(table, line, hp):
    table.do(f"damage ines {line}")
    assert (now(table), bool(body.sequelae(table["ines"]))) == (hp, hp == 13)


@pytest.mark.rule("undead.wound-tiers")
@pytest.mark.parametrize("hp", [25, 3])
@pytest.mark.parametrize(("damage", "tier"), [(5, "Light"), (6, "Serious"), (11, "Serious"), (12, "Major")])
def test_the_tier_goes_by_the_blow_and_not_by_hp(table, hp, damage, tier):
    play(table, f"set ines hp {hp} a test", f"hurt ines {damage}")
    assert table.all(Narrated)[0].text == f"It is a {tier} Wound."
    assert bool(body.sequelae(table["ines"])) == (tier == "Major")


@pytest.mark.rule("undead.sequela")
@pytest.mark.parametrize(
    ("face", "firearms_dodge_intuition", "move"),
    [
        pytest.param(1, [40, 45, 25], 11, marks=pytest.mark.rule("undead.sequela.arm")),
        pytest.param(2, [60, 25, 25], 5, marks=pytest.mark.rule("undead.sequela.leg")),
        pytest.param(3, [40, 25, 25], 11, marks=pytest.mark.rule("undead.sequela.torso")),
        pytest.param(4, [60, 45, 5], 11, marks=pytest.mark.rule("undead.sequela.head")),
    ],
)
def test_sequelae(table, face, firearms_dodge_intuition, move):
    table.do(f"hurt ines 12 @ {face}")
    assert [target(table, skill) for skill in ("firearms", "dodge", "intuition")] == firearms_dodge_intuition
    assert (body.move(table["ines"]), table.rules.health.vitals(table["ines"]).down) == (move, False)


@pytest.mark.rule("undead.sequela.head")
def test_a_stun_costs_one_minor_action(table):
    play(table, "spawn special", "fight", "hurt ines 12 head", "next")
    with pytest.raises(Refusal, match="no minor action"):
        table.do("minor ines shouts")
    assert play(table, "next", "next", "minor ines shouts")


@pytest.mark.rule("undead.head-critical")
@pytest.mark.parametrize(("faces", "fate"), [("5 1 1 4", "dead"), ("5 1 1 3", ""), ("6 1 1 4", "")])
def test_only_a_critical_to_the_head_kills_outright(table, faces, fate):
    play(table, "spawn raider", f"shoot r1 ines @ {faces}")
    assert table["ines"].fate == fate


@pytest.mark.rule("undead.collapse")
def test_small_wounds_end_in_collapse_and_one_more_in_dying(table):
    play(table, "hurt ines 11", "hurt ines 11", "hurt ines 11", "wait 1h")
    assert (now(table), table["ines"].in_play, table.all(Checked)) == (0, True, [])
    with pytest.raises(Refusal, match="unconscious"):
        table.do("check ines tech")
    table.do("hurt ines 1")
    assert "dying" in table["ines"].conditions


@pytest.mark.rule("undead.dying")
def test_dying_is_a_con_roll_each_round(table):
    play(table, "spawn zombie", "fight", "hurt ines 25 torso", "next", "next @ 60", "next")
    assert table["ines"].in_play
    table.do("next @ 61")
    assert (table["ines"].fate, table["ines"].cause) == ("dead", "a wound")


def test_dying_goes_on_outside_a_fight(table):
    play(table, "hurt ines 25 torso", "wait 1h")
    assert table["ines"].fate == "dead"


@pytest.mark.rule("undead.fortune")
def test_fortune_ends_dying_at_once_or_later(table):
    table.do("hurt ines 25 torso")
    table.choose("fortune")
    play(table, "hurt ines 1", "fortune ines", "wait 1h")
    assert (table["ines"].in_play, now(table), now(table, "fortune")) == (True, 0, 1)


@pytest.mark.rule("undead.first-aid")
def test_first_aid_races_the_dying_roll(table, ines):
    table.add({**ines, "name": "Kit"})
    play(table, "stock medkits 1", "hurt ines 25 torso")
    table.decline()
    table.run(lambda play: play.rules.health.patch_up(play, play.state.survivors), [26, 60, 25, 2])
    assert (now(table), "dying" in table["ines"].conditions, table.state.stores["medkits"]) == (5, False, 0)
    with pytest.raises(Refusal, match="treated today"):
        table.do("aid kit ines")


@pytest.mark.rule("undead.foes")
def test_the_infected_and_their_bite(table):
    play(
        table,
        "option kind-fortune on",
        "spawn zombie",
        "spawn special",
        "attack z2 ines dodge @ 60 50 2 3",
        "attack z1 ines dodge @ 9 50 1",
    )
    assert (now(table), now(table, who="z1"), now(table, who="z2"), table.options) == (19, 12, 24, [])
    table.do("attack z1 ines dodge @ 8 50 1")
    assert (table.one(DamageTaken).cause, now(table), table.options) == ("a bite", 14, ["fortune", "no"])


@pytest.mark.rule("undead.outnumbered")
@pytest.mark.parametrize(
    ("options", "targets"), [([], [40] * 4), (["option outnumbered on"], [40, 60, 80, 80])]
)
def test_ganging_up(table, options, targets):
    play(table, *options, "spawn zombie 4", "fight")
    assert [
        table.do(f"attack z{n} ines dodge @ 90") and table.one(Checked).target for n in range(1, 5)
    ] == targets


@pytest.mark.rule("undead.armour")
def test_a_bite_that_armour_stops_does_not_infect(table):
    play(
        table,
        "give ines riot gear",
        "give ines helmet",
        "awaken ines horn hide",
        "spawn zombie",
        "attack z1 ines dodge @ 8 50 2",
    )
    assert (now(table), table.options, table["ines"].conditions) == (25, [], {})


@pytest.mark.rule("undead.movement")
def test_distance_and_surprise(table):
    play(table, "spawn zombie", "fight range near")
    with pytest.raises(Refusal, match="12 m off"):
        table.do("attack ines z1")
    table.do("advance ines z1")
    assert table.state.distance("ines", "z1") == 1
    play(table, "endfight", "fight surprised ines", "attack z1 ines @ 40 2")
    assert (now(table), tactics.moves(table.rules.combat.tactics, table.state, table["ines"])) == (23, [])


@pytest.mark.rule("undead.flight")
@pytest.mark.parametrize(("kind", "faces", "hp"), [("infected", "55", 25), ("special", "36 2", 23)])
def test_flight(table, kind, faces, hp):
    play(table, f"spawn {kind}", "fight", f"flee ines @ {faces}")
    assert (now(table), "ines" in table.state.fight.initiative) == (hp, False)


@pytest.mark.rule("undead.wall")
def test_any_hit_from_the_wall_is_exceptional(table):
    table.do("spawn zombie")
    table.run(lambda play: play.rules.combat.defend_wall(play, play["ines"], play["z1"], True), [25, 1, 1])
    assert now(table, who="z1") == 6


@pytest.mark.parametrize("opening", ["close", "far"])
def test_a_fight_left_to_the_program_ends(opening):
    table = Table("undead-survival", options=("first-spark",))
    play(
        table,
        "random A",
        "random B",
        "give a axe",
        "defend a b fight-back",
        "spawn zombie 2",
        "spawn raider",
        f"fight range {opening}",
    )
    while table.state.foes and any(not body.is_down(who) for who in table.state.survivors):
        table.do("auto")
        table.decline()
        assert table.state.fight.round < 60


@pytest.mark.rule("undead.exceptional")
@pytest.mark.parametrize(("face", "left"), [(12, 10), (13, 22)])
def test_exceptional_ends_at_a_fifth_of_the_skill(table, face, left):
    play(table, "spawn special", "give ines pistol", f"shoot ines z1 @ {face} 1 1")
    assert now(table, who="z1") == left


def test_a_weapons_flat_bonus_is_shown_in_its_roll(table):
    play(table, "spawn special", "give ines knife", "attack ines z1 @ 20 4 1")
    assert [event.total for event in table.events if getattr(event, "purpose", "") == "damage"] == [6]

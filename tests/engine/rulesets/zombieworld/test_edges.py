"""Boundaries, rare branches and what each rule leaves behind."""

import pytest

from deadlog.engine.mechanics import cast, turn_order
from deadlog.engine.rulebook.vocabulary import Attempt, Night
from deadlog.engine.text.catalogue import because
from deadlog.events.campaign import Narrated
from deadlog.events.characters import AbilityUsed, DamageTaken, Died, InfectionChecked
from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked
from deadlog.events.rolls import Checked
from deadlog.events.world import StoresSpent
from tests.engine.rulesets.zombieworld.support import (
    WREN,
    act,
    health,
    hurt,
    learn_of_a_shop,
    moves,
    said,
    seated,
    solo_fight,
    take,
)

HELD = "attack z1 wren helpless @ 5"


@pytest.mark.parametrize(
    ("lines", "lost", "cause", "rule"),
    [
        (["attack z1 wren helpless @ 4"], 4, "mauling", "zw.helpless"),
        ([HELD, "attack z1 wren helpless @ 2"], 2, "bite", "zw.helpless"),
        ([HELD, "attack z1 wren @ 3 3 5"], 3, "mauling", "zw.enemies"),
        (["fight surprised wren", "attack z1 wren @ 3"], 3, "mauling", "zw.helpless"),
        (["spawn raider", "attack r1 wren helpless @ 8"], 8, "attack", "zw.helpless"),
        (["spawn raider", "give r1 rifle", "attack r1 wren helpless @ 8"], 10, "attack", "zw.helpless"),
        (["spawn raider", "attack z1 r1 @ 2"], 2, "mauling", "zw.helpless"),
        (["give wren rifle", "shoot wren z1 helpless @ 1"], 3, "gunshot", "zw.helpless"),
        (["give wren club", "alter wren club bonus -3 why", "attack wren z1 @ 6 6 1"], 1, "blow", "zw.fight"),
        (["give z1 leathers", "attack wren z1 @ 6 6 4"], 2, "blow", "zw.fight"),
        (["give wren leathers", "hurt wren 3"], 3, "wounds", "gm"),
        (["option clean-kills on", "spawn raider", "attack wren r1 @ 6 6 1"], 1, "blow", "zw.fight"),
        (["option clean-kills on", "attack wren z1 busy @ 3 3 1"], 1, "blow", "zw.fight.glancing"),
    ],
)
def test_each_wound_has_its_size_cause_and_rule(lines, lost, cause, rule):
    hit = seated(*lines).one(DamageTaken)
    assert (hit.amount, hit.cause_id, hit.rule) == (lost, cause, rule)


@pytest.mark.parametrize(
    ("lines", "held"),
    [
        ([HELD], True),
        ([HELD, "attack z1 wren @ 1 1 1"], False),
        ([HELD, "kill z1"], False),
        ([HELD, "hurt wren 8"], False),
        (["hurt wren 8", HELD], False),
        ([HELD, "attack z1 dev helpless @ 5"], False),
        (["fight", HELD, "endfight"], False),
        (["spawn raider", "attack r1 wren helpless @ 6"], False),
    ],
)
def test_what_ends_a_grip(lines, held):
    table = seated(*lines, others=["Dev"])
    table.decline()
    assert ("held" in table["wren"].conditions) is held


def test_a_blow_taken_for_the_held_frees_them_and_a_dying_zombie_takes_no_hold():
    table = seated(HELD, "attack z1 wren assist dev @ 1 1 4 4", others=["Dev"])
    table.choose("redirect", [2])
    assert (said(table), table["wren"].conditions) == (["assist-redirect", "shields", "mauled"], {})
    table = seated("hurt z1 2", "attack wren z1 @ 3 3 4")
    table.choose("exposed", [6])
    assert (said(table), health(table, "wren")) == (["destroyed", "mauled"], 7)


@pytest.mark.parametrize(
    ("lines", "purpose", "rolled"),
    [
        (["attack z1 wren"], "getting clear", 12),
        ([HELD, "attack z1 wren"], "breaking free", 11),
        (["attack wren z1"], "Fight", 11),
        (["give wren knife", "shoot wren z1 thrown"], "Shoot", 12),
        (["check wren brains mod 5"], "Act Under Pressure with brains", 15),
        (["check wren brains mod -5"], "Act Under Pressure with brains", 5),
        (["read wren @ 6 6", "attack z1 wren forward"], "getting clear", 13),
    ],
)
def test_each_move_rolls_its_stat(lines, purpose, rolled):
    check = seated(*lines[:-1], f"{lines[-1]} @ 5 5").one(Checked)
    assert (check.purpose, check.total, check.target, check.sides) == (purpose, rolled, 7, (6, 6))


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        (["check wren brains @ 1 1"], []),
        (["secret check wren brains @ 3 3"], []),
        (["attack wren z1 @ 1 1"], ["dev", "no"]),
        (["attack z1 wren @ 1 1"], ["dev", "no"]),
        (["attack z1 dev helpless @ 5", "check wren brains @ 3 3"], []),
        (["hurt dev 13", "check wren brains @ 3 3"], []),
        (["side dev npc", "check wren brains @ 3 3"], []),
        (["side wren npc", "check wren brains @ 3 3"], []),
        (["attack z1 wren oppose dev @ 6 6 4 4"], []),
        (["fight", "attack z1 dev @ 6 6", "give wren handgun", "shoot wren z1 @ 3 3 4"], ["graze", "ammo"]),
        (
            ["spawn raider", "fight range far", "give wren handgun", "shoot wren r1 @ 3 3 4"],
            ["graze", "ammo", "exposed"],
        ),
        (["fight range far", "attack wren z1 @ 3 3 4"], ["glancing", "exposed"]),
    ],
)
def test_what_is_asked(lines, options):
    assert seated(*lines, others=["Dev"]).options == options


@pytest.mark.parametrize(("faces", "default", "total"), [("1 1", "halve", 4), ("2 3", "bonus", 7)])
def test_a_helper_adds_one_when_that_changes_the_band_and_otherwise_halves(faces, default, total):
    question = seated(f"attack wren z1 assist dev @ {faces} 4 4", others=["Dev"]).state.question
    assert (question.default, question.options[0].label.values["total"]) == (default, total)


def test_a_choice_says_what_each_way_comes_to():
    question = seated("attack wren z1 oppose dev @ 6 6 4 4", others=["Dev"]).state.question
    assert question.options[0].label.values["total"] == 11
    options = seated("give wren handgun", "shoot wren z1 @ 3 3 6").state.question.options
    assert [one.label.values["deals"].key for one in options] == ["deals", "finishes", "finishes"]
    assert [one.label.key for one in options] == ["choose-graze", "choose-ammo", "choose-exposed"]


def test_a_helper_earns_forward_only_on_a_ten_and_a_secret_roll_uses_none():
    assert not seated("check wren brains assist dev @ 1 1 4 5", others=["Dev"])["dev"].conditions
    assert seated("read wren @ 6 6", "secret check wren brains forward")["wren"].conditions


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["shoot wren z1"], "to fire.*handgun"),
        (["shoot wren z1 thrown"], "to throw.*knife"),
        (["give wren handgun", "shoot wren wren"], "somebody else"),
        (["side wren npc", "order wren wren"], "somebody else"),
        (["attack z1 wren assist wren"], "another player"),
        (["check wren body assist dev oppose dev"], "not the same"),
        (["set wren health -1 why"], "stops at 0"),
        (["set wren max health 0 why"], "at least 1"),
    ],
)
def test_a_refusal_names_its_cause(lines, why):
    table = seated(*lines[:-1], others=["Dev"])
    with pytest.raises(Refusal, match=why):
        table.do(lines[-1])


@pytest.mark.parametrize(
    ("lines", "who", "pool", "down"),
    [
        (["set wren brawn 3 why"], "wren", (13, 15), False),
        (["set wren brawn -3 why"], "wren", (9, 9), False),
        (["set wren max health 1 why", "set wren guts 0 why"], "wren", (1, 1), False),
        (["set wren health 0 why"], "wren", (0, 13), True),
        (["hurt wren 13", "set wren health 1 why"], "wren", (1, 13), False),
        (["hurt wren 13", "heal wren 1"], "wren", (1, 13), False),
        (["hurt wren 12"], "wren", (1, 13), False),
        (["hurt wren 12", "hurt wren 1"], "wren", (0, 13), True),
        (["hurt wren 1", "treat wren wren @ 4 4"], "wren", (13, 13), False),
        (["set z1 damage 1 why", "attack z1 wren helpless @ 1"], "wren", (12, 13), False),
    ],
)
def test_health_and_being_down_agree(lines, who, pool, down):
    table = seated(*lines)
    one = table[who]
    assert ((one.pools["health"].now, one.pools["health"].max), "down" in one.conditions) == (pool, down)
    assert (table.rules.health.vitals(one).down, one.in_play) == (down, True)


def test_the_fallen_die_of_what_felled_them_and_a_night_does_not_raise_them():
    table = seated("hurt wren 12", "attack z1 wren helpless @ 1")
    act(table, table.rules.days.pass_night, more=[Night({"wren": 3})])
    assert health(table, "wren") == 0
    table.do("wait 10m @ 1 1")
    assert table.one(Died).cause == because("mauling")
    act(table, table.rules.days.pass_night, more=[Night({"wren": 0})])
    assert not table.events
    act(table, table.rules.health.harm, "wren", more=["fall", because("fall")])
    assert not table.events


def test_the_infected_are_not_tested_again_and_a_second_infection_buys_no_time():
    table = seated("infect wren", HELD, "attack z1 wren helpless @ 1")
    assert not table.all(InfectionChecked)
    table.do("wait 48h")
    assert said(table)[0] == "fever"
    act(table, table.rules.health.infect, "wren")
    assert not table.events


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["order wren kit @ 1 1"], []),
        (["fight", "order wren kit @ 1 1", "order wren kit @ 5 5"], ["wavering"]),
        (["fight", "order wren kit @ 1 1", "endfight"], []),
        (["fight", "order wren kit @ 5 5", "order wren kit @ 6 6"], []),
    ],
)
def test_an_order_marks_a_follower_only_in_a_fight(lines, left):
    assert list(seated("side kit npc", *lines, others=["Kit"])["kit"].conditions) == left


def test_an_order_is_told_even_in_a_summary_and_a_routine_one_is_logged():
    table = seated("side kit npc", "fight", "order wren kit @ 1 1", others=["Kit"])
    order = moves(table)["order"]

    def summed_up(play):
        with play.quietly():
            order.act(play)

    table.run(summed_up, [6, 6])
    assert (table.one(Checked).quiet, table.one(Narrated).quiet) == (True, False)
    table.do("order wren kit routine")
    assert table.one(AbilityUsed).rule == "zw.take-charge.routine"


def test_one_met_on_the_first_mission_is_a_follower():
    table = seated(gm=False)
    learn_of_a_shop(table, go=True)
    assert "follower" in table.add({**WREN, "name": "Kit"}).conditions


@pytest.mark.parametrize(
    ("gm", "go", "way", "drawn"),
    [(0, 1, "shoot", 1), (0, 1, "attack", 0), (0, 0, "shoot", 0), (1, 1, "shoot", 0)],
)
def test_only_a_wild_shot_on_a_solo_mission_draws_a_zombie(gm, go, way, drawn):
    table = seated(gm=bool(gm))
    table.run(lambda play: cast.equip(play, "wren", play.rules.equipment.make("handgun")))
    learn_of_a_shop(table, go=go)
    table.run(lambda play: turn_order.begin(play, [play["wren"], play["z1"]]))
    take(table, "wren", way, (1, 1, 1))
    assert table.state.drawn == drawn


def test_the_gun_s_last_round_goes_before_the_stores():
    table, left = seated("give wren handgun", "alter wren handgun ammo 1 why", "stock ammo 2"), []
    for _ in range(2):
        table.do("shoot wren z1 @ 3 3 1")
        table.choose("ammo")
        left.append((table["wren"].items["handgun"].stats["ammo"], table.state.stores["ammo"]))
    assert (left, table.one(StoresSpent).quiet) == ([(0, 2), (0, 1)], True)


def test_a_careful_standing_order_is_followed_unasked():
    table = solo_fight()
    table.do("standing careful")
    take(table, "wren", "attack", (3, 3, 4))
    assert (table.options, said(table), health(table, "z1")) == ([], ["glancing"], 4)


@pytest.mark.parametrize(("wounds", "key"), [(0, "sees-habit"), (1, "sees-weakest")])
def test_reading_a_fight_finds_the_weakest_once(wounds, key):
    table = seated(gm=False)
    table.run(lambda play: cast.spawn(play))
    table.run(lambda play: turn_order.begin(play, list(play.state.characters.values())))
    hurt(table, "z2", wounds)
    table.do("read wren @ 4 4")
    assert said(table) == [key]
    with pytest.raises(Refusal, match="in this fight"):
        table.do("read wren")


@pytest.mark.parametrize(
    ("task", "rule", "purpose", "gives"),
    [
        ("leads", "zw.apply-knowledge", "Apply Knowledge", Attempt(True, 4)),
        ("notice", "zw.read", "Read", Attempt(True)),
        ("search", "zw.act-under-pressure", "searching", Attempt(True, 5)),
    ],
)
def test_each_task_is_its_move(task, rule, purpose, gives):
    table = seated()
    assert act(table, table.rules.checks.attempt, "wren", faces=(6, 6), more=[task]) == gives
    assert (table.one(Checked).rule, table.one(Checked).purpose) == (rule, purpose)


def test_a_task_yields_at_least_one_and_a_cost_takes_one_from_the_stores():
    table = seated("set wren brains -3 why", "stock materials 2")
    assert act(table, table.rules.checks.attempt, "wren", faces=(5, 5), more=["electronics"]).points == 1
    assert table.state.stores["materials"] == 1
    learn_of_a_shop(table, go=True)
    act(table, table.rules.checks.attempt, "wren", faces=(3, 3), more=["sneak"])
    assert said(table) == ["cost-noise"]


def test_nerve_is_tested_quietly_and_not_while_shaken():
    table = seated()
    act(table, table.rules.morale.horrify, "wren", faces=(1, 1), more=["horde"])
    assert (table.one(Checked).quiet, table.rules.health.vitals(table["wren"]).morale) == (True, 0.6)
    assert table.rules.checks.odds(table.state, table["wren"], "guts")[0] == pytest.approx(21 / 36)
    act(table, table.rules.morale.horrify, "wren", more=["horde"])
    assert not table.events


def test_ties_stop_at_their_ends():
    table, seen = seated(others=["Dev"]), []
    for by in (9, -9):
        act(table, table.rules.bonds.shift, "wren", "dev", more=[by])
        seen.append(table["wren"].bonds["dev"])
    assert (seen, table.rules.sheets.write(table["wren"])["ties"]) == ([3, -1], {"dev": -1})


def test_the_builder_says_what_is_left_and_what_the_stats_are_for_once():
    table, asked = seated("create Kit"), []
    for _ in range(4):
        question = table.state.question
        asked.append((question.default, question.text.values["left"], bool(question.text.values["uses"])))
        table.choose(question.default)
    assert asked == [
        ("brawn", "+1, +1, 0 and -1", True),
        ("body", "+1, 0 and -1", False),
        ("brains", "0 and -1", False),
        ("guts", "-1", False),
    ]


def test_an_enemy_s_attack_is_logged_and_its_choice_of_victim_ends_with_the_fight():
    table = seated("fight", "attack z1 wren @ 6 6")
    assert (table.one(Attacked).who, list(table["z1"].conditions)) == ("z1", ["attacking"])
    table.do("endfight")
    assert not table["z1"].conditions


@pytest.mark.rule("zw.take-charge")
@pytest.mark.parametrize("line", ["attack kit z1", "check kit body", "check wren body assist kit"])
def test_the_frozen_make_no_move_but_still_get_clear(line):
    table = seated("side kit npc", "fight", "order wren kit @ 1 1", "attack z1 kit @ 6 6", others=["Kit"])
    with pytest.raises(Refusal, match="frozen"):
        table.do(line)


@pytest.mark.rule("zw.clean-kills", "zw.wall")
def test_armour_saves_no_zombie_from_a_clean_kill_or_the_wall():
    table = seated("option clean-kills on", "spawn zombie", "give z1 helmet", "give z2 helmet")
    table.do("attack wren z1 @ 6 6 1")
    act(table, table.rules.combat.defend_wall, "wren", "z2", faces=(6, 6), more=[False])
    assert not table.state.foes
    assert said(seated("give z1 leathers", "hurt z1 5", "attack wren z1 @ 6 6 1")) == ["destroyed"]


def test_a_choice_names_the_die_that_the_enemy_would_roll():
    table = seated("spawn raider", "give r1 knife", "give r1 handgun", "attack wren r1 @ 3 3 4")
    assert table.state.question.options[-1].label.values["die"] == 8


def test_the_odds_of_treating_count_a_forward_saved_for_it():
    table = seated(gm=False)
    hurt(table, "wren", 6)
    table.do("read wren @ 6 6")
    (note,) = table.rules.days.jobs(table.state, table["wren"], [])[1].label.notes
    assert note.values["chance"] == pytest.approx(26 / 36)

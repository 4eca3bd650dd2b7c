"""Boundaries, rare branches and what each rule leaves behind."""

import pytest

from deadlog.engine.mechanics import clock
from deadlog.engine.mechanics.changes import afflict
from deadlog.engine.rulebook.vocabulary import Attempt, Night
from deadlog.engine.rulesets.undead_survival.character import body, sheets
from deadlog.engine.text.catalogue import because
from deadlog.events.campaign import Narrated
from deadlog.events.characters import AbilityUsed, DamageTaken, Died, SpiritLost, SpiritRestored
from deadlog.events.errors import Refusal
from deadlog.events.records import Condition
from deadlog.events.rolls import Checked, Rolled
from tests.engine.rulesets.undead_survival.support import begin_fight, bring_to, make_dying, now, play, told
from tests.support import Table

UNLUCKY = "set ines fortune 0 a test"


@pytest.mark.parametrize(
    ("lines", "during", "after"),
    [
        (["cover ines"], ["cover"], []),
        (["observe ines @ 25"], ["observed"], []),
        (["observe ines @ 26"], [], []),
        (["attack ines z1 unarmed @ 99"], ["fallen"], []),
        (["attack z1 ines dodge @ 40 99 1"], ["fallen"], []),
        (["shoot ines z1 @ 99"], ["jammed:pistol"], []),
        (["hurt ines 12 head"], ["sequela:head", "stunned"], ["sequela:head"]),
        (["hurt ines 12 arm"], ["sequela:arm"], ["sequela:arm"]),
        (["san ines lose 5 @ 4"], ["crisis"], []),
        (["awaken ines red haze", "use ines red haze"], ["surge:red-haze"], []),
        (["awaken ines echo map", "use ines echo map"], ["surge:echo-map"], ["surge:echo-map"]),
    ],
)
def test_what_ends_with_the_fight(table, lines, during, after):
    play(table, UNLUCKY, "give ines pistol", "spawn zombie", "fight", *lines)
    assert list(table["ines"].conditions) == during
    table.do("endfight")
    assert list(table["ines"].conditions) == after


@pytest.mark.parametrize(
    ("line", "left"),
    [("observe ines @ 25", []), ("attack ines z1 @ 99", []), ("hurt ines 12 head", ["sequela:head"])],
)
def test_outside_a_fight_nobody_is_left_fallen_stunned_or_watching(table, line, left):
    play(table, UNLUCKY, "spawn zombie", line)
    assert list(table["ines"].conditions) == left


@pytest.mark.parametrize(
    ("lines", "targets"),
    [
        (["san ines lose 5 @ 4", "attack z1 ines fight-back @ 40 45"], [40, 45]),
        (["attack ines z1 @ 99", "shoot r1 ines @ 90"], [35]),
        (["awaken ines grave scent", "use ines grave scent", "shoot r1 ines @ 90"], [35]),
        (["option outnumbered on", "attack z1 ines dodge @ 90", "shoot r1 ines @ 90"], [35]),
        (["give ines pistol", "shoot ines z1 mod 5 @ 90"], [65]),
        (["attack ines r1 @ 25 30"], [25, 30]),
        (["give ines supplies 82", "door ines"], []),
    ],
)
def test_what_is_needed(table, lines, targets):
    play(table, UNLUCKY, "spawn zombie", "spawn raider", "fight", *lines)
    assert [check.target for check in table.all(Checked)] == targets


def test_getting_up_costs_the_minor_action_and_a_stun_bars_it_at_once(table):
    for lines in (["attack ines z1 @ 99", "next", "next"], ["next", "next", "hurt ines 12 head"]):
        play(table, *([] if table.state.fight else [UNLUCKY, "spawn zombie", "fight"]), *lines)
        with pytest.raises(Refusal, match="no minor action"):
            table.do("minor ines waves")
    assert "fallen" not in table["ines"].conditions


def test_a_blow_closes_the_gap_and_clearing_a_jam_is_told(table):
    play(table, UNLUCKY, "spawn zombie", "distance ines z1 9", "attack ines z1 @ 90")
    assert table.state.distance("ines", "z1") == 0
    play(table, "give ines pistol", "shoot ines z1 @ 99", "reload ines")
    assert told(table) == ["clears-jam"]


@pytest.mark.parametrize(
    ("face", "outcome", "note"), [(3, "critical", "3 or under"), (5, "success", ""), (6, "failure", "")]
)
def test_a_five_synchronises_the_weakest_mind(table, face, outcome, note):
    play(table, "set ines ms 1 why", "infect ines", "set ines hp 10 why", f"stress ines @ {face}")
    assert (table.one(Checked).outcome, table.one(Checked).note) == (outcome, note)


def test_a_second_try_is_marked_as_one(table):
    play(table, "awaken ines guided hand", "spawn zombie", "attack ines z1 @ 90 90")
    assert ([roll.reroll for roll in table.all(Checked)], table.one(AbilityUsed).name) == (
        [False, True],
        "Guided Hand",
    )
    table.do("attack ines z1 @ 20 1 1")
    assert now(table, "sp") == 12


@pytest.mark.parametrize(
    ("power", "lines"),
    [
        ("sudden plate", ["give ines leathers", "attack z1 ines dodge @ 40 90 1"]),
        ("thorn blood", ["spawn raider", "shoot r1 ines @ 30 1 1"]),
        ("carrion hunger", ["hurt z1 11", "attack ines z1 @ 20 1 1"]),
        ("carrion hunger", ["hurt ines 1", "attack ines z1 @ 20 1 1"]),
        ("live wire", ["give ines pistol", "shoot ines z1 @ 50 1 1"]),
        ("hackles", ["fight"]),
        ("hackles", ["set ines hp 0 why", "fight surprised ines"]),
        ("guided hand", ["check ines firearms @ 90"]),
        ("flinch", ["check ines tech @ 90"]),
    ],
)
def test_a_hybrid_sleeps_through_any_other_moment(table, power, lines):
    play(table, f"awaken ines {power}", "spawn zombie", *lines)
    assert now(table, "sp") == 15


@pytest.mark.parametrize(("power", "sp"), [("bone spur", 4), ("static lash", 1)])
def test_the_last_sp_can_be_spent(table, power, sp):
    play(table, f"awaken ines {power}", "spawn special", f"set ines sp {sp} why", f"use ines {power}")
    assert (now(table, "sp"), table.one(DamageTaken).attacker) == (0, "ines")


def test_odds_show_their_working(table):
    def odds():
        return table.rules.checks.odds(table.state, table["ines"], "dodge")

    assert odds() == (0.45, "d100, needs 45 or under")
    play(table, "set ines dodge 10 why", "hurt ines 12 leg")
    assert odds() == (0.05, "d100, needs -10 or under: 10 Dodge -20 maimed leg")


@pytest.mark.parametrize(
    ("task", "face", "points", "keys"),
    [("search", 5, 5, ["finds-pill"]), ("build", 5, 5, []), ("build", 10, 1, [])],
)
def test_the_least_skill_yields_a_point_and_only_a_search_a_pill(table, task, face, points, keys):
    got = []
    table.run(lambda play: got.append(play.rules.checks.attempt(play, play["ines"], task, 1)), [face])
    assert (got, told(table)) == ([Attempt(True, points)], keys)


@pytest.mark.parametrize("lines", [[], ["infect ines", "stress ines @ 90"]])
def test_the_dead_and_the_turned_are_no_longer_dying(table, lines):
    make_dying(table)
    play(table, *lines or ["kill ines"])
    assert (table["ines"].in_play, "dying" in table["ines"].conditions) == (False, False)


def test_the_lost_are_past_harm_and_hunger(table):
    table.do("kill ines")
    table.decline()
    health, days = table.rules.health, table.rules.days
    assert not table.run(lambda play: health.harm(play, play["ines"], "fall", because("fall")))
    assert not table.run(lambda play: health.kill(play, play["ines"], because("fall"), None))
    assert not table.run(lambda play: days.pass_night(play, Night({"ines": 0})))


def test_a_kill_names_the_killer_and_a_new_wound_can_be_treated(pair):
    play(pair, "spawn zombie", "hurt z1 11", "attack ines z1 @ 20 1 1")
    assert pair.one(Died).killer == "ines"
    play(pair, "hurt ines 5", "aid kit ines @ 90", "hurt ines 1", "stock infirmary 1", "aid kit ines @ 50 1")
    assert now(pair) == 22


def test_the_dying_do_not_sleep_it_off_and_roll_each_six_seconds(table):
    make_dying(table)
    table.run(lambda play: play.rules.days.pass_night(play, Night({"ines": 3})))
    table.do("wait 12s @ 60 60")
    assert (now(table), len(table.all(Checked))) == (0, 2)


def test_the_miracle_ends_all_that_the_infection_did(table):
    play(table, "infect ines", "wait 1h @ 61 76")
    bring_to(table, 14)
    table.do("set ines hp 10 why")
    table.do("stress ines @ 1 1 4")
    ines = table["ines"]
    assert (list(ines.conditions), ines.pools["hp"].max) == (["coma"], 25)
    assert ines.conditions["coma"].until - table.state.clock == 4 * 86400


def test_stress_counts_once_a_round_and_gives_a_secret_infection_away(table):
    play(table, "spawn zombie", "fight", "secret infect ines", "set ines hp 10 why", "hurt ines 1 @ 50")
    assert told(table) == ["tier", "infection-shows", "holds-on"]
    table.do("hurt ines 1")
    assert not table.all(Checked)


@pytest.mark.parametrize(("gm", "hours", "quiet"), [(True, 1, False), (True, 2, True), (False, 1, True)])
def test_only_one_hour_s_struggle_at_a_table_is_shown(ines, gm, hours, quiet):
    table = Table("undead-survival", gm=gm)
    who = table.add(ines)
    table.run(lambda play: (play.rules.health.infect(play, who), clock.pass_time(play, hours * 3600)))
    assert [roll.quiet for roll in table.all(Checked)] == [quiet] * 2 * hours


@pytest.mark.parametrize("gm", [True, False])
def test_san_dice_are_shown_only_at_a_table(ines, gm):
    table = Table("undead-survival", gm=gm)
    who, morale = table.add(ines), table.rules.morale
    table.run(
        lambda play: (morale.horrify(play, who, "horde", None), morale.hearten(play, who, "hope")),
        [90, 5, 1, 1],
    )
    assert [roll.quiet for roll in table.all(Checked | Rolled)] == [not gm] * 4


@pytest.mark.parametrize(
    ("face", "key", "style"), [(60, "bite-clean", "prose"), (61, "bite-infects", "warning")]
)
def test_a_solo_player_is_told_what_came_of_a_bite(solo, face, key, style):
    solo.do("option shallow-bites on")
    solo.run(lambda play: play.rules.health.harm(play, play["ines"], "bite", because("bite")), [1, face])
    assert (told(solo), solo.one(Narrated).style) == ([key], style)


def test_a_solo_fight_counts_each_infected_faced_and_horrifies_nobody_who_is_down(solo):
    begin_fight(solo, *["infected"] * 10, faces=[50])
    assert told(solo) == ["habituated"]
    solo.run(lambda play: [play.rules.health.hurt(play, play["ines"], amount, "") for amount in (11, 11, 3)])
    assert not solo.run(lambda play: play.rules.morale.horrify(play, play["ines"], "child", None))


@pytest.mark.parametrize(("deed", "cause"), [("murder", "guilt"), ("robbery", "necessity")])
def test_a_deed_names_what_it_costs(table, deed, cause):
    table.run(lambda play: play.rules.conscience.weigh_deed(play, play["ines"], deed, None), [90, 1])
    assert table.one(SpiritLost).cause_id == cause


@pytest.mark.parametrize(("past", "cause"), [({}, "old-pleasure"), ({"pastime": "darts"}, "pleasure")])
def test_relaxing_names_the_pastime(table, ines, past, cause):
    table.add({**ines, "name": "Kit", **past})
    play(table, "san kit lose 1", "relax kit")
    assert table.one(SpiritRestored).cause_id == cause


def test_the_fog_can_take_a_whole_loss_of_five(table):
    play(table, "awaken ines merciful fog", "san ines @ 80 5 10")
    assert (now(table, "san"), now(table, "sp")) == (75, 12)


def test_a_sheet_shows_load_a_clouded_mind_and_a_pastime(table, ines):
    table.add({**ines, "name": "Kit", "pastime": "darts"})
    play(table, "give kit supplies 73", "infect kit", "wait 1h @ 60 76")
    shown = table.rules.sheets.portray(table.state, table["kit"])
    assert shown.conditions == ["infected", "overloaded (-10)"]
    assert shown.sections["Mind"] == ["Stable, SAN tests at -5", "Pastime: darts"]
    assert shown.sections["Unspent"] == ["145 skill points"]
    play(table, "set ines dex 1 why", "hurt ines 12 leg", "set ines san 0 why")
    assert (body.move(table["ines"]), body.mental_state(table["ines"])) == (1, "Mental Breakdown")


@pytest.mark.parametrize(
    ("line", "veteran"),
    [
        ("str 3", False),
        ("str 2", True),
        ("str 18", False),
        ("str 19", True),
        ("tech 24", True),
        ("tech 81", True),
    ],
)
def test_a_sheet_past_the_limits_of_creation_is_a_veteran_s(table, line, veteran):
    table.do(f"set ines {line} why")
    assert sheets.write(table["ines"]).get("veteran", False) is veteran


def test_the_builder_stops_asking_when_every_point_is_spent(table):
    table.do("create Kit")
    assert (told(table), {roll.sides for roll in table.all(Rolled)}) == (["rolled-up"], {(6, 6, 6)})
    with pytest.raises(Refusal, match="Give a skill"):
        table.choose("dodge")
    table.choose("dodge 80, melee 80, tech 80, firearms 60")
    table.choose("chess")
    assert "Unspent" not in table.rules.sheets.portray(table.state, table["kit"]).sections


def test_an_old_friend_keeps_a_trade_and_needs_a_free_name(ines):
    table = Table("undead-survival", legacies={"a": {**ines, "trade": "nurse"}})
    table.add(ines)
    with pytest.raises(Refusal, match="already somebody"):
        table.do("legacy a as Ines")
    table.do("legacy a as Kit")
    assert table["kit"].kind == "nurse"


@pytest.mark.parametrize(
    ("lines", "refused", "why"),
    [
        (["give ines GeneTech pill"], "pill ines", "lost no SP"),
        (["give ines pistol", "fight"], "reload ines", "is full"),
        (["fight"], "advance ines z1", "already next to"),
    ],
)
def test_what_would_cost_something_and_do_nothing_is_refused(table, lines, refused, why):
    play(table, "spawn zombie", *lines)
    with pytest.raises(Refusal, match=why):
        table.do(refused)


def test_a_gun_that_has_fired_can_be_topped_up(table):
    play(
        table,
        "spawn zombie",
        "give ines pistol",
        "fight",
        "shoot ines z1 @ 90",
        "next",
        "next",
        "reload ines",
    )
    assert told(table) == ["reloads"]
    with pytest.raises(Refusal, match="major action"):
        table.do("door ines")


@pytest.mark.rule("undead.fight-back")
def test_fighting_back_is_an_attack_like_any_other(table):
    play(table, "awaken ines guided hand", "spawn zombie", "fight", "observe ines @ 20")
    table.run(lambda play: afflict(play, "z1", Condition("fallen"), rule="gm"))
    table.do("attack z1 ines fight-back @ 90 90 90")
    assert ([roll.target for roll in table.all(Checked)], table["ines"].conditions) == ([20, 65, 65], {})


@pytest.mark.rule("undead.capability.thorn-blood")
def test_armour_comes_off_thorn_blood(table):
    play(
        table,
        "awaken ines thorn blood",
        "spawn zombie",
        "give z1 leathers",
        "attack z1 ines dodge @ 40 90 1 3 4",
    )
    assert now(table, who="z1") == 7


@pytest.mark.rule("undead.capability.merciful-fog")
def test_the_fog_blurs_a_flat_loss_too(table):
    play(table, "awaken ines merciful fog", "san ines lose 7 @ 3")
    assert (now(table, "san"), now(table, "sp"), table["ines"].conditions) == (71, 12, {})


@pytest.mark.rule("undead.fumble")
def test_the_fallen_are_up_on_their_next_turn_even_if_stunned(table):
    play(table, UNLUCKY, "spawn zombie", "fight", "attack ines z1 @ 99", "hurt ines 12 head", "next", "next")
    assert list(table["ines"].conditions) == ["sequela:head"]


@pytest.mark.rule("undead.san-crisis")
def test_a_short_crisis_does_not_end_a_long_one(table):
    play(table, "san ines lose 5 @ 4", "san ines lose 5 @ 1", "wait 18s")
    assert "crisis" in table["ines"].conditions


@pytest.mark.rule("undead.hunger")
def test_starving_is_no_blow_however_much_it_takes(table):
    table.run(lambda play: afflict(play, "ines", Condition("hungry", level=5), rule="gm"))
    table.run(lambda play: play.rules.days.pass_night(play, Night({"ines": 0})))
    assert (now(table), told(table), list(table["ines"].conditions)) == (13, [], ["hungry"])

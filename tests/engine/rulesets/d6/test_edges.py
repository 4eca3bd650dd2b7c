"""Boundaries, rare branches and what each rule leaves behind."""

import pytest
from attrs import evolve

from deadlog.engine.rulebook.vocabulary import Concept, Night
from deadlog.engine.text.catalogue import because
from deadlog.events.campaign import Bequeathed, Narrated
from deadlog.events.characters import DamageTaken, PointsGained, PointsSpent
from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked, Moved, ShotFired
from deadlog.events.records import Place
from deadlog.events.rolls import Checked, Rolled
from deadlog.events.world import MissionBegan, PlaceLearned, StoresSpent
from tests.engine.rulesets.d6.support import act, moves, seated, shown, total, toughness

ARMED = ["club", "pistol"]


def said(table):
    return [event.text.key for event in table.all(Narrated)]


def heir(balance, *lines, **attributes):
    return seated(*lines, sheet={"attributes": attributes}, legacies={"a": {"rules": "d6", "karma": balance}})


@pytest.mark.parametrize(
    ("lines", "who", "left"),
    [
        (["attack ann z1 @ 5"], "z1", ["slowed"]),
        (["shoot ann z1 @ 4 6"], "z1", ["crippled", "maimed"]),
        (["attack ann z1 @ 3"], "z1", []),
        (["attack ann z1 @ 4 6"], "z1", []),
        (["taunt ann z1 @ 5"], "z1", []),
        (["aim ann", "attack z1 ann @ 4"], "ann", []),
    ],
)
def test_only_a_wound_outlasts_the_fight(lines, who, left):
    assert list(seated("fight", *lines, "endfight", gear=ARMED)[who].conditions) == left


@pytest.mark.parametrize(
    ("lines", "rolled"),
    [
        (["check ann strength mod -5 @ 6"], 1),
        (["check ann strength mod 5 @ 1"], 6),
        (["check ann strength @ 2"], 2),
        (["aim ann", "shoot ann z1 @ 2"], 4),
        (["aim ann", "shoot ann z1 thrown @ 2"], 3),
        (["hurt ann 8", "shoot ann z1 @ 2"], 2),
        (["take ann club", "set ann melee 1 why", "attack ann z1 @ 2"], 3),
        (["give ann fine pistol", "shoot ann z1 @ 2"], 4),
        (["give ann heavy machinegun", "set ann strength 2 why", "shoot ann z1 @ 3"], 2),
        (["set ann strength 2 why", "shoot ann z1 @ 2"], 3),
        (["give ann heavy machinegun", "set ann dexterity 5 why", "shoot ann z1 @ 2"], 7),
        (["give ann heavy machinegun", "set ann dexterity 5 why", "aim ann", "shoot ann z1 @ 1"], 4),
        (["spawn raider", "attack r1 ann @ 3"], 3),
        (["spawn raider", "attack ann r1 @ 3", "attack r1 ann @ 3"], 2),
        (["spawn head", "set ann strength 5 why", "attack ann z2 @ 2"], 2),
    ],
)
def test_what_is_added_to_the_die(lines, rolled):
    assert total(seated(*lines, gear=ARMED)) == rolled


@pytest.mark.parametrize(
    ("line", "purpose", "rule", "weapon"),
    [
        ("attack ann z1", "attack", "d6.melee-attack", "club"),
        ("shoot ann z1", "shot", "d6.ranged-attack", "pistol"),
        ("shoot ann z1 thrown", "throw", "d6.ranged-attack", "club"),
        ("attack z1 ann", "zombie attack", "d6.zombie-attack", ""),
    ],
)
def test_an_attack_is_logged_with_its_weapon(line, purpose, rule, weapon):
    table = seated(f"{line} @ 3", gear=ARMED)
    check = table.all(Checked)[0]
    assert (check.purpose, check.rule, table.one(Attacked).weapon) == (purpose, rule, weapon)


@pytest.mark.parametrize(
    "line",
    [
        "check ann strength @",
        "attack ann z1 @ 4",
        "shoot ann z1 @ 4",
        "attack z1 ann @ 5",
        "taunt ann z1 @ 4",
    ],
)
def test_every_die_is_a_d6(line):
    with pytest.raises(Refusal, match="d6 shows"):
        seated(f"{line} 7", gear=[*ARMED, "padding"])


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["attack z1 z1"], "attack itself"),
        (["spawn weak", "attack z1 z2"], "another zombie"),
        (["attack ann z1 @ 4 5", "attack z1 ann @ 3"], "getting up"),
        (["shoot ann z1 thrown burst"], "one target"),
        (["shoot ann z1 thrown horde"], "one target"),
        (["shoot ann thrown"], "one target"),
        (["karma ann 100"], "99"),
        (["karma ann -100"], "99"),
        (["set ann toughness -1 why"], "stops at 0"),
        (["set ann max toughness 0 why"], "at least 1"),
        (["set ann strength 0 why"], "1 to 5"),
        (["set ann strength 6 why"], "1 to 5"),
    ],
)
def test_a_refusal_names_its_cause(lines, why):
    table = seated(*lines[:-1], gear=ARMED)
    with pytest.raises(Refusal, match=why):
        table.do(lines[-1])


def test_the_last_values_allowed():
    table = seated("karma ann 99", "karma ann -99", "set ann max toughness 1 why", "set ann strength 1 why")
    assert (table["ann"].scores["karma"], toughness(table), table["ann"].in_play) == (0, 1, True)
    assert seated("distance ann z1 10", "attack z1 ann @ 3").all(Attacked)


@pytest.mark.parametrize(("feet", "moved"), [(9, []), (10, [10])])
def test_a_range_given_with_a_shot_moves_the_target_only_if_it_is_news(feet, moved):
    table = seated("distance ann z1 9", f"shoot ann z1 at {feet} @ 2", gear=ARMED)
    assert [step.distance for step in table.all(Moved)] == moved


@pytest.mark.parametrize(
    ("lines", "faces", "shots"),
    [([], "1", 0), ([], "6", 1), (["stock ammo 1"], "2", 1), (["secret spawn weak"], "6", 1), ([], "2 2", 2)],
)
def test_horde_fire_stops_at_a_jam_the_last_foe_in_sight_or_the_last_round(lines, faces, shots):
    table = seated(*lines, f"shoot ann horde @ {faces}", gear=ARMED)
    assert (len(table.all(ShotFired)), len(table.all(Checked))) == (shots, len(faces.split()))


def test_rounds_go_quietly_and_a_raider_brings_their_own():
    table = seated("stock ammo 9", "shoot ann z1 burst @ 2", gear=["assault rifle"])
    assert {spent.quiet for spent in table.all(StoresSpent)} == {True}
    for line in ("spawn raider", "give r1 assault rifle", "shoot r1 ann burst @ 2"):
        table.do(line)
    assert table.state.stores["ammo"] == 6


@pytest.mark.parametrize(
    ("line", "lost", "cause"),
    [
        ("attack ann r1 @ 4", 1, "blow"),
        ("attack ann r1 @ 5", 3, "blow"),
        ("shoot ann r1 @ 4", 5, "gunshot"),
        ("shoot ann r1 thrown @ 4", 3, "blow"),
    ],
)
def test_a_wound_to_the_living_names_who_dealt_it(line, lost, cause):
    hit = seated(line, gear=ARMED, kind="raider").one(DamageTaken)
    assert (hit.amount, hit.cause_id, hit.attacker) == (lost, cause, "ann")


@pytest.mark.parametrize(
    ("gear", "lines", "keys"),
    [
        ("axe", ["attack ann z1 @ 5"], "killing-blow"),
        ("axe", ["spawn raider", "attack ann r1 @ 6"], "wounded"),
        ("axe", ["hurt ann 8", "set ann strength 2 why", "attack ann z1 @ 6"], "blow"),
        ("club", ["option second-blow on", "hurt z1 1", "attack ann z1 @ 5"], "second-blow"),
        ("club", ["option second-blow on", "hurt z1 1", "attack ann z1 @ 4 1"], "push-back"),
        ("club", ["option second-blow on", "hurt z1 1", "hurt z1 1"], ""),
        ("club", ["option grapple-first on", "attack z1 ann @ 5"], "must-hold-first grapple"),
        ("club", ["option grapple-first on", "spawn head", "attack z2 ann @ 6"], "bite"),
        ("club", ["taunt ann z1 @ 5", "attack z1 ann @ 1"], "gropes"),
        ("club", ["random Bob", "bite bob", "dress ann bob"], "binds"),
        ("club", ["shoot ann z1 thrown @ 6"], "killing-blow"),
        ("pistol", ["shoot ann z1 @ 4 6"], "disembowelled"),
        ("bolt-action hunting rifle", ["shoot ann z1 @ 4", "reload ann"], "works-bolt"),
    ],
)
def test_what_is_told(gear, lines, keys):
    assert said(seated(*lines, gear=[gear])) == keys.split()


def test_a_death_ends_a_grip_and_a_retirement_passes_the_turn():
    assert not seated("attack z1 ann @ 4", "kill z1")["ann"].conditions
    table = seated("fight", "retire ann")
    assert (table.state.fight.acting, list(table.state.fight.initiative)) == ("z1", ["z1"])
    assert (table["ann"].fate, table.all(Bequeathed)) == ("gone", [])


def test_a_survivor_goes_out_to_one_foe_and_confusion_lasts_one_move():
    table = seated("spawn weak", "fight range far", "attack ann z1")
    assert [(step.other, step.distance) for step in table.all(Moved)] == [("z1", 40)]
    assert not seated("taunt ann z1 @ 1", "distance ann z1 50", "attack z1 ann")["z1"].conditions


def test_the_best_armour_lets_a_one_through():
    lines = ("give ann riot gear", "give ann helmet", "option thick-sleeves on")
    bitten = ["bitten" in seated(*lines, f"attack z1 ann @ 5 {face}")["ann"].conditions for face in (1, 2)]
    assert bitten == [True, False]


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        (["attack ann z1 @ 1"], ["2", "3", "4", "5", "no"]),
        (["check ann strength @ 1"], ["3", "no"]),
        (["check ann strength @ 4"], []),
        (["secret check ann strength @ 1"], []),
        (["taunt ann z1 @ 5"], ["1", "2", "4", "no"]),
        (["spawn raider", "shoot r1 ann @ 4"], ["1", "3", "no"]),
        (["random Bob", "attack bob z1 @ 2"], []),
    ],
)
def test_karma_is_offered_at_the_least_price_of_each_other_result(lines, options):
    assert seated("karma ann 20", *lines).options == options


def test_spent_karma_is_shown_in_the_amended_roll():
    table = seated("karma ann 2", "check ann strength @ 2")
    table.choose("2")
    assert [part.amount for part in table.one(Checked).modifiers] == [2, 2]
    assert (table.one(PointsSpent).amount, table.one(Checked).note, said(table)) == (2, "", ["manages"])


@pytest.mark.parametrize(("deed", "cause"), [("burial", "good-deed"), ("vile", "bad-deed")])
def test_a_deed_names_its_kind(deed, cause):
    table = seated()
    act(table, table.rules.conscience.weigh_deed, "ann", more=[deed])
    assert table.one(PointsGained | PointsSpent).cause_id == cause
    act(table, table.rules.conscience.weigh_deed, "ann", more=["kill-infected"])
    assert not table.events


@pytest.mark.parametrize(
    ("balance", "sheet", "stats", "left"),
    [
        (999, {}, [5, 5, 5], 969),
        (-40, {}, [1, 1, 1], -10),
        (-5, {"strength": 2}, [3, 2, 3], 0),
        (10, {"strength": 4}, [4, 4, 3], 0),
    ],
)
def test_karma_that_no_stat_can_take_stays_karma(balance, sheet, stats, left):
    ann = heir(balance, **sheet)["ann"]
    assert (list(ann.attributes.values()), ann.scores["karma"]) == (stats, left)
    assert ann.pools["toughness"].now == ann.pools["toughness"].max == 4 * stats[0]


def test_less_endurance_never_kills():
    table = seated("hurt ann 10", "set ann endurance 1 why")
    assert (toughness(table), table["ann"].in_play) == (1, True)
    assert toughness(seated("hurt ann 2", "set ann endurance 2 why")) == 6


def test_the_builder_suggests_an_even_share_and_keeps_a_point_for_each_stat():
    table, asked = seated("create Kit"), []
    for answer in ("5", "3", "1", "none"):
        asked.append((table.state.question.default, table.state.question.words[-1]))
        table.choose(answer)
    assert asked == [("3", "5"), ("2", "3"), ("1", "1"), ("none", "none")]
    with pytest.raises(Refusal, match="4 knacks"):
        table.choose("sneak drive build search")
    for answer in ("sneak drive build", "Tall."):
        table.choose(answer)
    kit = table["kit"]
    assert (list(kit.skills.values()), len(kit.traits), kit.details) == ([0, 0, 0], 3, {"bio": "Tall."})


def test_a_sheet_at_its_limits_reads_back():
    sheet = {
        "knacks": ["build", "drive", "sneak"],
        "training": {"melee": "advanced", "unarmed": "untrained", "guns": "advanced"},
        "attributes": {"endurance": 1, "strength": 5, "dexterity": 3},
    }
    table = seated(sheet=sheet)
    assert table.rules.sheets.write(table["ann"]) == sheet
    table.add({"name": "Bob", "attributes": {"strength": 1}})
    assert table.one(Narrated).text.values["points"] == 2


def test_a_rolled_survivor_keeps_a_lone_knack_and_a_zombie_rolls_its_kind_and_wits():
    table = seated()
    made = act(table, table.rules.sheets.make_survivor, more=[Concept("Kit", "ward", "pupil", "she")])
    assert (made.traits, made.kind, made.pronoun, table.events) == ({}, "pupil", "she", [])
    table.do("spawn zombie")
    assert [roll.sides for roll in table.all(Rolled)] == [(12,), (12,)]


@pytest.mark.parametrize(
    ("hurt", "words"), [(1, "hurt (toughness 11 of 12)"), (8, "badly hurt (toughness 4 of 12)")]
)
def test_a_sheet_shows_wounds(hurt, words):
    assert shown(seated(f"hurt ann {hurt}"), "ann").conditions == [words]


def test_only_a_survivor_s_headline_has_karma_and_a_head_has_no_pace():
    table = seated("spawn raider", kind="head")
    assert ["Karma" in shown(table, who).headline for who in ("ann", "r1")] == [True, False]
    assert shown(table, "z1").headline == "cannot move, can bite"


@pytest.mark.parametrize(("name", "slot"), [("helmet", "helmet"), ("padding", "armour"), ("blade", "melee")])
def test_gear_has_its_slot(name, slot):
    assert seated().rules.equipment.make(name).slot == slot


def test_the_dead_are_past_harm_hunger_and_care():
    table = seated("hurt ann 1", "kill ann")
    act(table, table.rules.days.pass_night, more=[Night({"ann": 3})])
    assert not table.events
    act(table, table.rules.health.harm, "ann", more=["fall", because("fall")])
    assert not table.events
    table = seated("hurt ann 9")
    act(table, table.rules.health.harm, "ann", more=["illness", because("illness")])
    assert (table["ann"].fate, table["ann"].conditions) == ("dead", {})


def test_a_story_s_bite_meets_armour():
    table = seated("give ann leathers")
    act(table, table.rules.health.harm, "ann", faces=(5,), more=["bite", because("bite")])
    assert (toughness(table), table["ann"].conditions) == (11, {})


def test_a_bad_getaway_and_a_dressing_are_told():
    table = seated("bite ann major", kind="raider")
    assert moves(table)["dress"].label.values["turns"] == 6
    act(table, table.rules.combat.escape, "ann", faces=(1,))
    assert (said(table), table.one(DamageTaken).cause_id) == (["bad-getaway"], "fall")


def test_a_medkit_is_kept_for_the_badly_hurt_and_a_jam_shows_on_the_sheet():
    table = seated("stock medkits 1", "hurt ann 7", "shoot ann z1 @ 1", gear=["pistol"])
    table.run(table.rules.days.jobs(table.state, table["ann"], [])[1].act, [4])
    assert (toughness(table), table.state.stores["medkits"]) == (8, 1)
    assert shown(table, "ann").sections["Gear"] == ["pistol (jammed, ready)"]
    assert (
        table.rules.checks.chance(table.state, table["ann"], "build", 0, [evolve(table["z1"], fate="dead")])
        == 0.5
    )


@pytest.mark.rule("d6.weapon.assault-rifle")
def test_a_burst_needs_its_three_rounds():
    table = seated("stock ammo 5", "shoot ann horde burst @ 2", gear=["assault rifle"])
    assert (len(table.all(ShotFired)), table.state.stores["ammo"]) == (1, 2)
    with pytest.raises(Refusal, match="3 rounds, and the stores have 2"):
        table.do("shoot ann z1 burst")
    for line in ("stock ammo 1", "shoot ann z1 burst @ 2"):
        table.do(line)
    assert table.state.stores["ammo"] == 0


@pytest.mark.rule("d6.karma.spend")
def test_karma_moves_an_armour_roll_and_a_friend_s_blow():
    table = seated("give ann leathers", "karma ann 1", "attack z1 ann @ 5 4")
    table.choose("no")
    table.choose("1")
    assert (toughness(table), table["ann"].conditions, table["ann"].scores["karma"]) == (11, {}, 0)
    table.add({"name": "Bob", "gear": ["club"]})
    for line in ("karma ann 1", "attack bob ann @ 5"):
        table.do(line)
    table.choose("1")
    assert toughness(table) == 10


@pytest.mark.rule("d6.recovery")
def test_the_infirmary_is_no_help_on_a_mission():
    table = seated("stock infirmary 1", "hurt ann 8")
    table.run(lambda play: play.emit(PlaceLearned(place=Place("shop", "the shop", "food"))))
    table.run(lambda play: play.emit(MissionBegan(place="shop", team=("ann",), visit=1)))
    table.run(table.rules.days.jobs(table.state, table["ann"], [])[1].act, [6])
    assert toughness(table) == 7


def test_a_major_bite_in_the_open_is_shown_as_one():
    table = seated("secret bite ann major", "bite ann major")
    assert (
        table.campaign.position.view(gm=False).characters["ann"].conditions["bitten"].label == "badly bitten"
    )

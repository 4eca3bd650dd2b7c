import pytest
from attrs import evolve

from deadlog.engine.mechanics import tactics
from deadlog.events.campaign import Narrated
from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked, Moved, ShotFired
from tests.support import Table

# 25 HP and 11 metres a turn. An Infected has 12 HP and covers 8.
ANN = {"name": "Ann", "attributes": {"str": 13, "con": 12, "dex": 11, "ms": 15}, "skills": {"firearms": 60}}


def table_after(*lines):
    table = Table("undead-survival")
    for name in ("Ann", "Bo"):
        table.add({**ANN, "name": name})
    for line in lines:
        table.do(line)
    return table


def moves(table, who="ann"):
    return {move.key: move for move in tactics.moves(table.rules.combat.tactics, table.state, table[who])}


def foe_turn(table, foe="z1"):
    table.run(lambda play: play.rules.combat.tactics.foe_turn(play, play[foe]))
    return [(attack.target, attack.weapon) for attack in table.all(Attacked)]


def wall(table, shoot):
    table.run(lambda play: play.rules.combat.defend_wall(play, play["ann"], play["z1"], shoot), [90])
    return [attack.weapon for attack in table.all(Attacked)]


@pytest.mark.parametrize(("metres", "first"), [(11, "z2"), (12, "z3")])
def test_the_weakest_in_reach_is_fought_first(metres, first):
    table = table_after("spawn zombie 3", "hurt z2 5", "hurt z3 1", "fight", f"distance ann z2 {metres}")
    assert tactics.target(table.rules.combat.tactics, table.state, table["ann"]).id == first


def test_nobody_to_fight_is_nothing_to_do():
    assert moves(table_after()) == {}


@pytest.mark.parametrize(("lost", "share"), [(0, 7 / 12), (5, 1), (11, 1)])
def test_an_attack_is_worth_its_chance_of_finishing_the_foe(lost, share):
    table = table_after("give ann pistol", "spawn zombie", f"set z1 hp {12 - lost} a test", "fight")
    shot = moves(table)["shoot"]
    assert (shot.kind, shot.worth) == ("shoot", pytest.approx(0.3 + 0.6 * 0.6 * share))
    assert shot.label.endswith("(60% to hit; ~7 damage)")


def test_a_move_is_the_rounds_action_and_uses_the_weapon_in_hand():
    table = table_after("give ann axe", "spawn zombie", "fight")
    attack = moves(table)["attack"]
    table.run(attack.act, [90])
    assert (attack.kind, table.one(Attacked).weapon, moves(table)) == ("melee", "axe", {})


def test_out_of_reach_one_closes_on_them_all_or_shoots():
    table = table_after("give ann pistol", "spawn zombie 2", "hurt z2 1", "fight range far")
    found = moves(table)
    assert (list(found), found["close"].worth) == (["close", "shoot", "cover"], 0.3)
    table.run(found["close"].act)
    assert [(step.other, step.distance) for step in table.all(Moved)] == [("z2", 17), ("z1", 17)]


def test_no_ammunition_is_no_shot():
    table = table_after("give ann pistol", "stock ammo 1", "spawn zombie", "shoot ann z1 @ 90", "fight")
    assert list(moves(table)) == ["attack", "cover"]


def jammed(who="ann", foe="z1"):
    table = table_after("give ann pistol", "give ann axe", "spawn zombie", "spawn raider")
    table.do(f"shoot {who} {foe} @ 99")
    table.decline()
    return table


def test_a_jam_is_cleared_in_place_of_a_shot():
    table = jammed()
    reload = moves(table)["reload"]
    assert (reload.kind, reload.worth, "shoot" in moves(table)) == ("shoot", 0.3, False)
    table.run(reload.act)
    assert "shoot" in moves(table)


@pytest.mark.parametrize(
    ("lines", "target"),
    [
        (["cover ann"], "bo"),
        (["cover bo"], "ann"),
        (["hurt ann 11", "hurt ann 11", "hurt ann 3", "cover bo"], "bo"),
        (["leave bo", "hurt ann 11", "hurt ann 11", "hurt ann 3"], "ann"),
        (["distance z1 ann 9", "distance z1 bo 8"], "bo"),
    ],
)
def test_a_foe_goes_for_the_exposed_then_the_standing_then_the_fallen(lines, target):
    table = table_after("defend ann bo dodge", "spawn zombie", "fight", *lines)
    assert foe_turn(table) == [(target, "")]
    table.decline()
    assert foe_turn(table) == []


def test_a_far_foe_comes_on_unless_it_has_a_gun():
    table = table_after("spawn zombie", "spawn raider", "fight range far", "cover bo")
    assert (foe_turn(table), table.state.distance("z1", "bo"), len(table.all(Narrated))) == ([], 20, 1)
    assert (foe_turn(table, "r1"), table.all(Moved)) == ([("ann", "pistol")], [])


def test_a_foe_whose_gun_is_jammed_uses_its_bat():
    table = jammed("r1", "ann")
    table.do("defend ann bo dodge")
    assert [weapon for _, weapon in foe_turn(table, "r1")] == ["bat"]


@pytest.mark.parametrize(("shoot", "weapon"), [(True, "pistol"), (False, "axe")])
def test_the_wall_is_held_with_the_weapon_ordered(shoot, weapon):
    assert wall(table_after("give ann pistol", "give ann axe", "spawn zombie"), shoot) == [weapon]


def test_a_jam_at_the_wall_costs_one_attack():
    table = jammed()
    table.run(lambda play: play.rules.combat.defend_wall(play, play["ann"], play["z1"], True))
    assert not table.all(ShotFired)
    assert wall(table, True) == ["pistol"]


@pytest.mark.parametrize("lines", [["hurt z1 12"], ["hurt ann 11", "hurt ann 11", "hurt ann 3"]])
def test_the_fallen_neither_defend_the_wall_nor_draw_a_blow(lines):
    table = table_after("spawn zombie", *lines)
    assert table.run(lambda play: play.rules.combat.defend_wall(play, play["ann"], play["z1"], False)) == []


@pytest.mark.parametrize(("name", "benefit"), [("pistol", 4.2), ("axe", 1.625), ("leathers", 2), ("cup", 0)])
def test_gear_is_worth_its_mean_damage_or_its_armour(name, benefit):
    table = table_after()
    gear = table.rules.equipment
    assert gear.benefit(table.state, table["ann"], gear.make(name)) == pytest.approx(benefit)


def test_a_hopeless_weapon_still_has_a_worth():
    table = Table("unisystem")
    table.do("spawn zombie")
    clumsy, gear = evolve(table["z1"], skills={"guns (rifle)": 0}), table.rules.equipment
    clumsy = evolve(clumsy, attributes={**clumsy.attributes, "dexterity": 0})
    assert gear.benefit(table.state, clumsy, gear.make("rifle")) == pytest.approx(0.05 * 18)


def test_a_typed_attack_needs_reach_and_advancing_gives_it():
    table = table_after("spawn zombie", "fight range near")
    with pytest.raises(Refusal, match="12 m off"):
        table.do("attack ann z1")
    table.do("advance ann z1")
    assert (table.one(Moved).distance, len(table.all(Narrated))) == (1, 1)


def test_fleeing_takes_a_turn_in_the_fight_and_passes_it_on():
    table = table_after("spawn zombie", "fight", "cover bo")
    with pytest.raises(Refusal, match="major action"):
        table.do("flee bo")
    table.do("flee ann @ 90 3")
    assert (table["ann"].pools["hp"].now, table.state.fight.acting) == (22, "bo")
    with pytest.raises(Refusal, match="not in the fight"):
        table.do("flee ann")

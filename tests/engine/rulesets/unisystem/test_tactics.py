import pytest

from deadlog.engine.mechanics.changes import set_maximum
from deadlog.engine.rulesets.unisystem.keys import LIFE
from deadlog.events.fights import Attacked
from deadlog.events.rolls import Checked
from tests.engine.rulesets.unisystem.support import moves, now, play


def peril(table):
    return table.rules.combat.tactics.peril(table.state, table["theo"])


@pytest.mark.parametrize(("weapon", "worth"), [("pistol", 0.7 * 5), ("club", 0.3 * 9), ("axe", 0.3 * 18)])
def test_a_weapon_is_worth_its_chance_times_its_damage(table, weapon, worth):
    gear = table.rules.equipment
    assert gear.benefit(table.state, table["theo"], gear.make(weapon)) == pytest.approx(worth)


@pytest.mark.parametrize(("his", "hers", "worth"), [(8, 9, 0.95), (9, 9, 0.05), (8, 8, 0.05)])
def test_only_the_frail_want_to_get_behind_somebody_sturdier(pair, his, hers, worth):
    play(pair, f"hurt theo {26 - his}", f"hurt kai {26 - hers}", "spawn zombie", "fight")
    assert moves(pair)["hang-back"].worth == worth


@pytest.mark.rule("uni.hang-back")
def test_hanging_back_lasts_until_ones_next_turn(pair):
    play(pair, "hurt theo 20", "spawn zombie", "fight @ 5 10 1", "next")
    pair.run(moves(pair)["hang-back"].act)
    assert "hang-back" not in moves(pair, "kai")
    warned = []
    for _ in range(3):
        pair.do("next")
        warned.append(bool(peril(pair)))
    assert warned == [False, False, True]


def test_the_fallen_are_brought_round_once_and_shelter_nobody(pair):
    play(pair, "hurt theo 26", "spawn zombie", "fight")
    found = moves(pair, "kai")
    assert (list(found), found["treat"].worth, moves(pair)) == (["attack", "treat"], 0.2, {})
    pair.run(found["treat"].act, [2])
    assert list(moves(pair, "kai")) == ["attack"]


def test_the_surprised_have_no_move(table):
    play(table, "spawn zombie", "fight surprised theo")
    assert moves(table) == {}


@pytest.mark.parametrize(
    ("life", "top", "warned"), [(8, 16, True), (9, 26, False), (8, 15, False), (0, 26, False)]
)
def test_eight_life_points_are_a_peril_when_they_are_half_or_less(table, life, top, warned):
    table.run(lambda play: set_maximum(play, "theo", LIFE, top, rule=""))
    table.do(f"hurt theo {26 - life}")
    assert peril(table) is None
    table.do("spawn zombie")
    assert bool(peril(table)) is warned


@pytest.mark.rule("uni.flight")
@pytest.mark.parametrize(
    ("dexterity", "chance"), [(1, 0.8), (2, 0.7), (3, 0.6), (5, 0.4), (6, 0.3), (9, 0.3)]
)
def test_flight_goes_by_the_lead_on_the_fastest_foe(table, dexterity, chance):
    play(table, "spawn zombie 2", "set z1 dexterity 1 a test", f"set z2 dexterity {dexterity} a test")
    assert table.rules.combat.escape_chance(table.state, table["theo"]) == pytest.approx(chance)


def test_a_sprinter_uses_the_skill_and_a_lead_counts_up_to_three(table, theo):
    table.add({**theo, "name": "Kai", "skills": {"running (dash)": 4}})
    table.run(lambda play: play.rules.combat.escape(play, play["kai"]), [1])
    assert (table.one(Checked).total, now(table, "endurance", "kai"), now(table, who="kai")) == (9, 16, 26)


def test_the_fallen_are_dragged_out_and_mauled_and_the_dead_are_left(table):
    table.do("hurt theo 26")
    assert table.rules.combat.escape_chance(table.state, table["theo"]) == 0
    table.run(lambda play: play.rules.combat.escape(play, play["theo"]), [2])
    assert now(table) == -4
    table.do("kill theo")
    assert table.run(lambda play: play.rules.combat.escape(play, play["theo"])) == []


@pytest.mark.rule("uni.wall")
def test_nothing_dodges_a_blow_from_the_wall(table):
    table.do("spawn runner")
    table.run(lambda play: play.rules.combat.defend_wall(play, play["theo"], play["z1"], False), [10, 1])
    assert (len(table.all(Attacked)), len(table.all(Checked)), now(table, who="z1")) == (1, 1, 16)

"""The promises that every rulebook keeps, whatever its dice."""

from itertools import pairwise
from typing import get_args

import pytest

from deadlog.engine.core.play import Play
from deadlog.engine.gm import people
from deadlog.engine.mechanics import cast, heart, tactics, turn_order
from deadlog.engine.mechanics.changes import change_store, drain
from deadlog.engine.rulebook.keys import AMMO
from deadlog.engine.rulebook.vocabulary import YIELDING, Concept, Gear, Harm, Night, Role, Task
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.engine.text.catalogue import because
from deadlog.engine.text.words import Words, option
from deadlog.events.characters import Died, PointsSpent
from deadlog.events.entry import Command
from deadlog.events.fights import Attacked
from tests.support import Table

TASKS, TRIES = get_args(Task), 300


@pytest.fixture(params=RULESET_IDS)
def play(request):
    """Three ready-made survivors, in a solo game where every question takes its default."""
    table = Table(request.param, gm=False, seed="contract")
    play = Play(table.rules, table.state, Command("test"), assume_defaults=True)
    for name, role in (("Al", "fighter"), ("Bo", "scout"), ("Cy", "medic")):
        cast.admit(play, play.rules.sheets.make_survivor(play, Concept(name, role, ready_made=True)))
    return play


def again(play, number):
    """The same state, with other dice to come."""
    fresh = Play(play.rules, play.state, Command("test"), assume_defaults=True)
    fresh.roll(2, number + 1, purpose="a shuffle", rule="")
    return fresh


def in_a_fight(play, *gear):
    change_store(play, AMMO, 10, rule="", cause=because("gm"))
    for item in gear:
        cast.equip(play, "al", play.rules.equipment.make(item))
    foe = cast.spawn(play)
    turn_order.begin(play, [play["al"], foe])
    return play[foe]


def test_a_harder_task_is_never_likelier(play):
    for task in TASKS:
        chances = [play.rules.checks.chance(play.state, play["bo"], task, hard) for hard in range(-6, 9)]
        assert all(0 <= harder <= easier <= 1 for easier, harder in pairwise(chances)), task
        assert chances[0] > chances[-1], task


def test_help_never_hurts_a_search(play):
    alone, helped = (
        play.rules.checks.chance(play.state, play["bo"], "search", 0, helpers)
        for helpers in ([], [play["al"]])
    )
    assert helped >= alone


@pytest.mark.parametrize("difficulty", [-2, 2])
def test_a_task_passes_as_often_as_its_odds_say(play, difficulty):
    chance, passed = play.rules.checks.chance(play.state, play["al"], "search", difficulty), 0
    for number in range(TRIES):
        one = again(play, number // 2 + 150 * (number % 2))
        result = one.rules.checks.attempt(one, one["al"], "search", difficulty)
        assert result.passed or not result.points
        passed += result.passed
    assert passed / TRIES == pytest.approx(chance, abs=0.09)


def test_only_some_tasks_yield_points(play):
    for task in YIELDING:
        tries = (again(play, number) for number in range(12))
        assert any(one.rules.checks.attempt(one, one["bo"], task, -6).points for one in tries), task


@pytest.mark.parametrize("role", get_args(Role))
def test_each_role_is_whole_and_its_sheet_reads_back(play, role):
    who = cast.admit(play, play.rules.sheets.make_survivor(play, Concept("Kit", role)))
    vitals = play.rules.health.vitals(who)
    assert (vitals.health, vitals.down, vitals.held, vitals.infected) == (1, False, False, False)
    assert len(play.rules.sheets.portray(play.state, who).headline) <= 40
    people.add(play, people.export_sheet(play.rules, who), as_="Twin")
    assert (play["twin"].attributes, play["twin"].skills) == (who.attributes, who.skills)


def test_each_kind_of_foe_is_hostile(play):
    kinds = play.rules.sheets.foe_kinds
    assert all(cast.spawn(play, kind).hostile for kind in kinds)
    assert [cast.spawn(play, kind).side for kind in ("zombie", "raider")] == ["zombie", "raider"]


def test_each_kind_of_gear_has_a_slot_and_does_some_good(play):
    equipment = play.rules.equipment
    slots = {gear: equipment.make(gear).slot for gear in get_args(Gear)}
    assert [slots[gear] for gear in ("knife", "axe", "handgun", "riot-gear")] == [
        "melee",
        "melee",
        "gun",
        "armour",
    ]
    for gear in ("axe", "handgun", "riot-gear"):
        assert equipment.benefit(play.state, play["al"], equipment.make(gear)) > 0
    assert (equipment.make("a road map").name, equipment.make("a road map").slot) == ("a road map", "")


def test_only_a_weapon_can_wear_out(play):
    assert not play.rules.equipment.wear_out(play, play["al"])
    before = cast.equip(play, "al", play.rules.equipment.make("blade"))
    assert play.rules.equipment.wear_out(play, play["al"])
    assert play["al"].items.get(before.id) != before


def test_a_wound_lowers_health_and_healing_mends_it(play):
    health = play.rules.health
    health.hurt(play, play["al"], 1, "")
    assert health.vitals(play["al"]).health < 1
    health.heal(play, play["al"], 50)
    assert health.vitals(play["al"]).health == 1


@pytest.mark.parametrize("harm", get_args(Harm))
def test_each_harm_can_leave_its_mark(play, harm):
    def harmed(one):
        one.rules.health.harm(one, one["cy"], harm, because(harm))
        return one["cy"] != play["cy"]

    assert any(harmed(again(play, number)) for number in range(20))


def test_the_infected_are_known_as_such(play):
    play.rules.health.infect(play, play["al"])
    assert [play.rules.health.vitals(play[who]).infected for who in ("al", "bo")] == [True, False]


def test_a_death_keeps_its_cause(play):
    play.rules.health.kill(play, play["al"], because("fall"), None)
    assert (play["al"].fate, play["al"].cause_id) == ("dead", "fall")
    assert [event.who for event in play.events if isinstance(event, Died)] == ["al"]


def test_a_survivor_has_a_few_moves_that_carry_their_odds(play):
    in_a_fight(play, "blade", "handgun")
    moves = tactics.moves(play.rules.combat.tactics, play.state, play["al"])
    assert 2 <= len({move.key for move in moves}) == len(moves) <= tactics.MOST_MOVES
    assert all(0 <= move.worth <= 1 and isinstance(move.label, Words) for move in moves)
    attacks = {move.kind: option(move.key, move.label) for move in moves if move.kind in ("melee", "shoot")}
    assert {kind: (one.who, 0 < one.chance < 1) for kind, one in attacks.items()} == {
        "melee": ("al", True),
        "shoot": ("al", True),
    }


@pytest.mark.parametrize("guns", [False, True])
def test_guns_stay_quiet_until_they_are_called_for(play, guns):
    foe = in_a_fight(play, "blade", "handgun")
    play.events.clear()
    tactics.take_turn(play, play["al"], guns=guns)
    blow = next(event for event in play.events if isinstance(event, Attacked))
    assert (blow.target, blow.weapon) == (foe.id, play["al"].readied("gun" if guns else "melee").name)


def test_a_fight_that_nobody_steers_comes_to_an_end(play):
    in_a_fight(play, "axe")
    while len(play.state.combatants) == 2 and not play.rules.health.vitals(play["al"]).down:
        assert play.state.fight.round < 60
        if who := turn_order.acting(play.state):
            tactics.take_turn(play, who)
        turn_order.next_turn(play)
    assert any(isinstance(event, Attacked) for event in play.events)


def test_the_unhurt_are_in_no_peril_and_may_get_away(play):
    turn_order.begin(play, [play["al"], cast.spawn(play)], opening="far")
    assert play.rules.combat.tactics.peril(play.state, play["al"]) is None
    assert 0 < play.rules.combat.escape_chance(play.state, play["al"]) <= 1


def test_the_wall_is_defended_from_safety(play):
    cast.equip(play, "al", play.rules.equipment.make("axe"))
    foe = cast.spawn(play)
    for _ in range(30):
        if play[foe].in_play:
            play.rules.combat.defend_wall(play, play["al"], play[foe], False)
    assert (play[foe].fate, play.rules.health.vitals(play["al"]).health) == ("dead", 1)


def test_there_is_always_rest_and_every_job_reads_for_a_crew(play):
    play.rules.health.hurt(play, play["al"], 2, "")
    party = play.state.survivors
    for who in party:
        jobs = play.rules.days.jobs(play.state, who, party)
        assert "rest" in [job.key for job in jobs]
        assert all("Bo and Cy" in job.label.again(who=party[1:]) for job in jobs)


def test_going_without_food_makes_somebody_hungry(play):
    for _ in range(2):
        play.rules.days.pass_night(play, Night({"al": 0, "bo": 3}))
    assert [play.rules.health.vitals(play[who]).hungry for who in ("al", "bo")] == [True, False]


def test_a_part_that_a_rulebook_lacks_does_nothing_and_one_that_it_has_does_something(play):
    for pool in play["al"].pools.keys() - {play.rules.health.pool, *play.rules.health.locations}:
        drain(play, PointsSpent, "al", pool, 1, rule="")
    acts = {
        "morale": lambda one: heart.horrify(one, one["al"], "friend-risen", one["bo"]),
        "conscience": lambda one: heart.weigh_deed(one, one["al"], "murder", one["bo"]),
        "bonds": lambda one: heart.shift_bond(one, one["al"], one["bo"], 1),
        "growth": lambda one: heart.reward(one, one["al"], because("gm")),
    }
    for part, act in acts.items():
        tries = [again(play, number) for number in range(8)]
        for one in tries:
            act(one)
        assert any(one.events[1:] for one in tries) == (getattr(play.rules, part) is not None), part

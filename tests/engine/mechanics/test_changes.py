"""Each shared change at its limits: what it gives back, and that no change is no event."""

import pytest
from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import DAWN, DAY, HOUR, Fight, State
from deadlog.engine.mechanics import battlefield, cast, changes, clock, deadlines, vitality
from deadlog.engine.rulebook.keys import ILL, RISING
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.catalogue import because
from deadlog.events import world
from deadlog.events.characters import DamageTaken, Healed
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Item, Modifier, Pool, Setup

KIT = Character("kit", "Kit", pools={"hp": Pool(3, 5)})
FOE = Character("z1", "z1", "zombie")
WHY = {"rule": "", "cause": because("gm")}


def playing(**fields):
    state = State(**{"setup": Setup("unisystem", gm=True), "characters": {"kit": KIT, "z1": FOE}, **fields})
    return Play(ruleset("unisystem"), state, Command("test"))


@pytest.mark.parametrize(("by", "after"), [(1, 4), (0, 3), (-1, 2), (-9, 0)])
def test_a_count_stops_at_nothing(by, after):
    play = playing(stores={"food": 3}, sanctuary={"wall": 3}, complications=3, drawn=3)
    moved = [
        changes.change_store(play, "food", by, **WHY),
        changes.change_sanctuary(play, "wall", by, **WHY),
        changes.change_complications(play, by, **WHY),
    ]
    changes.draw_zombies(play, by, **WHY)
    assert moved == [abs(after - 3)] * 3
    assert [event.after for event in play.events] == [after] * 4 * bool(by)
    kinds = [world.StoresGained, world.Built] if by > 0 else [world.StoresSpent, world.SanctuaryDamaged]
    assert [type(event) for event in play.events[:2]] == kinds * bool(by)
    assert not any(getattr(event, "quiet", False) for event in play.events)


@pytest.mark.parametrize(("before", "by", "after"), [(5, 9, 6), (8, 1, 8), (8, -1, 7)])
def test_complications_grow_only_to_six(before, by, after):
    play = playing(complications=before)
    changes.change_complications(play, by, **WHY)
    assert play.state.complications == after


@pytest.mark.parametrize(("floor", "went"), [(0, 3), (1, 2), (4, 0), (None, 9)])
def test_a_drain_stops_at_its_floor(floor, went):
    play = playing()
    assert changes.drain(play, DamageTaken, "kit", "hp", 9, floor=floor, **WHY) == went
    assert (play["kit"].pools["hp"].now, len(play.events)) == (3 - went, bool(went))


@pytest.mark.parametrize(("amount", "came"), [(-1, 0), (1, 1), (9, 2)])
def test_a_refill_stops_at_the_top(amount, came):
    assert changes.refill(playing(), Healed, "kit", "hp", amount, **WHY) == came


@pytest.mark.parametrize(("by", "pool"), [(2, (5, 7)), (-1, (3, 4)), (-3, (2, 2)), (-9, (1, 1))])
def test_a_pool_moves_with_its_top(by, pool):
    play = playing()
    changes.shift_maximum(play, "kit", "hp", by, **WHY)
    assert play["kit"].pools["hp"] == Pool(*pool)


def test_harm_never_heals_and_the_dead_regain_nothing():
    play = playing(characters={"kit": evolve(KIT, fate="dead")})
    assert vitality.lose(play, KIT, "hp", [Modifier("armour", -1)], WHY["cause"], "", None) == 0
    assert vitality.regain(play, KIT, "hp", [Modifier("rest", 1)], WHY["cause"], "") == 0


@pytest.mark.parametrize(("second", "due"), [(5, 5), (20, 10)])
def test_the_earlier_deadline_stands(second, due):
    play = playing()
    for seconds in (10, second):
        deadlines.count_down(play, "kit", Condition("dying", secret=True), seconds, rule="")
    assert deadlines.deadline(play["kit"], "dying") == DAWN + due
    assert all(event.secret for event in play.events)
    deadlines.call_off(play, "kit", "dying", rule="")
    assert play["kit"].conditions == {}


@pytest.mark.parametrize(
    ("killer", "rises", "timed"),
    [(None, True, True), (FOE, True, True), (KIT, True, False), (FOE, False, False)],
)
def test_who_rises_an_hour_later(killer, rises, timed):
    play = playing()
    deadlines.die(play, "kit", WHY["cause"], killer, rises=rises, rule="")
    assert [*play["kit"].conditions.values()] == [Condition(RISING, until=DAWN + HOUR, secret=True)] * timed


def test_hunger_counts_days_running_and_illness_lasts_two():
    play = playing()
    assert [deadlines.count_hunger(play, "kit", meals, rule="") for meals in (1, 0, 2, 1)] == [1, 2, 0, 1]
    deadlines.fall_ill(play, "kit", rule="")
    assert play["kit"].conditions[ILL].until == DAWN + 2 * DAY


def test_the_time_of_day():
    assert clock.time_of_day(DAY + 7 * HOUR + 119) == "07:01"


@pytest.mark.parametrize(("by", "moves"), [(3, [7]), (-3, [13]), (99, [0]), (0, [])])
def test_a_gap_closes_from_the_opening_range(by, moves):
    play = playing(fight=Fight("far"))
    battlefield.advance(play, KIT, [FOE], by, {"far": 10}, rule="")
    assert [event.distance for event in play.events] == moves
    assert battlefield.gap(State(), KIT, FOE, {"far": 10}) == 0


@pytest.mark.parametrize(("round_", "who", "caught"), [(1, KIT, True), (2, KIT, False), (1, FOE, False)])
def test_surprise_lasts_one_round(round_, who, caught):
    assert battlefield.caught_out(State(fight=Fight("close", ("kit",), round=round_)), who) is caught


@pytest.mark.parametrize(
    ("scenario", "stores", "who", "has"),
    [
        ("", {}, KIT, True),
        ("town", {}, KIT, False),
        ("town", {}, FOE, True),
        ("", {"ammo": 0}, KIT, False),
        ("town", {"ammo": 1}, KIT, True),
    ],
)
def test_who_has_ammunition(scenario, stores, who, has):
    assert battlefield.has_ammo(State(Setup(scenario=scenario), stores=stores), who) is has


@pytest.mark.parametrize(
    ("target", "slot", "refusal"),
    [(KIT, "melee", "Name somebody"), (FOE, "helmet", "not a weapon"), (FOE, "gun", "no ammunition")],
)
def test_an_attack_that_no_rulebook_allows(target, slot, refusal):
    with pytest.raises(Refusal, match=refusal):
        battlefield.check_attack(State(stores={"ammo": 0}), KIT, target, Item("a", "a", slot=slot))


def test_a_campaign_holds_300_characters():
    play = playing(characters={str(n): evolve(KIT, id=str(n)) for n in range(299)})
    assert cast.enlist(play, FOE).id == "z1"
    with pytest.raises(Refusal, match="at most 300"):
        cast.enlist(play, FOE)

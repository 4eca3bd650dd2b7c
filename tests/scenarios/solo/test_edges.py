"""What the day loop owes to tuning, to the lost and to a rulebook's hooks."""

import pytest

from deadlog.events.characters import Ate, LeftPlay
from deadlog.scenarios.solo import facts
from tests.scenarios.solo.testville import RULES
from tests.support import replace_rule


@pytest.mark.parametrize(("added", "size"), [(2, 7), (-2, 3)])
def test_tuning_adds_to_a_horde(town, added, size):
    game = town(f"pressure.hordes = {{ 4 = 5 }}\ntuning.normal.horde = {added}")
    assert facts.next_horde(game.state) == (4, size)


@pytest.mark.parametrize(("fate", "leaves_gear"), [("broken", True), ("gone", False)])
def test_one_who_gives_up_leaves_their_gear_and_one_who_walks_off_takes_it(town, fate, leaves_gear):
    game = town()
    game.run(lambda play: play.emit(LeftPlay(who="mara", fate=fate, cause="it")))
    assert bool(game["mara"].items) != leaves_gear


def test_an_ending_gives_the_rulebook_its_moment_for_legacies(town, monkeypatch):
    days = []
    replace_rule(monkeypatch, RULES, "sheets", campaign_ending=lambda play: days.append(play.state.day))
    town().apply("end lived")
    assert days == [1]


@pytest.mark.parametrize(("choice", "meals"), [("full", 3), ("short", 2)])
def test_nobody_eats_more_than_three_meals(town, monkeypatch, choice, meals):
    replace_rule(monkeypatch, RULES, "days", meals_needed=lambda who: 4)
    game = town("stores.food.start = 20")
    game.pass_day()
    game.choose(choice)
    assert [ate.meals for ate in game.all(Ate)] == [meals] * 3


def test_healing_gives_what_the_effect_says(town):
    game = town()
    game.wound("mara", 0.5)
    before = game["mara"].pools["life"].now
    game.apply("heal who 1", who="mara")
    assert game["mara"].pools["life"].now == before + 1


def test_short_rations_are_shared_evenly(town, monkeypatch):
    replace_rule(monkeypatch, RULES, "days", meals_needed=lambda who: 2)
    game = town("stores.food.start = 7")
    game.pass_day()
    game.choose("short")
    assert [ate.meals for ate in game.all(Ate)] == [2, 2, 2]


@pytest.mark.parametrize(("effect", "name"), [("wall +1", "wall"), ("heat +1", "heat")])
def test_what_is_full_takes_no_more(town, effect, name):
    game = town("start.sanctuary.wall = 40\nstores.heat = { start = 40, most = 40 }")
    game.apply(effect)
    assert {**game.state.stores, **game.state.sanctuary}[name] == 40


@pytest.mark.parametrize(("word", "told"), [("stranger", True), ("ada", False)])
def test_only_a_stranger_is_introduced_by_their_own_words(town, word, told):
    game = town()
    game.apply(f"recruit {word}")
    assert ("Ada waves." in game.told) == told

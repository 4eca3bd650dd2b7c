import pytest

from deadlog.events.characters import Joined
from deadlog.events.fights import FightBegan
from deadlog.scenarios.solo import keys
from deadlog.scenarios.solo.siege.one_wall import Siege
from tests.scenarios.solo.day.test_days import resting


def test_the_player_is_asked_again_when_the_wall_is_no_more_than_the_dead(town):
    game = resting(town, "pressure.hordes = { 1 = 4 }")
    game.blows_land = False
    game.pass_day()
    assert (Siege.of(game.state), game.options) == (Siege(4, 10, False, 0), ["hold", "guns", "slip-away"])
    game.choose("guns")
    assert (Siege.of(game.state), game.prompt.default) == (Siege(4, 4, True, 1), "guns")
    game.choose("hold")
    assert (game.one(FightBegan).range, game.state.count(keys.WAKINGS)) == ("close", 1)


@pytest.mark.parametrize(("order", "shooters"), [("guns", {"dev"}), ("hold", set())])
def test_only_those_with_guns_shoot_and_only_when_told_to(town, order, shooters):
    game, shots = resting(town, "pressure.hordes = { 1 = 4 }"), set()
    game.on_blow = lambda who, shoot: shoot and shots.add(who.id)
    game.pass_day()
    game.choose(order)
    assert shots == shooters


@pytest.mark.parametrize(("size", "horrified"), [(8, 0), (9, 3)])
def test_three_to_one_is_a_horror_and_outlasting_any_horde_a_feat(town, monkeypatch, size, horrified):
    game = resting(town, f"pressure.hordes = {{ 1 = {size} }}\nstart.sanctuary.wall = 30")
    calls = game.spy(monkeypatch, "horrify", "reward")
    game.pass_day()
    game.choose("hold")
    assert [call[2] for call in calls] == ["horde"] * horrified + ["outlasting"] * 3
    assert game.state.foes == []


@pytest.mark.parametrize(("blows_land", "wall", "fight"), [(True, 9, False), (False, 0, True)])
def test_a_handful_at_the_wall_is_fought_without_a_question(town, blows_land, wall, fight):
    game = resting(town, "pressure.threat = 6")
    game.dice[12], game.blows_land = 5, blows_land
    game.pass_day()
    assert (len(game.all(Joined)), game.state.sanctuary["wall"], bool(game.state.fight)) == (5, wall, fight)


def test_the_dead_that_a_noise_drew_wander_off_and_a_turned_horde_is_turned_once(town):
    game = resting(town, 'pressure.hordes = { 2 = 5, 4 = 5 }\nstart.effects = ["drawn +3", "horde -2"]')
    game.pass_day()
    assert game.state.drawn == 0
    game.pass_day()
    assert (len(game.state.foes), game.state.count(keys.HORDE)) == (3, 0)


@pytest.mark.parametrize(
    ("food", "options"),
    [(18, None), (17, ["full", "short"]), (9, ["full", "short"]), (8, ["share", "weakest"]), (0, None)],
)
def test_supper_is_a_question_only_on_the_last_two_days_of_food(town, food, options):
    game = resting(town, f"stores.food.start = {food}")
    game.pass_day()
    assert (game.options if game.prompt.id == "supper" else None) == options

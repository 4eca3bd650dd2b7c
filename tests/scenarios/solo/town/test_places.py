import pytest

from deadlog.events.characters import DamageTaken, Joined
from deadlog.scenarios.solo import keys
from deadlog.scenarios.solo.town import hauls, places


@pytest.mark.parametrize(("face", "stock"), [(1, 8), (2, 12), (3, 16)])
def test_a_pattern_makes_places_with_streets_and_stocks_of_their_own(town, face, stock):
    game = town('places.flat = { name = "a flat on {street}", mission = "food", repeat = true }')
    game.dice[3] = face
    game.run(lambda play: [places.learn(play, "flat") for _ in range(2)])
    one, other = list(game.state.places.values())[-2:]
    assert (one.stock, one.id != other.id, one.name != other.name) == (stock, True, True)


def test_a_key_place_is_heard_of_as_soon_as_its_conditions_hold(town):
    game = town('places.mast = { name = "the mast", mission = "secure", key = true, when = "day >= 2" }')
    assert "mast" not in game.state.places
    game.pass_day()
    assert "mast" in game.state.places


def test_the_dead_of_a_place_add_up_and_few_come_back_once_it_is_cleared(town):
    game = town('places.shop = { zombies = 2, features = "dormant" }', difficulty="hard")
    assert places.dead_added(game.state, game.state.places["shop"]) == 1 + 2 + 3 + 1
    game.run(lambda play: play.once(keys.CLEARED.of("shop")))
    assert places.dead_added(game.state, game.state.places["shop"]) == -2


@pytest.mark.parametrize(("dead", "default"), [(1, "fight"), (2, "sneak")])
def test_enter_creeps_past_a_crowd_at_good_odds(town, dead, default):
    game = town()
    game.dice[4] = dead
    game.do("go yard dev")
    assert (game.prompt.default, game.options) == (default, ["sneak", "fight", "shoot", "leave"])
    assert game.offered["sneak"].chance == pytest.approx(
        game.rules.checks.chance(game.state, game["dev"], "sneak", dead - 2)
    )


def test_a_failed_creep_is_a_fight_and_a_seen_scout_meets_a_d3(town):
    game = town()
    game.do("pace blow")
    game.failing.add("sneak")
    game.dice[3] = 2
    game.do("scout yard")
    assert len(game.all(Joined)) == 2
    game.win_fight()
    game.do("go yard")
    game.choose("sneak")
    assert len(game.all(Joined)) == 2  # the first half of four


def test_rotten_floors_bear_one_search(town):
    game = town('places.yard.features = "unstable"')
    game.failing.add("climb")
    game.do("go yard")
    game.choose("sneak")
    assert ("search", -2) in game.attempts
    assert game.all(DamageTaken) == []
    game.choose("again")
    assert (("climb", -2) in game.attempts, game.one(DamageTaken).cause_id) == (True, "accident")


def test_the_dead_that_are_on_their_way_come_at_the_next_search(town):
    game = town()
    game.do("pace blow")
    game.do("go yard")
    game.choose("sneak")
    game.apply("drawn +2")
    assert game.offered["again"].chance == 1
    game.choose("again")
    assert (len(game.all(Joined)), game.state.drawn, game.state.count(keys.CREPT)) == (2, 0, 4)


@pytest.mark.parametrize(("points", "improvements"), [(11, 0), (12, 1)])
def test_a_big_haul_is_a_reason_for_hope(town, points, improvements):
    game = town()
    for who in game.state.survivors:
        game.do(f"job {who.id} rest")
    game.points = points
    game.do("go yard")
    game.choose("sneak")
    game.choose("home:padding+material")
    assert (game.state.count(keys.IMPROVEMENTS), game.state.count(keys.PROGRESS)) == (improvements, 1)
    assert (
        game.state.stores["materials"],
        sum(bool(who.readied("armour")) for who in game.state.survivors),
    ) == (4 + points - 8, 2)


def test_no_bundle_holds_gear_that_nobody_wants_or_less_than_another(town):
    state = town('start.effects = ["gear riot-gear", "gear riot-gear", "gear riot-gear"]').state
    assert hauls.bundles(state, state.places["yard"], 4) == [{"material": 4}, {"medkit": 1, "material": 1}]
    assert hauls.bundles(state, state.places["yard"], 0) == []

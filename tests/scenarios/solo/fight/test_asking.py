"""When a fight stops for orders, and what it then proposes."""

import pytest

from deadlog.engine.rulesets.zombocalypse.field import ground
from deadlog.scenarios.bots import tactician
from deadlog.scenarios.solo import keys
from deadlog.scenarios.solo.fight import danger, forecast, rounds
from tests.scenarios.solo.fight.test_orders import THREE, grab

pytestmark = pytest.mark.rule("solo.orders")


@pytest.mark.parametrize(
    ("foes", "risk", "safe"),
    [
        (["weak"] * 2, 1, True),
        (["weak"] * 3, forecast.SLIGHT, False),
        (["weak"] * 4, 0.033, True),
        (["weak"] * 5, 0, False),
        (["constable"], 1, True),
        (["constable", "weak"], 1, False),
        *(([kind], 0, False) for kind in ("screamer", "spitter", "bloater", "raider")),
    ],
)
def test_which_fights_are_safe(arena, foes, risk, safe):
    game = arena().fight(*foes, "bloater")
    game.risk = risk
    assert danger.is_safe(game.state, game.state.foes[:-1]) == safe


@pytest.mark.parametrize(("left", "asked"), [(2, False), (3, True)])
def test_stragglers_are_finished_off_unasked(arena, left, asked):
    game = arena().fight(*THREE)
    game.do("tell dev guard")
    game.risk = 0
    assert bool(rounds.due(game.state, game.state.survivors, game.state.foes[:left])) == asked


@pytest.mark.parametrize(("kind", "proposed"), [("weak", "wait"), ("screamer", "attack")])
def test_on_open_ground_they_let_them_come_unless_time_is_against_them(arena, kind, proposed):
    game = arena().fight(*THREE, kind, opening="far")
    assert (game.order("mara")[0], "all-wait" in game.options) == (proposed, proposed == "attack")


def test_a_second_round_of_waiting_adds_no_aim(arena):
    game = arena().fight(*["weak"] * 3, opening="far")
    for _ in range(2):
        game.choose("go")
    assert game["mara"].conditions["aiming"].level == 2


@pytest.mark.parametrize(("targets", "kept"), [(["f4"], "f4"), (["f3"], "f1"), (["f4", "f2"], "f1")])
def test_a_special_target_is_kept_until_a_friend_is_held(arena, targets, kept):
    game = arena().fight(*THREE, "drover")
    for target in targets:
        game.do(f"attack mara {target}")
    game.run(lambda play: play.set(keys.ORDERED.of("mara"), 0))
    assert game.order("mara") == ("attack", kept)
    grab(game, "f2", "june")
    assert game.order("mara") == ("attack", "f2")


def test_two_failed_shoves_are_told_once(arena):
    game = arena().fight(*THREE)
    grab(game, "f1", "june")
    game.run(next(move for move in game.moves("june") if move.key == "shove").act)
    assert len([line for line in game.told if "June" in line]) == 1


@pytest.mark.parametrize(("typed", "key"), [("lets them come", "wait"), ("bars the way", "bar")])
def test_an_order_can_be_typed_as_it_is_shown(arena, typed, key):
    game = arena().fight(*THREE, *THREE, opening="near")
    game.do(f"tell mara {typed}")
    assert game.order("mara")[0] == key


@pytest.mark.parametrize(("metres", "chosen"), [(0, True), (30, False)])
def test_the_tactician_goes_for_a_drover_only_where_it_may_drop_it(arena, metres, chosen):
    game = arena().fight(*THREE, "drover")
    game.run(lambda play: ground.move(play, game.foe("f4"), play["mara"], -metres))
    assert (tactician.better(game.state, game["mara"]) == f"target:{game.foe('f4').id}") == chosen


@pytest.mark.parametrize(
    ("foes", "holding", "blood", "asked"),
    [(2, 1, 12, False), (3, 1, 12, True), (2, 2, 12, True), (2, 1, 11, True)],
)
def test_one_grip_on_somebody_fit_does_not_stop_a_safe_fight(arena, foes, holding, blood, asked):
    game = arena().fight(*THREE)
    for name in ("f1", "f2")[:holding]:
        grab(game, name, "june")
    game.drain("june", "blood", blood)
    game.risk = 0
    assert bool(rounds.due(game.state, game.state.survivors, game.state.foes[:foes])) == asked

from math import log

import pytest

from deadlog.engine.rulesets import RULESET_IDS
from deadlog.engine.rulesets.zombocalypse.field import ground
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.fight import forecast
from tests.scenarios.solo.fight.test_orders import DEAD, THREE


@pytest.mark.parametrize(
    ("risk", "said"),
    [
        (0.033, "small risk of anybody infected or down"),
        (0.034, "somebody infected or down 1 time in 20"),
        (0.12, "somebody infected or down 1 time in 10"),
        (0.14, "somebody infected or down 1 time in 6"),
        (0.6, "somebody infected or down 1 time in 2"),
        (0.61, "somebody infected or down, most times"),
    ],
)
def test_the_risk_is_told_no_finer_than_it_is_known(arena, monkeypatch, risk, said):
    shares = iter([risk, 0.5])
    monkeypatch.setattr(forecast, "share", lambda *_: next(shares))
    assert arena().fight(*THREE).prompt.forecast() == f"Fought plainly: {said}; about 31 Blood lost."


def test_the_formula():
    assert forecast.share({"base": -2, "crowd": 4}, {"base": 1, "crowd": 0.5 + log(3) / 4}) == pytest.approx(
        3 / 4
    )


def test_the_signs_of_a_fight(arena):
    game = arena().fight(*THREE, "bloater", "weak", "weak", guns=True)
    game.run(lambda play: (play.set(keys.WAITING, 3), ground.grab(play, game.foe("f1"), play["june"])))
    game.run(lambda play: [ground.move(play, game.foe("f6"), who, -1) for who in play.state.survivors])
    game.drain("june", "blood", 11)
    game.drain("dev", "breath", 4)
    signs = forecast.signs(game.state)
    blows = [
        game.rules.equipment.benefit(game.state, who, who.readied("melee")) for who in game.state.survivors
    ]
    assert signs == pytest.approx(
        {
            "base": 1, "crowd": log(2), "behind": log(2), "upon": log(1 + 5 / 3), "special": 1, "living": 0,
            "team": log(3), "relief": 0, "hurt": 1 / 6, "worst": 1 / 2, "held": 1 / 3, "tired": 0.2,
            "caught": 0, "armour": 0, "guns": 1, "arms": log(1 + sum(blows) / 3), "by_the_book": 1,
        }
    )  # fmt: skip


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_under_each_rulebook_twelve_are_a_far_greater_danger_than_three(arena, rules):
    few, many = (arena(rules).fight(*[DEAD[rules]] * dead) for dead in (3, 12))
    risks = [
        forecast.share(forecast.weights(rules)["risk"], forecast.signs(one.state)) for one in (few, many)
    ]
    assert risks[1] > max(0.2, 2 * risks[0])


def test_the_forecast_at_the_door_writes_nothing(arena):
    game = arena().at_the_door(20, creeping=0)
    before = game.state
    assert game.prompt.forecast().startswith("Hand to hand: somebody infected or down, most times;")
    assert game.state is before


def test_with_nobody_able_to_fight_the_worst_is_forecast(arena, monkeypatch):
    state = arena().fight(*THREE).state
    monkeypatch.setattr(facts, "able", lambda state: [])
    assert forecast.forecast(state).endswith("most times; about 62 Blood lost.")

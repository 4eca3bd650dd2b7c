"""Each of the special dead changes what is best to do, where an ordinary one in its place would not."""

import pytest

from deadlog.engine.homebrew import behaviours
from deadlog.scenarios.bots import tactician
from deadlog.scenarios.solo.fight import forecast

CROWD = ["weak"] * 5


def after_a_round(arena, sixth, order, opening="far"):
    """The foes that are left and the health lost, when Dev's every attack kills and the others wait."""
    game = arena().fight(*CROWD, sixth, opening=opening)
    game.monkeypatch.setattr(behaviours, "DODGING_SPIT", 20)
    before = forecast.health_of(game.state)
    game.do("tell mara june wait")
    game.do(f"tell dev {order}")
    game.face, game.dice = 99, {4: 3, 6: 5, 8: 7}
    game.choose("go")
    while game.state.question:
        game.choose("no")
    return len(game.state.foes), forecast.health_of(game.state) < before


@pytest.mark.parametrize(
    ("sixth", "first", "last"),
    [
        ("weak", (4, False), (4, False)),
        ("screamer", (4, False), (5, False)),
        ("spitter", (4, False), (4, True)),
        ("drover", (3, False), (4, False)),
        ("constable", (5, False), (4, False)),
    ],
)
def test_it_matters_whether_it_is_shot_first(arena, sixth, first, last):
    assert [after_a_round(arena, sixth, f"shoot {foe}") for foe in ("f6", "f1")] == [first, last]


@pytest.mark.parametrize(("sixth", "hurt"), [("weak", [False, False]), ("bloater", [False, True])])
def test_a_bloater_is_better_shot_than_struck(arena, sixth, hurt):
    assert [after_a_round(arena, sixth, f"{way} f6", "near")[1] for way in ("shoot", "attack")] == hurt


@pytest.mark.rule("solo.orders")
def test_nobody_falls_back_until_the_crawler_is_dead(arena):
    game = arena().fight(*CROWD, "crawler")
    assert "fall-back" not in game.menu("mara")
    game.kill("f6")
    assert "fall-back" in game.menu("mara")


@pytest.mark.parametrize(
    ("kind", "first"),
    [
        ("weak", None),
        ("spitter", True),
        ("drover", True),
        ("crawler", True),
        ("constable", False),
        ("bloater", False),
    ],
)
def test_the_tactician_goes_for_it_first_or_leaves_it_for_last(arena, kind, first):
    game = arena().fight(*([kind, "strong", "strong"] if first is False else ["weak", "weak", kind]))
    target = f"target:{game.foe('f3' if first else 'f2').id}"
    assert (tactician.better(game.state, game["mara"]) == target) == (first is not None)

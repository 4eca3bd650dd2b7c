import pytest

from deadlog.scenarios.solo.siege.forecast import Arms, forecast
from deadlog.scenarios.solo.siege.wave import RESERVE, Field, Wave


def run(field, *, shooting=False, lands=True):
    wave = Wave.on(field, {0: shooting}, 9)
    wave.run(lambda *_: lands)
    return wave


@pytest.mark.rule("solo.posts")
@pytest.mark.parametrize(("posted", "left"), [(1, [9, 7]), (RESERVE, [9, 7]), (0, [9, 3]), (2, [9, 3])])
def test_crossing_to_a_post_costs_rounds_that_the_reserve_does_not_lose(posted, left):
    assert run(Field((9, 9, 9), (0, 3, 0), (posted,))).strength[:2] == left


@pytest.mark.rule("solo.special-dead")
@pytest.mark.parametrize(
    ("behaviours", "by_hand", "by_gun"),
    [((), 16, 16), (("screams",), 10, 16), (("armoured",), 15, 14), (("bursts",), 13, 16),
     (("lurks",), 13, 16), (("spits",), 12, 16), (("leads",), 13, 18)],
)  # fmt: skip
def test_each_special_one_costs_the_wall_and_a_shot_reaches_it_first(behaviours, by_hand, by_gun):
    field = Field((20,), (3,), (0,), special=behaviours)
    assert [run(field, shooting=shooting).strength[0] for shooting in (False, True)] == [by_hand, by_gun]


def test_the_forecast_is_the_share_of_waves_that_get_in():
    field = Field((1, 5), (1, 0), (0,))
    sure, even, hopeless = (forecast(field, Arms((rate,), (None,), 0)) for rate in (1, 0.5, 0))
    assert (sure.breach, hopeless.at) == (0, (1, 0))
    assert even.breach == pytest.approx(0.5, abs=0.12)

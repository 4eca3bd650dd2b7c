"""Unless a test says otherwise, every blow tells."""

import pytest
from attrs import evolve

from deadlog.scenarios.solo.siege.arms import Arms
from deadlog.scenarios.solo.siege.assault import proposal
from deadlog.scenarios.solo.siege.forecast import Forecast, drawn_in, forecast, shored, thinned
from deadlog.scenarios.solo.siege.wave import RESERVE, Field, Wave


def field(strength, dead, posted, trait="", **more):
    """The trait is the first post's."""
    return Field(strength, dead, posted, (trait, *[""] * (len(dead) - 1)), **more)


def run(field, *, shooters=(), ammo=9, lands=True):
    wave = Wave(field, [who in shooters for who in range(len(field.posted))], ammo, lambda *_: lands)
    wave.run()
    return wave


@pytest.mark.rule("solo.posts")
@pytest.mark.parametrize(("posted", "lost"), [(1, 1 + 1), (RESERVE, 2 + 1 + 1), (0, 2 + 2 + 1 + 1)])
def test_help_is_a_round_late_from_the_reserve_and_two_from_another_post(posted, lost):
    assert run(field((9, 9), (0, 3), (posted,))).strength == [9, 9 - lost]


@pytest.mark.rule("solo.posts")
@pytest.mark.parametrize(
    ("trait", "lost"),
    [("", 3 + 2 + 1), ("narrow", 2 + 2 + 1), ("overlooked", 2 + 1), ("brittle", 4 + 3 + 2),
     ("cramped", 3 + 3 + 2 + 2 + 1 + 1)],
)  # fmt: skip
def test_two_against_seven_at_each_sort_of_post(trait, lost):
    assert run(field((20,), (7,), (0, 0), trait)).strength == [20 - lost]


@pytest.mark.rule("solo.fall-back")
@pytest.mark.parametrize(("trait", "lost"), [("", 0), ("tight", 1)])
def test_only_three_can_strike_at_a_tight_post(trait, lost):
    assert run(field((5,), (4,), (0,) * 4, trait)).strength == [5 - lost]


@pytest.mark.parametrize(("strength", "broken"), [(2, [0]), (3, [])])
def test_a_post_falls_at_nothing(strength, broken):
    assert run(field((strength,), (3,), (0,))).broken == broken


@pytest.mark.parametrize(
    ("strength", "trait", "goes"), [((8, 9), "", 0), ((9, 8), "", 1), ((8, 9), "cramped", 1)]
)
def test_the_reserve_goes_to_the_post_nearest_to_falling_that_has_room(strength, trait, goes):
    struck = []
    wave = Wave(
        field(strength, (4, 4), (0, 1, RESERVE), trait), [False] * 3, 0, lambda *blow: struck.append(blow)
    )
    wave.run()
    assert next(post for who, post, *_ in struck if who == 2) == goes


@pytest.mark.rule("solo.posts")
@pytest.mark.parametrize(("posted", "first"), [(0, 0), (1, 1), (2, 0), (RESERVE, 0)])
def test_a_gun_has_a_free_shot_at_its_own_post_or_else_at_the_main_body(posted, first):
    shots = []
    Wave(field((1, 1, 1), (2, 2, 0), (posted,)), [True], 9, lambda *blow: shots.append(blow[1])).run()
    assert shots == [first] * (2 if posted in (0, 1) else 1)


def test_guns_stop_when_the_ammunition_does():
    shots = []
    Wave(field((9,), (3,), (0,)), [True], 2, lambda *blow: shots.append(blow[3]) or True).run()
    assert shots == [True, True, False]


@pytest.mark.parametrize(
    ("dead", "strays", "trait", "posted"),
    [((4, 0), 2, "", [0, RESERVE, 0]), ((4, 1), 0, "", [0, 0, 1]), ((4, 1), 0, "cramped", [0, 1, 1])],
)
def test_people_are_proposed_in_proportion_to_the_dead(dead, strays, trait, posted):
    assert proposal(field((9, 9), dead, (0, 0, 0), trait, strays=strays)) == posted


@pytest.mark.parametrize(
    ("strength", "trait", "covered"), [(1, "", 1), (2, "", 0), (2, "brittle", 1), (3, "brittle", 0)]
)
def test_somebody_is_proposed_for_a_post_that_strays_would_break_at_once(strength, trait, covered):
    assert proposal(field((strength, 9), (0, 4), (0,) * 5, trait, strays=2, press=1)).count(0) == covered


@pytest.mark.rule("solo.special-dead")
@pytest.mark.parametrize(
    ("behaviour", "by_hand", "by_gun"),
    [("", 2 + 1 + 1, 1 + 1), ("screams", 2 * 4 + 1 + 1, 1 + 1), ("armoured", 2 + 4, 4),
     ("bursts", 4 + 3, 1 + 1),
     ("lurks", 4, 2 + 2 * 2), ("spits", 2 * 4, 1 + 1), ("leads", 4 + 3, 1)],
)  # fmt: skip
def test_what_each_special_one_and_three_more_take_off_a_post(behaviour, by_hand, by_gun):
    there = field((20,), (3,), (0,), special=(behaviour,))
    assert [20 - run(there, shooters=shooters).strength[0] for shooters in ((), (0,))] == [by_hand, by_gun]


def best_plan(there):
    """Whether the first defender shoots, and which of two posts the second stands at."""

    def cost(plan):
        guns, post = plan[0] == "guns", plan[1]
        arms = Arms((0.5,) * 3, (0.7 if guns else None, None, None), 9 * guns)
        outlook = forecast(evolve(there, posted=(0, post, 1)), arms)
        return outlook.breach + 0.04 * (outlook.shots + outlook.torn)

    return min(((way, post) for way in ("hands", "guns") for post in (0, 1)), key=cost)


@pytest.mark.rule("solo.special-dead")
@pytest.mark.parametrize(
    ("behaviour", "strength", "dead", "usual", "instead"),
    [
        ("screams", (10, 3), (2, 2), ("hands", 1), ("guns", 1)),
        ("bursts", (7, 6), (2, 2), ("hands", 0), ("guns", 0)),
        ("spits", (10, 3), (3, 2), ("hands", 1), ("guns", 1)),
        ("leads", (10, 3), (2, 3), ("hands", 1), ("guns", 1)),
        ("armoured", (4, 6), (4, 3), ("guns", 0), ("hands", 1)),
        ("lurks", (7, 3), (3, 2), ("guns", 1), ("hands", 0)),
    ],
)
def test_each_special_one_changes_the_best_plan(behaviour, strength, dead, usual, instead):
    plans = [best_plan(field(strength, dead, (), special=habits)) for habits in ((), (behaviour,))]
    assert plans == [usual, instead]


def test_the_forecast_is_the_share_of_waves_that_get_in_and_is_never_certain():
    there = field((1, 5), (1, 0), (0,))
    sure, even, hopeless = (forecast(there, Arms((rate,), (None,), 0)) for rate in (1, 0.5, 0))
    assert sure == Forecast(0.5 / 49, (0, 0), 0, 0)
    assert (even.breach, even.at) == (0.5, (0.5, 0))
    assert hopeless == Forecast(48.5 / 49, (1, 0), 1, 0)
    assert forecast(field((9,), (3,), (0,)), Arms((0,), (1,), 5)) == Forecast(0.5 / 49, (0,), 1, 3)


def test_the_forecast_tries_each_flank_and_each_face_of_a_trap():
    arms = Arms((0,), (None,), 0)
    assert forecast(field((9, 1, 1, 1), (0,) * 4, (0,), strays=1), arms).at == (0, 1 / 3, 1 / 3, 1 / 3)
    assert forecast(field((1, 1), (0, 2), (0,)), arms, 1, 4).at == (0, 1 / 4)


def test_a_field_after_a_trap_boards_or_falling_back():
    there = field((4, 5), (2, 1), (0, 1), special=("leads",), strays=3)
    assert [(thinned(there, 0, n).dead, thinned(there, 0, n).special) for n in (2, 3)] == [
        ((0, 1), ("leads",)),
        ((0, 1), None),
    ]
    assert thinned(there, 1, 9).special == ("leads",)
    assert [shored(there, 1, by).strength for by in (3, -6)] == [(4, 8), (4, 0)]
    assert drawn_in(there, 7, "narrow") == Field((7,), (6,), (0, 0), ("narrow",), special=("leads",))

import random
from collections import Counter

import pytest

from deadlog.engine.history.audit.fairness import chi_square_tail, examine, holm, sign_test


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [
        (3.841, 1, 0.05),
        (5.991, 2, 0.05),
        (11.070, 5, 0.05),
        (21.666, 9, 0.01),
        (43.820, 19, 0.001),
        (0, 5, 1),
    ],
)
def test_chi_square_matches_the_printed_tables(statistic, freedom, tail):
    assert chi_square_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_the_sign_test_is_exact():
    assert sign_test(2, 18) == pytest.approx(2 * (1 + 20 + 190) / 2**20)
    assert sign_test(10, 10) == 1


def test_holm_steps_down_and_never_reorders():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])


def test_a_small_sample_is_never_judged():
    assert examine({"Mara": {6: Counter({6: 19})}}) == []


def test_high_dice_of_mixed_sizes_are_unusual():
    (test,) = examine({"Mara": {6: Counter({5: 5, 6: 5}), 20: Counter({17: 9, 2: 1})}})
    assert (test.sides, test.counts, test.unusual) == (0, (1, 19), True)


def test_a_die_that_shuns_its_middle_is_unusual_though_it_averages_well():
    sides = {test.sides: test.unusual for test in examine({"Mara": {6: Counter({1: 20, 6: 20})}})}
    assert sides == {0: False, 6: True}


def test_more_people_make_the_same_dice_less_surprising():
    lucky, even = {6: Counter({6: 17, 1: 3})}, {4: Counter({1: 5, 2: 5, 3: 5, 4: 5})}
    alone = examine({"Mara": lucky})[0]
    among_others = examine({"Mara": lucky, **dict.fromkeys("ABCD", even)})[0]
    assert alone.unusual
    assert not among_others.unusual


def test_fair_tables_are_seldom_flagged():
    chance = random.Random(1)

    def dice():
        return {sides: Counter(chance.choices(range(1, sides + 1), k=40)) for sides in (6, 100)}

    flagged = sum(any(test.unusual for test in examine({who: dice() for who in "ABC"})) for _ in range(300))
    assert flagged <= 7


@pytest.mark.parametrize(
    ("sides", "each", "tests"),
    [
        (6, 3, []),
        (6, 4, [(0, (12, 12)), (6, (8, 8, 8))]),
        (6, 5, [(0, (15, 15)), (6, (5,) * 6)]),
        (4, 5, [(0, (10, 10)), (4, (5,) * 4)]),
        (3, 7, [(3, (7, 7, 7))]),
        (2, 10, [(0, (10, 10))]),
        (20, 1, [(0, (10, 10)), (20, (5,) * 4)]),
    ],
)
def test_faces_are_grouped_until_five_are_expected_in_each(sides, each, tests):
    found = examine({"Kit": {sides: Counter(dict.fromkeys(range(1, sides + 1), each))}})
    assert [(test.sides, test.counts, test.p) for test in found] == [
        (*test, pytest.approx(1)) for test in tests
    ]

"""Where the audit's sums and its tests of fairness begin to object."""

from collections import Counter

import pytest

from deadlog.engine.history.audit.arithmetic import forged_die, unexplained, wrong_sum
from deadlog.engine.history.audit.fairness import examine, holm
from deadlog.events.characters import DamageTaken
from deadlog.events.records import Modifier
from deadlog.events.rolls import Checked


def check(**fields):
    usual = {"sides": (6,), "faces": (4,), "typed": (0,), "total": 4, "target": 4, "outcome": "success"}
    return Checked(counter=0, purpose="aim", **usual | fields)


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        *(({"faces": (face,)}, "") for face in (1, 6)),
        *(({"faces": (face,)}, f'its roll "aim" shows {face} on a d6') for face in (0, 7)),
        *(
            (odd, 'the dice and the faces of its roll "aim" do not pair up')
            for odd in ({"typed": (1,)}, {"typed": (-1,)}, {"typed": (0, 0)}, {"sides": (6, 6)})
        ),
    ],
)
def test_a_typed_face_must_be_on_its_die(fields, fault):
    assert forged_die(check(**fields), "seed") == fault


@pytest.mark.parametrize(("under", "target", "met"), [(0, 4, 1), (0, 5, 0), (1, 4, 1), (1, 3, 0)])
def test_a_total_that_equals_its_target_meets_it(under, target, met):
    faults = [unexplained(check(under=under, target=target, outcome=one)) for one in ("success", "failure")]
    assert [bool(fault) for fault in faults] == [not met, met]


def test_the_parts_of_a_roll_under_make_its_target_and_not_its_total():
    parts = (Modifier("skill", 5),)
    assert wrong_sum(check(under=True, target=5, modifiers=parts)) == ""
    assert "parts add up to 5" in wrong_sum(check(under=True, modifiers=parts))
    assert "did not roll" in wrong_sum(check(dropped=(1,)))


@pytest.mark.parametrize(
    ("before", "after", "parts", "sound"),
    [(9, 6, 3, True), (9, 5, 3, False), (9, 8, 0, True), (9, 7, 0, False), (3, 1, 5, True), (3, 2, 5, False),
     (2, 3, 5, True), (3, 3, 5, True)],
)  # fmt: skip
def test_a_change_may_fall_short_of_its_parts_only_at_a_floor_or_a_ceiling(before, after, parts, sound):
    event = DamageTaken(who="ann", pool="blood", before=before, after=after, parts=(Modifier("axe", parts),))
    assert (unexplained(event) == "") == sound


@pytest.mark.parametrize(
    ("sides", "times", "tests"),
    [(2, 10, [(10, 10)]), (3, 7, [(7, 7, 7)]), (4, 5, [(10, 10), (5,) * 4]), (6, 4, [(12, 12), (8,) * 3]),
     (7, 4, [(12, 12)]), (21, 5, [(50, 50), (15,) * 7]), (20, 5, [(50, 50), (5,) * 20]), (3, 6, [])],
)  # fmt: skip
def test_faces_fall_into_three_to_twenty_equal_groups_of_five_or_more(sides, times, tests):
    found = examine({"Ann": {sides: Counter(dict.fromkeys(range(1, sides + 1), times))}})
    assert [(test.counts, test.p) for test in found] == [(counts, 1) for counts in tests]


def test_a_corrected_chance_is_never_more_than_certain():
    assert holm([0.9, 0.6]) == [1, 1]

import pytest

from deadlog.events.errors import Refusal
from deadlog.scenarios.random_tables.model import Row, Table, find_table, span
from deadlog.scenarios.random_tables.ranges import dice_in_heading, spans_in
from deadlog.scenarios.random_tables.rolling import roll_table


@pytest.mark.parametrize(
    ("cell", "spans"),
    [
        ("<3", [(None, 2)]),
        ("<=3", [(None, 3)]),
        (">3", [(4, None)]),
        ("≥3", [(3, None)]),
        ("9-0", [(9, 10)]),
        ("0-0", [(0, 0)]),
        ("1-0", [(1, 10)]),
        ("000", [(1000, 1000)]),
        ("-3--1", [(-3, -1)]),
        ("1--3", [(1, 3)]),
        ("1, 2, 4", [(1, 2), (4, 4)]),
        ("1, <3", [(1, 1), (None, 2)]),
        ("1, " * 67 + "1", None),
    ],
)
def test_a_range(cell, spans):
    assert spans_in(cell) == spans


@pytest.mark.parametrize(
    ("heading", "parts"),
    [("W6", ("d6", "")), ("Loot (roll 2d6)", ("2d6", "Loot")), ("Room d0", ("", "Room d0"))],
)
def test_dice_in_a_heading(heading, parts):
    assert dice_in_heading(heading) == parts


def test_a_span_in_words():
    assert [span(2, 2), span(0, 2), span(-1, 2)] == ["2", "0-2", "-1 to 2"]


NOISE = Table("Noise", "d3", (Row(1, 1, "a"), Row(2, 2, "b"), Row(3, 3, "c")))
NAMED = Table("Noise -1", "d3", (Row(1, 3, "own"),))


@pytest.mark.parametrize(
    ("name", "text"), [("noise+1", "c"), ("noise +9", "c"), ("noise − 9", "a"), ("noise -1", "own")]
)
def test_a_modifier_stops_at_either_end(name, text):
    assert roll_table(name, [NOISE, NAMED], lambda sides: 2).text == text


def test_the_start_of_a_name_must_fit_one_table():
    assert find_table("noi", [NOISE]) is NOISE
    with pytest.raises(Refusal, match="could be Noise or Noise -1"):
        find_table("noi", [NOISE, NAMED])


@pytest.mark.parametrize(("place", "text"), [(1, "a"), (2, "b"), (3, "b"), (4, "c")])
def test_rows_among_gaps_are_as_likely_as_they_are_wide(place, text):
    table = Table("T", "d100", (Row(1, 1, "a"), Row(5, 6, "b"), Row(9, 9, "c")))
    assert roll_table("T", [table], {100: 99, 4: place}.get).text == text


@pytest.mark.parametrize(
    ("row", "most", "limit"), [("a", 20_000, "20,000 characters"), ("[[Noise]]", 199, "200 calls")]
)
def test_a_result_at_its_limit(row, most, limit):
    def rolled(times):
        return roll_table("T", [Table("T", "d1", (Row(1, 1, row * times),)), NOISE], lambda sides: 1).text

    assert rolled(most) == "a" * most
    with pytest.raises(Refusal, match=limit):
        rolled(most + 1)

"""A chart's geometry, and the marks that would start something in Markdown."""

import pytest

from deadlog.cli.exports.charts import Point, Track, Tracks
from deadlog.cli.exports.escaping import escape, front_matter


def chart(days, points, ticks=1, **track):
    tracks = Tracks()
    tracks._day, tracks._ticks = days, dict.fromkeys(range(1, days + 1), ticks)
    return tracks.chart(Track("Blood", "health", points=[Point(*point) for point in points], **track))


def test_a_chart_steps_across_the_days_and_dips_below_nothing():
    drawn = chart(2, [(1, 0, 6), (2, 1, -2)], top=6)
    assert (drawn.line, drawn.area) == ("M34.0 10.0H242.5V82.0H312", "M34.0 10.0H242.5V82.0H312V64.0H34.0Z")
    assert (drawn.levels, drawn.ticks) == ([(10, "6"), (64, "0")], [(103.5, 1), (242.5, 2)])
    assert drawn.hovers == [(34, 139, "End of day 1: 6"), (173, 139, "End of day 2: -2")]
    assert drawn.description == "Blood: 6 at first, -2 at the lowest, 6 at the highest, -2 at the last."
    assert (drawn.latest, drawn.end, drawn.lost) == ("-2", (312, 82), False)


def test_a_line_stops_where_the_life_did():
    drawn = chart(2, [(1, 0, 0)], ended=Point(1, 1, 0))
    assert (drawn.end, drawn.lost, len(drawn.hovers), drawn.levels[0]) == ((103.5, 82), True, 1, (10, "1"))


@pytest.mark.parametrize(
    ("days", "every", "hovers"), [(8, 1, 8), (9, 2, 9), (17, 5, 17), (60, 10, 60), (61, 10, 0), (81, 20, 0)]
)
def test_a_long_campaign_has_round_ticks_and_no_hovers(days, every, hovers):
    drawn = chart(days, [(1, 0, 1)])
    assert ([day for _, day in drawn.ticks[:2]], len(drawn.hovers)) == ([1, 1 + every], hovers)


@pytest.mark.parametrize(
    ("values", "line"),
    [([4, 5, 3, 6], "M34.0 46.0V37.0V55.0V28.0H312"), ([4, 0, 5, 8, 6], "M34.0 46.0V10.0V82.0V28.0H312")],
)
def test_more_than_four_changes_in_a_column_keep_their_extremes(values, line):
    drawn = chart(1, [(1, tick, value) for tick, value in enumerate(values)], ticks=10**6, top=8)
    assert drawn.line.replace("H34.0", "") == line


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("12. a", r"12\. a"),
        ("1) a", r"1\) a"),
        ("- a", r"\- a"),
        ("a - 1. b", "a - 1. b"),
        ("&lt;", "&amp;lt;"),
    ],
)
def test_only_a_leading_mark_would_start_a_list(text, escaped):
    assert escape(text) == escaped


def test_front_matter_keeps_numbers_accents_and_empty_lists():
    assert front_matter({"a": [], "b": ["Zoë"], "c": 3}) == ["---", "a: []", "b:", '  - "Zoë"', "c: 3", "---"]

"""Rows, the scrolling story, the box of options and the sharing of a panel's height."""

import pytest

from deadlog.cli.screen import rows
from deadlog.cli.screen.guests import Asked, Guest
from deadlog.cli.screen.options import box
from deadlog.cli.screen.panels.fitting import Panel
from deadlog.cli.screen.stage import Stage
from deadlog.cli.screen.story import Story
from deadlog.cli.terminal.output import plain


def texts(some):
    return [plain(row).rstrip() for row in some]


@pytest.mark.parametrize(
    ("text", "columns", "fitted"),
    [
        ("abcd", 4, "abcd"),
        ("abcde", 4, "abc…"),
        ("ab", 4, "ab  "),
        ("山田太", 4, "山… "),
        ("a\nb\x1b", 4, "a b\ufffd"),
        ("ab", 0, ""),
    ],
)
def test_a_row_is_fitted_by_its_cells(text, columns, fitted):
    assert plain(rows.fit([("bold", text[:1]), ("", text[1:])], columns)) == fitted


def test_rows_with_words_at_their_ends():
    assert plain(rows.spread([("", "abcdef")], [("", "12")], 7)) == "abc… 12"
    assert plain(rows.rule(9, [("", "ab")], [("", "c")])) == "ab ──── c"
    assert [plain(rows.hints([("a", "one"), ("b", "two")], n)) for n in (12, 13)] == [
        " a one ",
        " a one  b two ",
    ]
    assert rows.lit([("dim", "a Ba"), ("", "d")], "bad") == [("dim", "a "), ("found", "Bad")]


@pytest.mark.parametrize(("columns", "shares"), [(80, (51, 26)), (140, (91, 45)), (200, (100, 47))])
def test_more_room_is_shared_out(columns, shares):
    assert rows.shares(columns, panel=True) == shares


def story_of(words):
    return Story((word, None) for word in words.split())


def test_news_that_fits_is_shown_to_its_end_and_longer_news_from_its_top():
    story = story_of("a b c")
    story.tell([("", None), ("d", None)])
    assert (texts(story.rows(9, 3)), story.more) == ([" c", "", "▌d"], False)
    story.tell((word, None) for word in ("e", "ffff gggg", "h"))
    assert (texts(story.rows(9, 3)), story.more) == (["▌e", "▌ffff", "▌gggg"], True)
    story.page(1)
    assert (texts(story.rows(9, 3)), story.more) == (["▌ffff", "▌gggg", "▌h"], False)
    assert texts(story.rows(20, 2)) == ["▌ffff gggg", "▌h"]


def test_what_came_before_is_fetched_only_on_scrolling_past_the_top():
    story = story_of("c d e f")
    story.earlier = lambda: [("a", None), ("b", None)]
    story.to_end()
    story.rows(9, 3)
    for down, top, known in ((-1, " c", 4), (-1, " b", 6), (-9, " a", 6), (2, " c", 6), (9, " d", 6)):
        story.scroll(down)
        assert (texts(story.rows(9, 3))[0], len(story.paragraphs)) == (top, known)


def test_a_search_starts_at_the_latest_mention_and_goes_round():
    story = story_of("x1 a b X2 c d x3 e")
    story.rows(9, 1)
    found = [story.seek("x") and texts(story.rows(9, 1))[0]]
    found += [story.seek_again(by) and texts(story.rows(9, 1))[0] for by in (-1, -1, -1, 1)]
    assert (found, story.seek("z")) == ([" x3", " X2", " x1", " x3", " x1"], False)


def test_picking_moves_the_mark_and_no_row():
    asked = Asked(["Well?"], ["stay at home", "go"], 0)
    assert texts(box(asked, None, 20, 9).rows) == [" Well?", "▸ 1 stay at home", "    [Enter]", "  2 go"]
    assert texts(box(asked, 1, 20, 9).rows) == [" Well?", "  1 stay at home", "", "▸ 2 go"]


def test_scrolling_never_starts_halfway_through_an_option():
    asked = Asked([], ["stay at home today", "go out", "wait", "sleep", "eat"], -1)
    assert texts(box(asked, 2, 20, 5).rows)[:2] == ["  2 go out", "▸ 3 wait"]


def test_scrolling_never_ends_halfway_through_an_option():
    asked = Asked([], ["go out", "wait", "stay at home for all of today and tomorrow"], -1)
    assert texts(box(asked, None, 20, 4).rows) == ["  1 go out", "  2 wait", "   1 to 2 of 3: ↑ ↓"]


def test_many_options_go_side_by_side_and_then_scroll():
    asked = Asked([], list("abcdef"), -1)
    assert box(asked, None, 28, 6).options == [[0], [1], [2], [3], [4], [5]]
    assert box(asked, None, 28, 5).options == [[0, 1], [2, 3], [4, 5]]
    assert texts(box(asked, 3, 27, 4).rows) == ["  3 c", "▸ 4 d", "  5 e", "   3 to 5 of 6: ↑ ↓"]


@pytest.mark.parametrize(
    ("default", "by", "picked"), [(1, 1, 2), (1, -1, 0), (2, 1, 0), (-1, 1, 0), (-1, -1, 2)]
)
def test_the_first_arrow_goes_from_the_marked_option(default, by, picked):
    stage = Stage(Guest("> ", Asked([], "abc", default)))
    stage.pick(by)
    assert stage.picked == picked


def test_a_click_finds_its_option():
    stage = Stage(Guest("> ", Asked(["Well?"], "abc", 0)))
    stage.draw(80, 20)
    assert [stage.option_at(5, y) for y in range(15, 21)] == [None, None, 0, 1, 2, None]


@pytest.mark.parametrize(
    ("height", "shown"),
    [(9, "AAAAA BBB"), (8, "AAAAABBB"), (7, "AAAAA b"), (6, "AAAAAb"), (5, "aaaab"), (4, "aa+b")],
)
def test_each_section_gets_its_fuller_form_in_turn(height, shown):
    panel = Panel(
        [
            [[[("", letter)] for letter in form] for form in forms]
            for forms in (("aaaa", "AAAAA"), (), ("b", "BBB"))
        ]
    )
    assert "".join(text.replace("and 2 more", "+") or " " for text in texts(panel.rows(height))) == shown
    assert panel.least == 8

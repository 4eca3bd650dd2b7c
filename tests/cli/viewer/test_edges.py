"""The viewer's limits, on frames that are made by hand."""

from functools import cache

import pytest
from attrs import evolve

from deadlog.cli.render.story.filters import Sieve
from deadlog.cli.terminal.output import plain
from deadlog.cli.viewer.launch import reel_of
from deadlog.cli.viewer.reel import Reel
from deadlog.cli.viewer.screen import Screen
from deadlog.events.errors import Refusal
from tests.cli.stories import table
from tests.cli.viewer.test_viewer import END, HOME, UP, press


@cache
def notes():
    return table("note one", "note two", "note three")


def reel(*heights, gm=False):
    """Frames 10, 20 and so on, each of so many rows."""
    model = reel_of(notes().log, Sieve(), gm=gm, detail=False).frame
    frames = [
        evolve(
            model,
            seq=10 * (at + 1),
            opens=frozenset(),
            lines=[evolve(model.lines[0], text=f"{'abc'[at]}{row}.") for row in range(height)],
        )
        for at, height in enumerate(heights)
    ]
    return Reel(lambda detail: [] if detail else frames, gm=gm, detail=False)


def body(screen):
    return [plain(row) for row in screen.body()]


@pytest.mark.parametrize(
    ("keys", "index"),
    [("l", 1), ("j", 1), ("llh", 1), ("ll\x7f", 1), ("G", 2), (END + HOME, 0), ("lk", 1), ("lg\r", 1)],
)
def test_each_spelling_of_a_key_moves(keys, index):
    assert press(keys, notes()).reel.index == index


@pytest.mark.parametrize(
    ("keys", "footer"),
    [
        ("=", "p plays at 2x."),
        ("-", "p plays at 0.5x."),
        ("-" * 5, "p plays at 0.25x."),
        ("+" * 9, "p plays at 16x."),
        ("p+", "Playing at 2x."),
        ("v", "Every roll and change is shown."),
        ("vv", "The story alone is shown."),
        ("?", "Any key goes back to the story."),
        ("/two\r", "n finds the next, N the one before."),
        ("/two\r/\rn", "Search with / first."),
        ("/\r", "Left/Right entry"),
        ("hz", "Left/Right entry"),
        ("pg1\r", "Left/Right entry"),
        ("D", "No earlier day."),
        ("X", "No earlier loss."),
        ("gs2\r", "Nothing is told of game session 2."),
    ],
)
def test_the_footer_answers_the_last_key(keys, footer):
    assert plain(press(keys, notes()).footer()).strip().startswith(footer)


@pytest.mark.parametrize(
    ("keys", "index"), [("/note\r", 0), ("/note\rn", 1), ("/note\rN", 2), ("/one\rn", 0)]
)
def test_a_search_starts_here_and_goes_round(keys, index):
    viewer = press(keys, notes())
    assert (viewer.reel.index, viewer.message[:7]) == (index, "n finds")


@pytest.mark.parametrize(("keys", "moved"), [("j", 1), ("jjj" + UP, 2), (" ", 4), ("j\t\t", 0), (UP, 0)])
def test_a_line_is_one_row_and_a_page_keeps_two(keys, moved):
    tall = table("note " + "word " * 200)
    screen = press(keys, tall, size=(40, 8)).screen
    after = screen.lift
    screen.arrive()
    assert screen.lift - after == moved


@pytest.mark.parametrize(("letters", "seconds"), [(45, 1.6), (900, 12)])
def test_reading_time_grows_with_the_text_up_to_a_limit(letters, seconds):
    viewer = press("", table("note " + "a" * (letters - len("Note: "))))
    assert viewer.reading_time() == pytest.approx(seconds)


@pytest.mark.parametrize(("place", "seq"), [("#20", 20), ("e21", 30), (" Entry 30 ", 30), ("DAY 1", 10)])
def test_going_to_an_untold_entry_lands_on_the_next(place, seq):
    frames = reel(1, 1, 1, gm=True)
    frames.step(1)
    frames.go_to(place)
    assert frames.frame.seq == seq


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (lambda frames: frames.go_to("#31"), "ends before entry 31"),
        (lambda frames: frames.go_to("soon"), "or an entry as #41"),
        (lambda frames: frames.search("z" * 31, 1), '^"z{30}" is nowhere'),
        (lambda frames: frames.switch_detail(), "nothing to show"),
    ],
)
def test_a_refused_move_leaves_the_place(move, message):
    frames = reel(1, 1, 1, gm=True)
    frames.step(1)
    with pytest.raises(Refusal, match=message):
        move(frames)
    assert (frames.index, frames.detail) == (1, False)


@pytest.mark.parametrize(
    ("columns", "switched", "rule_at"),
    [(59, False, -1), (60, False, 31), (59, True, 30), (60, True, -1), (200, False, 100), (20, True, 7)],
)
def test_the_panel_needs_60_columns_and_the_story_takes_at_most_100(columns, switched, rule_at):
    screen = Screen(reel(1), lambda: (columns, 10))
    screen.panel_switched = switched
    assert body(screen)[0].find(" │ ") == rule_at


def test_scrolling_stops_at_both_ends_and_only_this_entry_is_marked():
    screen = Screen(reel(3, 2), lambda: (40, 5))
    screen.reel.step(1)
    for down, rows in ((9, [" a2", "▌b0", "▌b1"]), (-1, [" a1", " a2", "▌b0"]), (-9, [" a0", " a1", " a2"])):
        screen.scroll(down)
        assert [row[0] + row[-3:-1] for row in body(screen)] == rows


@pytest.mark.parametrize(("sought", "top"), [("A2.", "a2."), ("a9.", "a7."), ("absent", "a0.")])
def test_a_match_in_a_tall_entry_comes_to_the_top_and_is_lit(sought, top):
    screen = Screen(reel(10), lambda: (40, 5))
    screen.sought = sought
    screen.arrive(at_match=True)
    assert body(screen)[0].endswith(top)
    lit = "".join(text for row in screen.body() for style, text in row if style == "found")
    assert lit == ("" if sought == "absent" else sought.lower())


@pytest.mark.parametrize("columns", [30, 40, 80])
def test_the_header_counts_from_one_and_fills_the_row(columns):
    header = plain(Screen(reel(1, 1), lambda: (columns, 5)).header())
    assert (len(header), header[-8:], header[:6]) == (columns, " 1 of 2 ", " Day 1")

import asyncio

import pytest
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from deadlog.cli.render.story.filters import Sieve
from deadlog.cli.terminal.output import plain, width
from deadlog.cli.viewer import app
from deadlog.cli.viewer.app import Viewer
from deadlog.cli.viewer.launch import reel_of
from deadlog.engine.rulesets import RULESET_IDS
from tests.cli.stories import evening, solo, table

RIGHT, LEFT, UP, HOME, END, PAGE_DOWN = "\x1b[C", "\x1b[D", "\x1b[A", "\x1b[H", "\x1b[F", "\x1b[6~"
LEAVE = "\x03"


class Terminal(DummyOutput):
    def __init__(self, columns, rows):
        self.size = Size(rows, columns)

    def get_size(self):
        return self.size


def press(keys, campaign=None, *, gm=False, size=(80, 24)):
    reel = reel_of((campaign or evening()).log, Sieve(), gm=gm, detail=False)
    with create_pipe_input() as pipe:
        viewer = Viewer(reel, input=pipe, output=Terminal(*size))
        pipe.send_text(keys + LEAVE)
        viewer.app.run()
    return viewer


def rows(viewer):
    return [plain(row) for row in (viewer.screen.header(), *viewer.screen.body(), viewer.footer())]


def shown(viewer):
    return "\n".join(rows(viewer))


def told(viewer):
    return " ".join(line.text for line in viewer.reel.frame.lines)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("", "Mara (builder) joins."),
        (RIGHT + " \r" + LEFT, "June (medic) joins."),
        ("f", "A fight begins"),
        (END + "F", "A fight begins"),
        ("x", "dies (a fall)"),
        ("d ", "Enter Postman"),
        (PAGE_DOWN * 2 + "D ", "Enter Postman"),
        (END, "(rats)"),
        (END + HOME, "Mara (builder) joins."),
        ("g2\r ", "Enter Postman"),
        ("gs2\r", "kept the keys"),
        ("/SCHOOL\r", "the school kitchen"),
        ("/school\rn", "We found the school"),
        ("/school\rnn", "the school kitchen"),
        ("/school\rN", "We found the school"),
        ("/school" + LEAVE, "Mara (builder) joins."),
        ("/quid\x7f\x7f\x7f\x7fdusk\r", "at dusk"),
        ("?x", "Mara (builder) joins."),
    ],
)
def test_keys_move_through_the_story(keys, words):
    assert words in told(press(keys))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (LEFT, "This is the beginning."),
        (END + RIGHT, "This is the end of the story."),
        ("ff", "No later fight."),
        ("g9\r", "Nothing is told of day 9."),
        ("g#3\r", "Give a day as 5, or a game session as s2."),
        ("/cellar\r", '"cellar" is nowhere in the story.'),
        ("n", "Search with / first."),
    ],
)
def test_a_move_that_cannot_be_made_says_why(keys, message):
    assert rows(press(keys))[-1].strip() == message


def test_the_gm_goes_to_an_entry_by_its_number():
    viewer = press("g#4\r", gm=True)
    assert viewer.reel.frame.seq == 4
    assert "GM  #4" in rows(viewer)[0]


def test_the_party_is_shown_as_it_stood_at_that_moment():
    blood = evening().state.characters["mara"].pools["blood"]
    early, late = shown(press("/kitchen\r")), shown(press(END))
    assert f"■■■ {blood.max} " in early
    assert "Meals 40" in early
    assert "O'Brien dead" not in early
    assert "Dev O'Brien dead" in late
    assert "feverish" not in late
    assert "GM ONLY: feverish" in shown(press(END, gm=True))
    assert "O'Brien dead" not in shown(press(END + "\t"))


def test_the_detail_comes_and_goes_without_losing_the_place():
    plain, detailed = press("x"), press("xv")
    assert len(detailed.reel.frames) > len(plain.reel.frames)
    assert "a fall" in told(detailed)
    assert press("xvv").reel.index == plain.reel.index


def test_an_entry_taller_than_the_screen_is_paged_from_its_top():
    campaign = table("note " + " ".join(f"word{number}" for number in range(220)), "note the next")
    first = shown(press("", campaign))
    assert "word0 " in first
    assert "word219" not in first
    assert "More below" in first
    assert "word219" in shown(press(" ", campaign))
    assert "the next" in told(press("  ", campaign))
    assert "word0 " in shown(press(" " + UP * 30, campaign))
    assert "word219" in shown(press("/word219\r", campaign))


@pytest.mark.parametrize("size", [(80, 24), (40, 10), (200, 50)])
def test_a_crowd_with_wide_names_fits_the_screen(size):
    names = [f"{'山田太郎' * 6}{number}" for number in range(25)]
    viewer = press(END, table(*(f"random {name}" for name in names), "stock food 9", rules="d6"), size=size)
    assert len(rows(viewer)) <= size[1]
    assert max(map(width, rows(viewer)[:-1])) <= size[0]
    assert ("Meals 9" in shown(viewer)) == (size[0] >= 80)


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_every_frame_of_a_solo_game_fits_80_by_24(rules):
    viewer = press("", solo(rules))
    for index in range(0, len(viewer.reel.frames), 3):
        viewer.reel.index = index
        assert len(rows(viewer)) == 24
        assert max(map(width, rows(viewer))) <= 80


def test_the_keys_fit_80_by_24():
    listing = rows(press("?", gm=True))
    assert len(listing) <= 24
    assert max(map(width, listing)) <= 80


def test_it_plays_by_itself_to_the_end_at_the_pace_that_was_set(monkeypatch):
    reel = reel_of(table("note one", "note two", "note three").log, Sieve(), gm=False, detail=False)
    pauses, really_sleep = [], asyncio.sleep
    with create_pipe_input() as pipe:

        async def wait(seconds):
            pauses.append(seconds)
            await really_sleep(0)
            if len(pauses) == 2:
                pipe.send_text(LEAVE)

        monkeypatch.setattr(app, "sleep", wait)
        viewer = Viewer(reel, input=pipe, output=Terminal(80, 24))
        pipe.send_text("+p")
        viewer.app.run()
    assert reel.index == 2
    assert pauses == [pytest.approx(0.3), pytest.approx((0.6 + len("Note: two") / 45) / 2)]
    assert "end of the story" in rows(viewer)[-1]


@pytest.mark.parametrize(
    ("keys", "playing"), [("p", True), ("p-", True), ("pp", False), ("p" + RIGHT, False)]
)
def test_any_move_pauses_it(keys, playing):
    assert ("Playing" in rows(press(keys))[-1]) == playing

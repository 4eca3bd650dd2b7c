"""The real program, on a terminal. Each test is one sitting, since starting it is what takes the time."""

import json
import signal
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("It needs a pseudo-terminal.", allow_module_level=True)

from tests.cli.screen.picture import svg
from tests.cli.screen.terminal import DOWN, ESCAPE, F1, F2, LEAVE, PAGE_UP, UP, Terminal
from tests.cli.shell import deadlog, events_in

TABLE = (
    "random Mara\nrandom 山田太郎\nstock food 9\nstock ammo 1 the first night\n"
    + "stock materials +1 more rain\n" * 30
)


@pytest.fixture
def log(home):
    assert deadlog("new", "g", "--gm", "--seed", 1, script=TABLE).status == 0
    return home / "g.jsonl"


def seal(log):
    return json.loads(log.read_bytes().splitlines()[-1])["hash"]


def chosen(log):
    return [event["key"] for event in events_in(log) if event["type"] == "chose"]


def test_a_newcomer_plays_with_the_arrows_and_the_mouse_and_leaves_with_the_seal(home):
    with Terminal("new", "g", "--seed", 1) as game:
        game.shows("Which start?", "▸ 1 Classic")
        game.press(DOWN, "▸ 2 Dealt")
        game.press(UP + "\r", "The last broadcast", "Mara", "Rumor 0", "Goals", "Horde of", "more: Space")
        assert 1049 in game.screen.private
        game.press("    ", "Tip:", gone=["more: Space"])
        game.click("Threat", "Threat: How thick")
        game.press(F1, "On this screen", "GM points: The game master")
        game.press(ESCAPE, "Goals", gone=["On this screen"])
        game.click("Mara  ", "Attributes:", "Esc closes")
        game.press("\r", "Goals", gone=["Attributes:"])
        game.press("shee\t", "> sheet")
        game.press("\x03flibber\r", 'no command "flibber"')
        assert chosen(home / "g.jsonl") == []
        game.click("Stay:", gone=["flibber"])
        game.until(lambda: game.cell("Stay:").reverse)
        game.click("Stay:", "Day 1, afternoon", "▲")
        assert "Day 1, afternoon" in svg(game.screen)
        game.press(F2, "AFTERNOON   Food", gone=["Goals"])
        game.press(LEAVE)
        assert (game.ends(), game.restored, chosen(home / "g.jsonl")) == (0, True, ["stay"])
        game.shows("Resume with: deadlog play g", seal(home / "g.jsonl"))


def test_a_gm_scrolls_searches_resizes_and_replays_without_colour(log):
    with Terminal("play", "g", env={"NO_COLOR": "1"}) as game:
        game.shows("gm>", "山", "Meals 9", gone=["first night"])
        game.press("/FIRST", "Search: FIRST", "the first night")
        game.until(lambda: game.cell("first night").reverse)
        game.press("x", "Not found")
        game.press(ESCAPE, "gm>")
        game.press("hurt mara 3\r", "▼", "gm> hurt mara 3", gone=["first night"])
        game.press(PAGE_UP * 5, "Mara (", "more: Space")
        game.press(UP, "gm> hurt mara 3")
        game.press("\x03")
        for columns, rows, divider in ((140, 45, 92), (80, 24, 52)):
            game.resize(columns, rows)
            game.until(lambda: {game.screen.buffer[y][divider].data for y in range(1, rows - 2)} == {"│"})  # noqa: B023
        game.resize(12, 4)
        game.shows("gm>")
        game.resize(80, 24)
        game.press("replay\r", "1 of ")
        game.press("q", "gm>", gone=["1 of "])
        assert b"38;5" not in game.raw
        game.process.send_signal(signal.SIGTERM)
        assert (game.ends(), game.restored) == (2, True)
        game.shows(seal(log), "Stopped.")


def test_a_fault_in_drawing_gives_the_terminal_back(log):
    fault = "import deadlog.cli.screen.panels.side as side; side.tracker_section = lambda *_: 1 / 0"
    with Terminal("play", "g", prelude=fault) as game:
        game.shows("gm>")
        game.press("spawn zombie\rfight\r")
        assert (game.ends(), game.restored) == (2, True)
        game.shows(seal(log), "ZeroDivisionError", gone=["Traceback"])


@pytest.mark.parametrize(("flags", "env"), [(["--plain"], {}), ([], {"TERM": "dumb"})], ids=["plain", "dumb"])
def test_the_scrolling_prompt_is_still_there(log, flags, env):
    with Terminal("play", "g", *flags, env={"LINES": "99", **env}) as game:
        game.shows("gm>")
        game.press("quit\r", seal(log))
        assert (game.ends(), b"?1049h" in game.raw) == (0, False)


def test_watch_follows_a_fight_that_somebody_else_is_running(log):
    with Terminal("watch", "g") as watch:
        watch.shows("more rain", "Mara", "Meals 9")
        deadlog("play", "g", script="secret mark mara feverish\nspawn zombie called Postman\nfight\n")
        watch.shows("Round 1", "Postman", "1 foe", gone=["feverish", "Head"])
        deadlog("play", "g", script="undo\n")
        watch.shows("Party", gone=["Round 1"])
        watch.press("q")
        assert (watch.ends(), watch.restored, b"fever" in watch.raw) == (0, True, False)

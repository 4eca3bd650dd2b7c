"""The terminal console, driven by keys."""

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from deadlog.cli.terminal.keyboard import Terminal


@pytest.fixture
def keys(monkeypatch):
    monkeypatch.setenv("LINES", "24")
    monkeypatch.setenv("COLUMNS", "80")
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
        yield pipe.send_text


def test_ctrl_c_drops_the_line_and_ctrl_d_leaves(keys):
    terminal = Terminal()
    keys("kill ma\x03status\r\x04")
    assert (terminal.read("> "), terminal.read("> ")) == ("status", None)


def test_history_keeps_what_the_game_passes_and_no_bare_answer(keys, home):
    terminal = Terminal()
    keys("status\r2\rsecret infect june\r")
    for _ in range(3):
        if "secret" not in (line := terminal.read("> ")):
            terminal.remember(line)
    assert [line for line in (home / "history").read_text().split("\n") if line.startswith("+")] == [
        "+status"
    ]


@pytest.mark.parametrize(
    ("typed", "shown", "next_line"), [("\r 1\r", 60, "1"), ("q\r1\r", 22, "1"), ("undo\r", 60, "undo")]
)
def test_a_full_screen_waits_and_never_swallows_a_command(typed, shown, next_line, keys, capsys):
    terminal = Terminal()
    keys(typed)
    for number in range(60):
        terminal.show(f"row {number}")
    terminal.show_together(["What now?"])
    printed = capsys.readouterr().out
    assert printed.count("row") == shown and printed.endswith("What now?\n")
    assert terminal.read("> ") == next_line


@pytest.mark.parametrize(("typed", "told"), [("\x03", True), ("half a line\x03", False)])
def test_ctrl_c_on_an_empty_line_says_how_to_leave(typed, told, keys, capsys):
    keys(f"{typed}status\r")
    Terminal().read("> ")
    assert ("Ctrl-D" in capsys.readouterr().out) == told


def test_a_refusal_is_shown_even_after_skipping(keys, capsys):
    terminal = Terminal()
    keys("q\r")
    for number in range(30):
        terminal.show(f"row {number}")
    terminal.complain("No such thing.")
    assert capsys.readouterr().out.endswith("row 21\nNo such thing.\n")

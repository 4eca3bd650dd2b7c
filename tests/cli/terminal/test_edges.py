"""Widths, menus and the plain console at their limits."""

import io
import sys

import pytest

from deadlog.cli.terminal import output
from deadlog.cli.terminal.menus import pick
from deadlog.cli.terminal.options import option_lines
from deadlog.cli.terminal.plain import Console


@pytest.fixture
def console(monkeypatch):
    def typing(script, attended=False):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(script.encode())))
        made = Console()
        made.attended = attended
        return made

    return typing


@pytest.mark.parametrize(
    ("text", "short"), [("abcdefgh", "abcdefgh"), ("abcdefghi", "abcde..."), ("abcd fghi", "abcd...")]
)
def test_text_is_cut_only_when_it_overruns(text, short):
    assert output.shorten(text, 8) == short


@pytest.mark.parametrize(("real", "used"), [((5, 2), (20, 6)), ((80, 24), (79, 24)), ((300, 7), (100, 7))])
def test_the_screen_has_a_least_and_a_greatest_size(real, used, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(real[0]))
    monkeypatch.setenv("LINES", str(real[1]))
    assert output.screen_size() == used


@pytest.mark.parametrize(
    ("line", "hang", "rows"),
    [
        ("aaaaaaaaaa bb", 99, ["aaaaaaaaaa", "     bb"]),
        ("aaa well-fed", None, ["aaa", "well-fed"]),
        ([("key", "aa"), ("", " bbbbbb cc")], None, ["aa bbbbbb", "cc"]),
        ([("key", "aa "), ("", "bbbbbb cc")], 1, ["aa bbbbbb", " cc"]),
        ("a\n\nb", None, ["a", "", "b"]),
    ],
)
def test_where_a_row_breaks_and_how_far_it_hangs(line, hang, rows):
    assert [output.plain(row) for row in output.wrap(line, 10, hang)] == rows


def test_a_repeated_word_keeps_its_own_style_over_a_break():
    rows = output.wrap([("good", "same "), ("bad", "same")], 5)
    assert [row[-1] for row in rows] == [("good", "same"), ("bad", "same")]


def test_a_table_keeps_its_cells_as_they_were_typed():
    assert output.aligned([["1.50", " a"], ["007", "b\nc"]], ">") == [">1.50   a", ">007   b c"]
    assert output.aligned([]) == []


@pytest.mark.parametrize(("letters", "rows"), [(54, 1), (55, 2)])
def test_options_share_a_row_of_up_to_72_columns(letters, rows):
    assert len(option_lines(["a" * letters, "b"], 0)) == rows


@pytest.mark.parametrize(
    ("script", "default", "key"), [("\n", "", "a"), ("\n", "b", "b"), ("3\n2\n", "", "b")]
)
def test_a_menu_takes_a_number_or_its_default_and_asks_a_person_again(console, script, default, key):
    assert pick(console(script, attended=True), "Which?", {"a": "A", "b": "B"}, default) == key


@pytest.mark.parametrize(("script", "status"), [("", 0), ("Q\n1\n", 0), ("exit\n1\n", 0), ("#\n0\n1\n", 1)])
def test_a_script_leaves_a_menu_or_stops_at_its_slip(console, script, status, capsys):
    with pytest.raises(SystemExit) as left:
        pick(console(script), "Which?", {"a": "A", "b": "B"})
    assert left.value.code == status
    assert capsys.readouterr().err.startswith("Line 2: Type a number from 1 to 2") == bool(status)

"""Each kind of parameter at its limits, read and completed."""

import os
from functools import cache

import pytest

from deadlog.cli.repl.completion import suggest
from deadlog.cli.repl.parsing import parse_arguments, split_faces, tidy
from deadlog.engine.core.verbs import Duration, File, Flag, Name, Number, Text, Word
from deadlog.events.errors import Refusal
from tests.cli.prompt import Prompt

TIME, COUNT, NAME = [Duration("x")], [Number("x", -2, 5)], [Name("x"), Flag("npc")]


@cache
def prompt():
    return Prompt('random "Ann Lee"', "random Anya", rules="d6")


def read(params, text):
    return parse_arguments("do", params, text, prompt().state)["x"]


def completed(line):
    return [
        line[: len(line) - one.replaces] + one.text for one in suggest(prompt().interpreter.session, line)
    ]


@pytest.mark.parametrize(
    ("params", "text", "value"),
    [
        (TIME, "5s", 5),
        (TIME, "2 MINS", 120),
        (TIME, "1hr", 3600),
        (TIME, "1w", 7 * 24 * 3600),
        (COUNT, "−2", -2),
        (COUNT, "+5", 5),
        ([Text("x")], '"a b"', "a b"),
        ([Text("x")], '"a b"  c', '"a b"  c'),
        (NAME, 'Al "Ace" Cole', 'Al "Ace" Cole'),
        (NAME, '"npc" npc', "npc"),
        ([Word("x", ["a b c d e f"])], "a b c d e f", "a b c d e f"),
        ([Word("x", ["a", "a 1"]), Number("n", -1)], "a -1", "a"),
        ([File("x", str)], "'no such.toml'", "no such.toml"),
    ],
)
def test_what_a_parameter_takes(params, text, value):
    assert read(params, text) == value


@pytest.mark.parametrize(
    ("params", "text", "why"),
    [
        *((TIME, text, "not a length of time") for text in ("0h", "5", "5y", "1000000s")),
        *((COUNT, text, "from -2 to 5, not") for text in ("-3", "6", "d4", "1.0")),
        *((params, "z" * 41, '"z{40}"') for params in (TIME, COUNT, [])),
        (NAME, 'Al "Ace"', "one word too many"),
        (NAME, 'Al "Ace" npc', "one word too many"),
        (NAME, "Al npc npc", r"too many. Usage: do X \[npc\]"),
        ([Number("x", keyed=True)], "x", r"X is missing. Usage: do \[x N\]"),
        ([Word("what", ["a"])], "z", "no such thing called"),
    ],
)
def test_what_a_parameter_refuses(params, text, why):
    with pytest.raises(Refusal, match=why):
        read(params, text)


def test_a_line_may_have_ten_thousand_characters():
    assert tidy("a" * 10_000) == "a" * 10_000
    with pytest.raises(Refusal, match="longer than 10,000"):
        tidy("a" * 10_001)


def test_faces_come_last_and_after_a_space():
    assert [split_faces(line) for line in ("a @5, 2", "a@5")] == [("a", (5, 2)), ("a@5", ())]
    for line in ("a @", "a @ 12345678"):
        with pytest.raises(Refusal, match="whole numbers"):
            split_faces(line)


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("infect ann ", ["infect Ann Lee"]),
        ('infect "ann ', ['infect "Ann Lee"']),
        ("SECRET infect any", ["SECRET infect Anya"]),
        ("secr", ["secret"]),
        ("secret secr", []),
        ("secret qui", []),
        ("nothing a", []),
    ],
)
def test_completion_replaces_only_the_phrase_in_hand(typed, lines):
    assert completed(typed) == lines


@pytest.mark.parametrize(
    ("typed", "paths"),
    [("", ["Al.toml", '"b c.toml"', f'"d e{os.sep}']), (".", [".old"]), ("a", ["Al.toml"]), ("gone/", [])],
)
def test_a_path_is_quoted_where_needed_and_a_folder_left_open(typed, paths, tmp_path, monkeypatch):
    for name in ("Al.toml", "b c.toml", ".old"):
        (tmp_path / name).touch()
    (tmp_path / "d e").mkdir()
    monkeypatch.chdir(tmp_path)
    assert completed(f"add {typed}") == [f"add {path}" for path in paths]

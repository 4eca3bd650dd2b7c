"""The limits of the notation from the side that passes, groups, and the rarer refusals."""

import pytest

from deadlog.engine.notation.cursor import NotationError
from deadlog.engine.notation.parser import parse, repeated
from tests.engine.notation.test_roller import rolled


@pytest.mark.parametrize(
    "text",
    [
        "1000d6",
        "500d6 + 500d6",
        "d1000000",
        "(" * 20 + "1" + ")" * 20,
        " + ".join(["(1)"] * 21),
        "d6".ljust(500),
    ],
    ids=lambda text: text[:14],
)
def test_what_is_just_within_a_limit_is_read(text):
    assert parse(text).text == text.strip()


@pytest.mark.parametrize(("text", "times"), [("1#d6", 1), ("30 4d6", 30), ("3 # luck", 1)])
def test_a_repeat(text, times):
    assert len(repeated(text)) == times


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("0#d6", "1 to 30 times"),
        ("31#d6", "1 to 30 times"),
        ("[[d6", "]] is missing"),
        ("d6 vs", "a number must follow vs"),
        ("d6 vs >=", "a number must follow >="),
        ("d6 + @str", "no character sheet"),
        ("(d6 2)", "a sign or ) must come"),
        ("floor(d6, 2)", "a sign or ) must come"),
        ("{d6}kh1", "a group keeps some"),
        ("{d6, d8}kh3", "a group keeps some"),
        ("{d6, d8}kh0", "a group keeps some"),
        ("{d6, d8}dl2", "a group keeps some"),
        ("3 adv", "needs dice of its own"),
        ("4d6kh3 adv", "does not combine"),
        ("d66 adv", "does not combine"),
        ("1000d6 adv", "does not combine"),
        ("d6! adv", "write !! for !"),
        ("(2)d6 adv", "a plain number of dice"),
    ],
)
def test_a_refusal(text, problem):
    with pytest.raises(NotationError) as caught:
        repeated(text)
    assert problem in caught.value.problem


@pytest.mark.parametrize(
    ("keep", "total"),
    [("", 7), ("k", 4), ("kl", 1), ("kh2", 6), ("kl2", 3), ("kh3", 7), ("dh", 3), ("dl", 6), ("dl2", 4)],
)
def test_a_group_keeps_by_rank(keep, total):
    assert rolled("{d4, d6, d8}" + keep, 2, 4, 1).total == total


@pytest.mark.parametrize(
    ("text", "faces", "working"),
    [
        ("3dF", [1, 2, 3], "3dF [-, 0, +]"),
        ("3d6>=5f1", [6, 3, 1], "3d6>=5f1 [6*, 3, 1_]"),
        ("2d6kh1", [3, 3], "2d6kh1 [3, (3)]"),
        ("d6!p", [6, 2], "d6!p [6!, 2-1]"),
        ("d6min3", [1], "d6min3 [1 as 3]"),
    ],
)
def test_each_die_is_marked(text, faces, working):
    assert rolled(text, *faces).working == working


@pytest.mark.parametrize(("text", "caret"), [("d6[火] ?", 7), ("1+" * 50 + "?", 60)])
def test_the_caret_allows_for_wide_letters_and_long_lines(text, caret):
    with pytest.raises(NotationError) as caught:
        parse(text)
    assert f"character {len(text)}:" in str(caught.value)
    assert str(caught.value).splitlines()[2] == "  " + " " * caret + "^"

from collections import Counter
from fractions import Fraction

import pytest

from deadlog.engine.notation.odds import odds
from deadlog.engine.notation.parser import parse
from deadlog.engine.notation.roller import roll
from deadlog.engine.notation.syntax import Compare
from deadlog.events.errors import Refusal


class OutOfDice(Exception):
    pass


def by_rolling(expression, floor):
    """Walk every sequence of faces that is likelier than `floor`."""
    chances, paths = Counter(), [((), 1.0)]
    while paths:
        faces, chance = paths.pop()
        left = list(faces)

        def draw(sides, left=left):
            if not left:
                raise OutOfDice(sides)
            return left.pop(0)

        try:
            chances[roll(expression, draw).total] += chance
        except OutOfDice as more:
            sides = more.args[0]
            if chance / sides > floor:
                paths += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return chances


@pytest.mark.parametrize(
    "text",
    [
        *["2d6+3", "d66", "3dF", "d4*d4-d4", "d6/4", "floor(d6/2)", "max(d4,d6)", "-d4", "d6 dis", "2d4min2"],
        *["4d4dh1dl1", "2d4dl2", "3d4kh2>=3f1", "2d4ro<3", "2d4r", "2d4!", "2d4!!kl1", "2d4!kh2", "2d4!dl1"],
        *["2d4!4>=3", "2d4!!4>=5", "d4!p", "d4!!p", "d4!ro1", "d4!!ro<3", "d4!4r1kh1"],
    ],
)
def test_odds_agree_with_the_roller(text):
    exact, walked = odds(parse(text)).chances, by_rolling(parse(text), 1e-5)
    unwalked = 1 - sum(walked.values())
    assert unwalked < 0.005
    assert sum(exact.values()) == 1
    for total in {*exact, *walked}:
        assert -1e-8 <= exact.get(total, 0) - walked[total] <= unwalked + 1e-8


def test_known_answers():
    assert odds(parse("2d6")).chance_of(Compare(">=", 8)) == Fraction(15, 36)
    assert odds(parse("4d6kh3")).chances[18] == Fraction(21, 1296)
    assert odds(parse("d6!")).mean == pytest.approx(4.2)
    assert odds(parse("d6!")).explosions == 12


@pytest.mark.parametrize("text", ["50d100", "1000d6", "d1000000", "d5000*d5000", "500d20kh250", "d1000!>1"])
def test_an_enormous_question_is_refused(text):
    with pytest.raises(Refusal, match="limit"):
        odds(parse(text))


def test_a_possible_division_by_zero_is_refused():
    with pytest.raises(Refusal, match="zero"):
        odds(parse("6/(d6-1)"))


COSTS = {
    "d6": 120,
    "3d6": 338,
    "d6+d8": 516,
    "d6*d8": 1380,
    "d6/d8": 5220,
    "floor(d9/2)": 1360,
    "4d6kh3": 2088,
    "4d6kl1": 1620,
    "5d6kh3>=5": 2212,
    "2d6!": 16211,
    "2d6!!kh1": 24240,
    "3d6!kh2": 177111,
    "2d6!p": 15288,
}


@pytest.mark.parametrize(("text", "steps"), COSTS.items())
def test_the_work_that_is_counted_against_the_limit(monkeypatch, text, steps):
    """A change here changes which questions are refused."""
    monkeypatch.setattr("deadlog.engine.notation.odds.MAX_STEPS", steps)
    assert sum(odds(parse(text)).chances.values()) == 1
    monkeypatch.setattr("deadlog.engine.notation.odds.MAX_STEPS", steps - 1)
    with pytest.raises(Refusal, match="limit"):
        odds(parse(text))


@pytest.mark.parametrize(
    ("text", "thrown", "total"),
    [
        ("{3d6, 1d8}kh2", (1, 2, 3, 7), 13),
        ("{d4, d6, d4}kh2", (1, 5, 3), 8),
        ("{d4, d6, d4}kl2", (1, 5, 3), 4),
        ("{d4, d6, d4}dl1", (1, 5, 3), 8),
        ("{d4, d6, d4}dh", (1, 5, 3), 4),
        ("{d4, d6}", (1, 5), 6),
        ("(1d4)d3", (2, 3, 1), 4),
        ("(d2-1)d6+1", (1,), 1),
        ("3dF.1", (1, 5, 6), 0),
        ("2d4u", (2, 2, 2, 3), 5),
        ("2d6ukh1", (2, 2, 3), 3),
        ("4d6-L", (3, 1, 4, 5), 12),
        ("3d4-H", (3, 1, 4), 4),
    ],
)
def test_groups_rolled_counts_and_unique_dice(text, thrown, total):
    left, expression = list(thrown), parse(text)
    assert (roll(expression, lambda sides: left.pop(0)).total, left) == (total, [])
    assert parse(expression.text).root == expression.root
    rolled = by_rolling(expression, 1e-5 if "u" in text else 0)
    assert odds(expression).chances == pytest.approx(rolled, abs=0.04 if "u" in text else 1e-9)


@pytest.mark.parametrize(
    "text", ["7d6u", "2d6u!", "{d6}kh1", "{d4,d6}kh3", "{d4,d6}dl2", "(d4)d6 adv", "(d1/2)d6"]
)
def test_those_that_cannot_be_rolled(text):
    with pytest.raises(Refusal):
        roll(text, lambda sides: 1)

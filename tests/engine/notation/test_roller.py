import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deadlog.engine.notation.cursor import NotationError
from deadlog.engine.notation.parser import parse
from deadlog.engine.notation.roller import roll
from deadlog.events.errors import Refusal


def rolled(text, *faces):
    left = list(faces)

    def draw(sides):
        assert 1 <= left[0] <= sides
        return left.pop(0)

    result = roll(text, draw)
    assert not left
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d20", [17], 17),
        (" 2 D 6 + 3 ", [4, 5], 12),
        ("1d8 + -2", [5], 3),
        ("1d8 − 2", [5], 3),
        ("２ｄ６", [1, 2], 3),
        ("2+3*d6", [4], 14),
        ("(2+3)*d6", [4], 20),
        ("10-d4-d4", [1, 2], 7),
        ("2d6x10", [1, 2], 30),
        ("d6/3", [2], 0.67),
        ("d6/8", [1], 0.13),
        ("d6/3*3", [2], 2),
        ("floor(d6/2)", [5], 2),
        ("ceil(d6/2)", [5], 3),
        ("round(d6/2)", [5], 3),
        ("abs(d6-6)", [1], 5),
        ("max(1, d4-3)", [1], 1),
        ("{d8, d6}kl1", [7, 2], 2),
        ("d%", [100], 100),
        ("4dF", [1, 2, 3, 3], 1),
        ("d66", [3, 5], 35),
        ("1d66", [59], 59),
        ("4d6kh3", [6, 2, 3, 1], 11),
        ("4d6 K 3", [6, 2, 3, 1], 11),
        ("2d20kl", [6, 2], 2),
        ("2d6kh5", [6, 2], 8),
        ("4d6d1", [6, 2, 3, 1], 11),
        ("4d6dh1dl1", [6, 2, 3, 1], 5),
        ("4d6kh3dl1", [6, 2, 3, 1], 11),
        ("adv", [4, 17], 17),
        ("d20 dis + 1", [4, 17], 5),
        ("d20+d4+5 adv", [4, 17, 2], 24),
        ("adv d20+5", [4, 17], 22),
        ("2d20 advantage", [4, 17], 17),
        ("2d6 adv", [1, 3, 5], 8),
        ("3d6!", [6, 2, 3, 6, 4], 21),
        ("d6x", [6, 1], 7),
        ("3d6!>=5", [5, 2, 3, 1], 11),
        ("2d6!kh1", [6, 2, 3], 6),
        ("2d6!!kh1", [6, 2, 3], 9),
        ("3d6!p", [6, 2, 3, 6, 4], 19),
        ("3d6r", [1, 2, 3, 1, 4], 9),
        ("2d6r2", [1, 2, 5], 6),
        ("d6r!=2", [1, 5, 2], 2),
        ("3d6ro<3", [1, 2, 3, 1, 4], 8),
        ("2d6r!", [1, 6, 1, 6, 4], 16),
        ("2d6min3", [1, 5], 8),
        ("5d6>=5", [1, 5, 6, 4, 5], 3),
        ("5d6>5", [1, 5, 6, 4, 5], 1),
        ("4d6kh3>=2", [6, 2, 3, 2], 3),
        ("4d6>=5f1", [6, 1, 3, 1], -1),
        ("/r 2d6[fire] + 3 [Guts #2] # a d20 [x", [1, 2], 6),
        ("[[1d4]]", [3], 3),
    ],
)
def test_totals(text, faces, total):
    assert rolled(text, *faces).total == total


@pytest.mark.parametrize(
    ("text", "face", "met"),
    [
        ("d8+1 vs 8", 7, True),
        ("d8+1 VS 8", 6, False),
        ("d% vs <=45", 45, True),
        ("d20+5>15", 10, False),
        ("d6", 1, None),
    ],
)
def test_a_target_is_met_on_a_tie(text, face, met):
    assert rolled(text, face).met is met


def test_every_die_is_shown():
    result = rolled("4d6r!kh3[Fire]+1 vs 9 # Door", 6, 1, 3, 2, 4, 5)
    assert (
        str(result) == "4d6r!kh3 [6!, 4, 1→5, (3), (2)] [Fire] + 1 = 16, needing 9 or more: success  # Door"
    )
    assert result.faces == (6, 1, 3, 2, 4, 5)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("5d6>4", ">4 means 5 or more"),
        ("2d6>=8", "write vs 8"),
        ("d66", "two d6"),
        ("1d66", "66 sides"),
        ("d6r1", "as often as"),
        ("d6/2", "two decimals"),
        ("5d6cs>=5", "changes no total"),
        ("d20 adv", "2d20kh1"),
        ("d100 vs 45", "roll under"),
    ],
)
def test_a_disputed_form_says_how_it_was_read(text, words):
    assert words in " ".join(parse(text).readings)


@pytest.mark.parametrize(
    ("text", "position", "words"),
    [
        ("", 0, "dice or a number"),
        ("2d6+", 4, "dice or a number"),
        ("2d", 2, "number of sides"),
        ("2d6 $", 4, "no meaning"),
        ("2d6 damage", 4, "after #"),
        ("2d6 d8", 4, "write + d8"),
        ("1 2d6", 2, "sign"),
        ("d²", 1, "number of sides"),
        ("(d6", 0, "never closed"),
        ("d6)", 2, "closes nothing"),
        ("d6[x", 2, "never closed"),
        ("d6/0", 3, "zero"),
        ("d0", 1, "1,000,000 sides"),
        ("d1!", 2, "never end"),
        ("d6r<7", 2, "never end"),
        ("1001d6", 0, "1,000 dice"),
        ("600d6+600d6", 6, "1,000 dice"),
        ("d1000000!>1", 0, "2,500 dice"),
        ("(" * 21 + "1" + ")" * 21, 20, "20 levels"),
        ("1+" * 300, 500, "500 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_points_at_the_character(text, position, words):
    with pytest.raises(NotationError) as caught:
        parse(text)
    assert caught.value.position == position
    assert words in caught.value.problem


def test_the_caret_stands_under_the_fault():
    with pytest.raises(NotationError) as caught:
        parse("2d6 + ?")
    assert str(caught.value).splitlines()[1:] == ["  2d6 + ?", "        ^"]


def test_limits_hold_while_rolling():
    with pytest.raises(Refusal, match="10,000 dice"):
        roll("d6!", lambda sides: sides)
    with pytest.raises(Refusal, match="total passes"):
        roll("d6*999999999*999999999", lambda sides: 1)
    with pytest.raises(Refusal, match="zero"):
        roll("6/(d6-1)", lambda sides: 1)


PIECES = (
    "d d6 2d6 d66 4dF % 1 20 0 .5 + - * / ( ) { } , ! !! p r ro k kl dh >= < = f vs adv dis [ ] # x min max"
)
ALMOST_DICE = st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=7).map("".join)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.one_of(st.text(max_size=12), ALMOST_DICE, ALMOST_DICE.map("3d6".__add__)), st.randoms())
def test_any_text_gives_a_roll_or_our_own_error(text, random):
    try:
        result = roll(text, lambda sides: random.randint(1, sides))
    except NotationError as error:
        assert 0 <= error.position <= len(text)
    except Refusal as error:
        assert "zero" in str(error) or "limit" in str(error)
    else:
        assert parse(result.expression.text).text == result.expression.text

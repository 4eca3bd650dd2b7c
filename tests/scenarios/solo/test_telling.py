import pytest

from deadlog.scenarios.solo import telling

OWN = """
home = "the depot"
people.wyn = { name = "wyn", role = "mechanic", pronoun = "he", want = "a boat" }
"""


@pytest.mark.parametrize(("number", "word"), [(-1, "-1"), (0, "no"), (10, "ten"), (11, "11")])
def test_small_numbers_are_words(number, word):
    assert telling.in_words(number) == word


def test_each_placeholder(town):
    game = town(OWN)
    told = {
        "{home} is {place}. {place}!": "The depot is the depot. The depot!",
        'Day {day}, {food} meals. "{wyn.they} left."': 'Day 1, 90 meals. "He left."',
        "With {names}.": "With Mara, Dev and June.",
        "A {wyn.trade} wants {wyn.want}, hates {wyn.grudge}.": "A survivor wants a boat, hates looters.",
        "Ask {WYN.them}.\n{wyn} nods.\nGo.": "Ask him.\nGo.",
    }
    assert {text: str(telling.fill(game.state, text, {})) for text in told} == told


def test_no_variant_comes_again_until_all_have(town):
    game, drawn = town(), []
    for count in (2, 1, 3):
        game.run(lambda play, count=count: drawn.extend(telling.take_turns(play, "test", "abc", count)))
    assert sorted(drawn[:3]) == ["a", "b", "c"]
    assert drawn[3:] == drawn[:3]

from pathlib import Path

import pytest

from deadlog.events.errors import Faults, Refusal
from deadlog.scenarios.random_tables.embedded import tables_from_dicts
from deadlog.scenarios.random_tables.model import Row, Table
from deadlog.scenarios.random_tables.reading import read_tables
from deadlog.scenarios.random_tables.rolling import roll_table

SAMPLES = Path(__file__).parent / "samples"
SHED = Table("Shed", "d2", (Row(1, 1, "a rake"), Row(2, 2, "a saw")), ("^tools",))


def text_of(tables, *faces):
    left = list(faces)
    text = roll_table(tables[0].name, tables, lambda sides: left.pop(0)).text
    assert not left
    return text


def one(text, name="Yard"):
    return Table(name, "d1", (Row(1, 1, text),))


def test_the_samples_roll():
    pantry = read_tables(SAMPLES / "pantry.md")
    assert text_of(pantry, 6, 1) == "Rope | twine"
    assert text_of(pantry, 4, 3) == "3 candles"
    assert text_of(read_tables(SAMPLES / "foundry.json"), 5, 3, 2) == "2 mints & a coin"


@pytest.mark.parametrize(
    ("text", "faces", "result"),
    [
        ("[[/r 1d4+1]]{some} tins", [2], "3 tins"),
        ("{1d4} tins for {name}", [2], "2 tins for {name}"),
        ("2d6 rats in room D4", [2, 5], "2d6 (7) rats in room D4"),
        ("[[shed]]", [2], "a saw"),
        ("`dice: 2[[note#^tools]]`", [1, 2], "a rake, a saw"),
        ("`dice: 1d4[[Shed]]`", [1, 2], "a saw"),
        ("`dice: [](note.md#^tools)`", [1], "a rake"),
        ("[[1t[Shed]]]", [1], "a rake"),
        ("[Shed](oracle_rollable:mine/shed)", [1], "a rake"),
        ("See [[Moves|Face Death]] and @UUID[Item.x]{Rope}", [], "See Face Death and Rope"),
        ("`dice: [[Loft]]`", [], "Loft (no such table here)"),
    ],
)
def test_inline_dice_and_calls(text, faces, result):
    assert text_of([one(text), SHED], 1, *faces) == result


def test_an_overlap_gives_both_rows():
    assert text_of([Table("T", "d2", (Row(1, 2, "a"), Row(2, 2, "b")))], 2) == "a; b"


def test_a_table_of_gaps_still_ends():
    assert text_of([Table("T", "d100", (Row(1, 1, "a"), Row(5, 6, "b")))], *[99] * 20, 2) == "b"


def test_a_loop_is_named():
    with pytest.raises(Refusal, match="never ends: Up → Down → Up"):
        text_of([one("[[Down]]", "Up"), one("[[Up]]", "Down")], 1, 1)
    again = Table("Again", "d2", (Row(1, 1, "more [[Again]]"), Row(2, 2, "rain")))
    assert text_of([again], 1, 1, 2) == "more more rain"
    with pytest.raises(Refusal, match="20 deep, in the loop Again → Again"):
        text_of([again], *[1] * 20)


def test_a_scenario_embeds_tables():
    tables = tables_from_dicts(
        [
            {"name": "Yard", "rows": ["Mud", "[[Shed]]"]},
            {
                "Name": "Shed",
                "dice": "2d2",
                "rows": [{"low": 2, "high": 3, "text": "a"}, {"low": 4, "text": "b"}],
            },
        ]
    )
    assert text_of(tables, 2, 2, 2) == "b"


def test_every_flaw_of_an_embedded_table_is_a_fault():
    with pytest.raises(Faults) as caught:
        tables_from_dicts(
            [
                {"rows": ["a"]},
                {"name": "A", "row": ["a"]},
                {"name": "B", "dice": "d", "rows": ["a"]},
                {"name": "C", "rows": [{"low": "1", "text": "a"}]},
                {"name": "D", "dice": "d2", "rows": ["[[Gone]]"]},
                {"name": "E", "rows": ["[[E]]"]},
            ]
        )
    causes = ["needs a name", "Did you mean rows", "sides", "row 1", "2 has no row", '"Gone"', "E → E"]
    assert all(cause in fault for cause, fault in zip(causes, caught.value.faults, strict=True))

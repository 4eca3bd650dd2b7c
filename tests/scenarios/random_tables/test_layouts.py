"""Files as people lay them out, each with all that should be read from it."""

import json

import pytest

from deadlog.events.errors import Refusal
from deadlog.scenarios.random_tables.reading import read_tables
from deadlog.scenarios.random_tables.rolling import roll_table


def said(table):
    rows = "; ".join(f"{row.low}{f'-{row.high}' * (row.high != row.low)} {row.text}" for row in table.rows)
    return " ! ".join([f"{table.name} ({table.dice}): {rows}", *table.warnings])


@pytest.fixture
def read(tmp_path):
    def read(suffix, text):
        path = tmp_path / f"found.{suffix}"
        path.write_text(text if isinstance(text, str) else json.dumps(text), encoding="utf-8")
        return [said(table) for table in read_tables(path)]

    return read


def results(*rows, **more):
    return {"name": "Shed", **more, "results": list(rows)}


TWO = "1 Rope; 2 Tar"
CASES = {
    "the dice and the name in one heading": (
        "md",
        "| d2 Shed | |\n|--|--|\n|1|Rope|\n|2|Tar|",
        [f"Shed (d2): {TWO}"],
    ),
    "a title before a heading": (
        "md",
        "# Barn\n| d2 Shed | |\n|--|--|\n|1|Rope|\n|2|Tar|",
        [f"Barn (d2): {TWO}"],
    ),
    "the only column names it": ("md", "| d2 | Shed |\n|--|--|\n|1|Rope|\n|2|Tar|", [f"Shed (d2): {TWO}"]),
    "rolls on the right": ("md", "| Result | |\n|--|--|\n|Rope|1|\n|Tar|2|", [f"found (1d2): {TWO}"]),
    "numbers that do not climb": (
        "md",
        "| Result | |\n|--|--|\n|Rope|1|\n|Tar|1|",
        ["found (1d2): 1 Rope; 1; 2 Tar; 1"],
    ),
    "a list under dice": (
        "md",
        "# Shed d2\n- Rope\n- Tar\n\n| a |\n|--|\n| b |",
        [f"Shed (d2): {TWO} ! The table at line 5 has no dice, rolls or ^id and was left out."],
    ),
    "a callout": ("md", "> | d2 | Result |\n> |--|--|\n> |1|Rope|\n> |2|Tar|", [f"found (d2): {TWO}"]),
    "tables back to back": (
        "md",
        "|d2|A|\n|-|-|\n|1|Rope|\n|2|Tar|\n\n|d2|B|\n|-|-|\n|1|Oil|\n|2|Rag|",
        [f"A (d2): {TWO}", "B (d2): 1 Oil; 2 Rag"],
    ),
    "two digits": (
        "md",
        "| dice: 1d2;1d3 | Result |\n|-|-|\n|1;1-3|Rope|\n|2;1|Tar|\n|2;2-3|Oil|",
        ["found (1d6): 1-3 Rope; 4 Tar; 5-6 Oil"],
    ),
    "commas in the text": (
        "csv",
        "roll,result\n1,Rope, wet\n2,Tar",
        [
            "found (1d2): 1 Rope, wet; 2 Tar ! Line 2 has more cells than the header;"
            " they were joined to its text."
        ],
    ),
    "tabs without a header": ("tsv", "1\tRope\twet\n2\tTar", ["found (1d2): 1 Rope | wet; 2 Tar"]),
    "a heading over an empty column": (
        "csv",
        "roll,result,\n1,Rope,\n2,Tar,\nx,,y",
        [f'found (1d2): {TWO} ! Line 4 has no roll that can be read and was left out: "x y".'],
    ),
    "a title that names a column": ("csv", "Items\nroll,result\n1,Rope\n2,Tar", [f"Items (1d2): {TWO}"]),
    "a row that names a column": ("csv", "1,Name\n2,Tar", ["found (1d2): 1 Name; 2 Tar"]),
    "a header on each page": (
        "csv",
        "roll,result\n1,Rope\n2,Tar\nroll,result\n3,Oil",
        [f"found (1d3): {TWO}; 3 Oil"],
    ),
    "two titled tables": (
        "csv",
        "Shed\nd2,result\n1,Rope\n2,Tar\nBarn\nd2,result\n1,Hay\n2,Oats",
        [f"Shed (d2): {TWO}", "Barn (d2): 1 Hay; 2 Oats"],
    ),
    "low and high": ("csv", "min,max,text\n1.0,3.0,Rope\n4,,Tar", ["found (1d4): 1-3 Rope; 4 Tar"]),
    "weights": (
        "csv",
        "item,weight\nRope,2\nTar,0\nOil,lots",
        [
            "found (1d3): 1-2 Rope; 3 Oil ! Line 3 has a weight of 0 and was left out."
            ' ! Line 4: the weight "lots" is not a whole number and was read as 1.'
        ],
    ),
    "a separator that is named": ("csv", "sep=|\n1|Rope, wet\n2|Tar", ["found (1d2): 1 Rope, wet; 2 Tar"]),
    "an open quote": (
        "csv",
        'roll,result\n1,"Rope\n2,Tar',
        ['found (1d2): 1 "Rope; 2 Tar ! Line 2 opens a quote that is never closed; it was read as text.'],
    ),
    "a title over a header, again": (
        "txt",
        "Shed\nRoll Result\n1 Rope\n2 Tar\nBarn\nRoll Result\n1 Hay\n2 Oats",
        [f"Shed (1d2): {TWO}", "Barn (1d2): 1 Hay; 2 Oats"],
    ),
    "two columns of a page": (
        "txt",
        "d4 Shed\n1 Rope 3 Oil\n2 Tar 4 Rag",
        [f"Shed (d4): {TWO}; 3 Oil; 4 Rag ! Several rows shared a line and were split at their numbers."],
    ),
    "a count that is no row": ("txt", "Shed\n1 Rope\n2 Tar, 3 tins", ["Shed (1d2): 1 Rope; 2 Tar, 3 tins"]),
    "one paragraph": (
        "txt",
        "d4 Shed\n1 Rope, 2 Tar, 3 Oil, 4 Rag",
        [f"Shed (d4): {TWO}; 3 Oil; 4 Rag ! Several rows shared a line and were split at their numbers."],
    ),
    "a broken word": ("txt", "1. Ro-\npe\n2. Tar", ["found (1d2): 1 Ro-pe; 2 Tar"]),
    "a footer": (
        "txt",
        "1. Rope\n2. Tar\n\nPage nine",
        [f'found (1d2): {TWO} ! Line 4 belongs to no row and was left out: "Page nine".'],
    ),
    "a title apart": (
        "txt",
        "Shed\n\nRope\nTar",
        [f'Shed (1d2): {TWO} ! "Shed" stands apart and was read as the title, not as a row.'],
    ),
    "two lists": ("txt", "Shed:\nRope\nTar\n\nBarn:\nHay", [f"Shed (1d2): {TWO}", "Barn (1d1): 1 Hay"]),
    "the 0 of a d10": ("txt", "1-9 Rope\n0. Tar", ["found (1d10): 1-9 Rope; 10 Tar"]),
    "00 printed first": ("txt", "00. Tar\n01-99. Rope", ["found (1d100): 1-99 Rope; 100 Tar"]),
    "from zero": (
        "txt",
        "d10\n0-4 Rope\n5-9 Tar",
        ["found (1d10-1): 0-4 Rope; 5-9 Tar ! The rows run from 0 to 9, so d10 was read as 1d10-1."],
    ),
    "a bell without dice": (
        "txt",
        "2-7 Rope\n8-12 Tar",
        [
            "found (2d6): 2-7 Rope; 8-12 Tar ! No dice are named and the rows run from 2 to 12,"
            " so 2d6 is rolled."
        ],
    ),
    "backwards": (
        "txt",
        "3-1 Rope\n4. Tar",
        ["found (1d4): 1-3 Rope; 4 Tar ! The range 3-1 runs backwards and was read as 1-3."],
    ),
    "weights in Foundry": (
        "json",
        results({"text": "Rope", "weight": 2}, {"text": "Tar", "weight": "x"}),
        ['Shed (1d3): 1-2 Rope; 3 Tar ! Result 2 has the weight "x", read as 1.'],
    ),
    "a result with no range": (
        "json",
        results({"text": "Rope", "range": [1, 2]}, {"text": "Tar"}),
        ['Shed (1d2): 1-2 Rope ! Result 2 has no range and was left out: "Tar".'],
    ),
    "drawn once": (
        "json",
        results("Rope", "Tar", replacement=False),
        [f"Shed (1d2): {TWO} ! Foundry draws each row of this table once; here a row can come up again."],
    ),
    "a name and a description": (
        "json",
        results({"name": "Rope", "description": "wet"}),
        ["Shed (1d1): 1 Rope: wet"],
    ),
    "a compendium's edits": (
        "db",
        "\n".join(
            map(
                json.dumps,
                [
                    results("Old", _id="a"),
                    results("Gone", _id="b"),
                    results("Rope", _id="a"),
                    {"$$deleted": True, "_id": "b"},
                ],
            )
        ),
        ["Shed (1d1): 1 Rope"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_all_of_it_is_read(read, case):
    suffix, text, tables = CASES[case]
    assert read(suffix, text) == tables


def test_a_link_back_to_its_source_is_an_alias(tmp_path):
    path = tmp_path / "found.json"
    path.write_text(json.dumps(results("Rope", flags={"core": {"sourceId": "RollTable.abc"}})))
    assert read_tables(path)[0].aliases == ("abc", "found")


@pytest.mark.parametrize(("face", "text"), [(1, "Rope"), (3, "Rope"), (4, "Tar")])
def test_a_table_of_gaps_is_drawn_from_by_the_width_of_its_rows(tmp_path, face, text):
    path = tmp_path / "found.txt"
    path.write_text("d100\n1-3 Rope\n4. Tar")
    assert roll_table("found", read_tables(path), lambda sides: face if sides == 4 else 99).text == text


def test_a_folder_of_nothing_names_what_it_left_out(tmp_path):
    (tmp_path / "broken.json").write_text('{"a": ')
    with pytest.raises(Refusal, match=r"(?s)holds no random table.*broken.json"):
        read_tables(tmp_path)

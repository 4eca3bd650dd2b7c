import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deadlog.events.errors import Refusal
from deadlog.scenarios.random_tables.ranges import spans_in
from deadlog.scenarios.random_tables.reading import read_tables
from deadlog.scenarios.random_tables.rolling import roll_table

SAMPLES = Path(__file__).parent / "samples"
CLEAN = [(1, 2, "Gauze, sterile"), (3, 3, "Iodine"), (4, 6, "Nothing")]


@pytest.fixture
def read(tmp_path):
    def read(text, suffix="txt"):
        path = tmp_path / f"found.{suffix}"
        path.write_text(text, encoding="utf-8")
        return read_tables(path)

    return read


def rows(table):
    return [(row.low, row.high, row.text) for row in table.rows]


def test_the_markdown_sample():
    pantry, cellar = read_tables(SAMPLES / "pantry.md")
    assert (pantry.name, pantry.dice, len(pantry.rows), pantry.warnings) == ("Kitchen finds", "1d6", 3, ())
    assert rows(cellar) == [(1, 1, "Rope | twine"), (2, 4, "Damp")]


def test_the_pasted_sample():
    (table,) = read_tables(SAMPLES / "pasted.txt")
    assert (table.name, table.dice, table.warnings) == ("Street corner", "d100", ())
    assert rows(table) == [(1, 50, "Empty"), (51, 100, "An ambulance with its doors still open")]


def test_the_spreadsheet_sample():
    (table,) = read_tables(SAMPLES / "spreadsheet.csv")
    assert (table.name, table.warnings) == ("Armoire à pharmacie", ("3 has no row, and is rolled again.",))
    assert rows(table) == [(1, 2, "Gaze stérile"), (4, 6, "Iode; un flacon")]


def test_the_foundry_sample():
    (table,) = read_tables(SAMPLES / "foundry.json")
    assert rows(table) == [(1, 2, "A road map"), (3, 4, "[[1d4]] mints & a coin")]
    assert table.warnings == ("5 has no row (the top of the dice), and is rolled again.",)


@pytest.mark.parametrize(
    ("cell", "spans"),
    [
        ("1 — 3", [(1, 3)]),
        ("1--3", [(1, 3)]),
        ("-3--1", [(-3, -1)]),
        ("−1 to 2", [(-1, 2)]),
        ("96-00", [(96, 100)]),
        ("00", [(100, 100)]),
        ("9-0", [(9, 10)]),
        ("12+", [(12, None)]),
        ("2 or less", [(None, 2)]),
        ("<3", [(None, 2)]),
        ("1, 2, 5", [(1, 2), (5, 5)]),
        ("4.0", [(4, 4)]),
        ('="1-2"', [(1, 2)]),
        ("2 rats", None),
    ],
)
def test_ranges(cell, spans):
    assert spans_in(cell) == spans


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("csv", 'Roll,Result\n1-2,"Gauze, sterile"\n3,Iodine\n4-6,Nothing'),
        ("csv", "1-2;Gauze, sterile\n3;Iodine\n4-6;Nothing"),
        ("csv", "sep=;\nKit\n\n; D6 ; RESULT ;\n; 1-2 ; Gauze, sterile;\n;;\n;3;Iodine;\n;4-6;Nothing;"),
        ("csv", 'Result,Roll\n"Gauze, sterile",1-2\nIodine,3\nNothing,4-6'),
        ("csv", 'min,max,text\n1,2,"Gauze,\nsterile"\n3,,Iodine\n4.0,6.0,Nothing'),
        ("csv", 'Item,Weight\n"Gauze, sterile",2\nIodine,1\nNothing,3'),
        ("csv", "Roll|Result\n1-2|Gauze, sterile\n3|Iodine\n4-6|Nothing"),
        ("csv", "Kit;2024\nW6;Ergebnis\n1-2;Gauze, sterile\n3;Iodine\nW6;Ergebnis\n4-6;Nothing"),
        ("csv", "```csv\nRoll;Result\n1-2;Gauze, sterile\n3;\x1b[32mIodine\x1b[0m\n4-6;Nothing\n```"),
        ("tsv", "d6\tFind\n1-2\tGauze, sterile\n3\tIodine\n4+\tNothing"),
        ("txt", "d6\tFind\td6\tFind\n1-2\tGauze, sterile\t4-6\tNothing\n3\tIodine"),
        ("txt", "Kit (1d6)\n1-2. Gauze,\nsterile\n3) Iodine\n4-6: Nothing"),
        ("txt", "Kit\nd6 Result\n1,2 Gauze, sterile\n3 Iodine\n4–6 Nothing"),
        ("txt", "1-2\nGauze, sterile\n3\nIodine\n4-6\nNothing"),
        ("md", "d6 | Find\n--|--\n**1-2** | *Gauze*,<br>sterile\n3 | [Iodine](a.md)\n4-6 | Nothing"),
        (
            "md",
            "> | DICE: 1D6 | x |\n> |:-|-|\n> |1-2|Gauze, sterile|\n\n> |3|Iodine|\n> | | |\n> |4-6|Nothing|",
        ),
        ("md", "| dice: 1d2;1d3 | x |\n|-|-|\n|1;1-2|Gauze, sterile|\n|1;3|Iodine|\n|2;1-3|Nothing|"),
        ("md", "# Kit\nRoll when hurt.\n\n- 1-2: Gauze, sterile\n- 3: Iodine\n- 4-6: Nothing"),
    ],
)
def test_every_way_to_write_a_table_reads_the_same(read, suffix, text):
    (table,) = read(text, suffix)
    assert (sorted(rows(table)), table.dice.removeprefix("1"), table.warnings) == (CLEAN, "d6", ())


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("txt", "2 candles\nRope, 10 m\n\n3 tins"),
        ("txt", "Finds:\n• 2 candles\n• Rope,\n  10 m\n• 3 tins"),
        ("json", '["2 candles", "Rope, 10 m", "3 tins"]'),
        ("txt", "d3 Finds\n2 candles\nRope, 10 m\n3 tins"),
        ("md", "---\ntags: x\n---\n# Finds\n1. 2 candles\n1. Rope, 10 m\n1. 3 tins"),
        ("csv", 'Item,\n2 candles,\n"Rope, 10 m",\n,\n3 tins,'),
    ],
)
def test_a_plain_list_keeps_the_numbers_in_its_text(read, suffix, text):
    (table,) = read(text, suffix)
    assert rows(table) == [(1, 1, "2 candles"), (2, 2, "Rope, 10 m"), (3, 3, "3 tins")]


def test_a_wrapped_line_may_start_with_a_number(read):
    (table,) = read("d3 Finds\n1 A pistol with\n2 rounds left\n2 A box of\n12 nails\n3 A bag with\n20 coins")
    assert [row.text for row in table.rows] == [
        "A pistol with 2 rounds left",
        "A box of 12 nails",
        "A bag with 20 coins",
    ]


@pytest.mark.parametrize(
    "text", ["d4 Finds\n1 Tin 3 Saw\n2 Map 4 Axe", "d4 Finds\n1. Tin 2. Map 3. Saw 4. Axe"]
)
def test_rows_that_share_a_line_are_split(read, text):
    (table,) = read(text)
    assert sorted(rows(table)) == [(1, 1, "Tin"), (2, 2, "Map"), (3, 3, "Saw"), (4, 4, "Axe")]
    assert "shared a line" in table.warnings[0]


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("txt", "d2 Attic\n1 A\n2 B\nd2 Shed\n1 C\n2 D"),
        ("txt", "Attic:\nA\nB\n\nShed:\nC\nD"),
        ("csv", "Attic\nRoll,Result\n1,A\n2,B\n\nShed\nRoll,Result\n1,C\n2,D"),
        ("md", "|d2|Attic|\n|-|-|\n|1|A|\n|2|B|\n\n|d2|Shed|\n|-|-|\n|1|C|\n|2|D|"),
        ("md", "## Attic\n|d2|x|\n|-|-|\n|1|A|\n|2|B|\n## Shed\n- C\n- D\n^shed"),
    ],
)
def test_several_tables_in_a_file(read, suffix, text):
    found = [(table.name, [row.text for row in table.rows]) for table in read(text, suffix)]
    assert found == [("Attic", ["A", "B"]), ("Shed", ["C", "D"])]


@pytest.mark.parametrize(
    ("text", "dice", "warning"),
    [
        ("d6,x\n1-3,A\n3-6,B", "d6", "1-3 and 3-6 overlap: 3 gives both"),
        ("d6,x\n1-3,A\n6-4,B", "d6", "runs backwards"),
        ("d6,x\n1-6,A\n7,B", "d6", "never rolls 7"),
        ("d6,x\n1-6,A\nTotal,B", "d6", "Line 3 has no roll that can be read"),
        ("d6,x\n1-6,A\n,B", "d6", "joined to the row above"),
        ("d6,x\n1-5,A\n6,", "d6", "has no text"),
        ("d6,x\n1-6,A, B", "d6", "more cells than the header"),
        ('d6,x\n1-3,"A\n4-6,B', "d6", "never closed"),
        ("Finds\nRope", "1d2", "If it is a heading"),
        ("d6 Finds\n1 Rope\n6 Saw", "d6", "2-5 has no row"),
        ("d6+1,x\n2-6,A", "d6+1", "7 has no row"),
        ("Roll,x\n2-6,A\n7-12,B", "2d6", "No dice are named"),
        ("1d66,x\n11-36,A\n41-66,B", "d66", "read as d66"),
        ("d100,x\n00-49,A\n50-99,B", "1d100-1", "read as 1d100-1"),
        ("d2,x\n1,`dice: [[gone]]`\n2,B", "d2", 'calls the table "gone"'),
        ("d2,x\n1,[[1d4+@str]]\n2,B", "d2", "cannot be rolled"),
        ("d2,Up\n1,[[Down]]\n2,B\nd1,Down\n1,[[Up]]", "d2", "loop: Up → Down → Up"),
    ],
)
def test_each_flaw_is_a_warning(read, text, dice, warning):
    table = read(text, "csv")[0]
    assert table.dice == dice
    assert warning in " ".join(table.warnings)


def test_prices_are_not_rolls(read):
    assert rows(read("Item,Price\nRope,1\nAxe,30", "csv")[0]) == [
        (1, 1, "Rope; Price: 1"),
        (2, 2, "Axe; Price: 30"),
    ]


def test_a_d66_table_has_no_gap_at_17(read):
    (table,) = read("11-16 A\n21-66 B")
    assert (table.dice, table.warnings) == ("d66", ())


@pytest.mark.parametrize(
    "cell", ["2-Jan", "Jan-02", "1/2/2024", "2024-01-02", "01. Feb", "02.01.2024", "45293"]
)
def test_a_range_turned_into_a_date_is_named(read, cell):
    with pytest.raises(Refusal, match="turned into a date"):
        read(f"Roll;Result\n{cell};A\n3;B\n4;C", "csv")


@pytest.mark.parametrize(
    "link",
    [
        {"type": 1, "text": "Old name", "collection": "RollTable", "resultId": "abc"},
        {"type": "document", "text": "Old name", "documentCollection": "RollTable", "documentId": "abc"},
        {"type": 2, "text": "Shed", "collection": "module.loot-tables", "resultId": "zzz"},
        {"type": "document", "name": "Old name", "description": "", "documentUuid": "RollTable.abc"},
        {"type": 0, "text": "@RollTable[abc]{Old name}"},
    ],
)
@pytest.mark.parametrize("dump", [json.dumps, lambda tables: "\n".join(map(json.dumps, tables))])
def test_foundry_links_of_every_generation(read, link, dump):
    yard = {"name": "Yard", "formula": "1d1", "results": [{**link, "range": [1, 1]}]}
    shed = {"_id": "abc", "name": "Shed", "results": [{"text": "A rake", "weight": 2}]}
    assert roll_table("Yard", read(dump([yard, shed]), "db"), lambda sides: 1).text == "A rake"


def test_broken_foundry_json_is_repaired_or_placed(read):
    (table,) = read('{"name": "A", "results": [{"text": "a\tb", "range": [1, 1]},]}', "json")
    assert rows(table) == [(1, 1, "a b")]
    assert "comma" in table.warnings[0] and "raw tabs" in table.warnings[1]
    with pytest.raises(Refusal, match="line 2, column 1"):
        read('{"name": "A"\n"results": []}', "json")


def test_a_folder_is_read_with_calls_between_its_files(tmp_path):
    (tmp_path / "yard.md").write_text("|d1|x|\n|-|-|\n|1|`dice: [[shed#^t]]`|\n^t")
    (tmp_path / "shed.md").write_text("|d1|y|\n|-|-|\n|1|A rake|\n^t")
    (tmp_path / "empty.txt").write_text("")
    tables = read_tables(tmp_path)
    assert roll_table("yard", tables, lambda sides: 1).text == "A rake"
    assert "empty.txt" in tables[0].warnings[0]


PIECES = [
    "\n",
    "\n",
    "|",
    "|-|-|",
    ",",
    ";",
    "\t",
    '"',
    " ",
    "1",
    "2",
    "1-3",
    "00",
    "6+",
    "d6",
    "dice: 1d2;1d2",
]
PIECES += ["Roll", "min", "max", "weight", "Rat", "# ", "- ", "^a", "[[a]]", "`dice: [[x#^a]]`", ":", "1. "]


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from(["md", "csv", "txt"]))
def test_any_text_gives_tables_that_roll_or_our_own_error(tmp_path_factory, text, suffix):
    path = tmp_path_factory.getbasetemp() / f"any.{suffix}"
    path.write_text(text, encoding="utf-8")
    try:
        tables = read_tables(path)
        drawn = roll_table(tables[0].name, tables, lambda sides: 1)
    except Refusal as error:
        assert path.name in str(error) or "loop" in str(error)
    else:
        assert drawn.text and all(row.low <= row.high for table in tables for row in table.rows)

"""Tables that share a grid, and other programs' formats and dialects."""

import json
from pathlib import Path

import pytest

from deadlog.engine.notation.roller import roll
from deadlog.events.errors import Refusal
from deadlog.scenarios.random_tables.formats.foundry import translated
from deadlog.scenarios.random_tables.reading import read_tables
from deadlog.scenarios.random_tables.rolling import roll_table
from tests.scenarios.random_tables.test_layouts import said
from tests.support import Table

SAMPLES = Path(__file__).parent / "samples"


def faces(*values):
    left = list(values)
    return lambda sides: left.pop(0)


@pytest.mark.parametrize(
    ("file", "tables"),
    [
        ("side-by-side.md", ["Cupboard (1d6): 1 Rice; 2 Tape; 3 Salt; 4 Soap; 5 Rope; 6 Mice"]),
        ("datasworn.json", ["Shed (1d6): 1-5 Empty; 6 A generator"]),
        ("vault", ["Barn Finds (1d2): 1 Hay; 2 A fork"]),
        ("van.txt", ["The van holds... (d4): 1 Tools; 2 Blankets; 3 Paint; 4 Nothing"]),
        (
            "names.md",
            [
                "Names (1d3): 1 Ida; Last: Marsh; 2 Tom; Last: Reed; 3 Una",
                "Names: First (1d3): 1 Ida; 2 Tom; 3 Una",
                "Names: Last (1d2): 1 Marsh; 2 Reed",
            ],
        ),
        (
            "regions.md",
            [
                "Who is home: City (1d6): 1-2 Nobody; 3-5 A family; 6 A gang",
                "Who is home: Suburb (1d6): 1-3 Nobody; 4-5 A family; 6 A gang",
                "Who is home: Farm (1d6): 1-5 Nobody; 6 A family",
            ],
        ),
    ],
)
def test_the_samples(file, tables):
    assert [said(table) for table in read_tables(SAMPLES / file)] == tables


def test_yaml_is_refused_with_the_way_out():
    with pytest.raises(Refusal, match=r"YAML.*JSON"):
        read_tables(SAMPLES / "datasworn.yaml")


@pytest.mark.parametrize(
    ("file", "line", "text"),
    [
        ("column-call.md", "table Stranger @ 2 1", "A medic with gauze"),
        ("column-call.md", "table Stranger @ 1 2", "A farmer with a sickle"),
        ("names.md", "table last @ 2", "Reed"),
        ("names.md", "table names first @ 3", "Una"),
        ("regions.md", "table Farm @ 4", "Nobody"),
        ("regions.md", "table City @ 4", "A family"),
        ("noise.md", "table Noise +2 @ 5", "A horde"),
        ("noise.md", "table Noise+9 @ 6", "A horde"),
        ("noise.md", "table Noise -1 @ 4", "Quiet"),
        ("noise.md", "table Noise -5 @ 1", "Quiet"),
        ("noise.md", "table Noise @ 6", "A walker"),
    ],
)
def test_rolling_on_them(file, line, text):
    table = Table("d6")
    table.do(f'import "{SAMPLES / file}"')
    assert table.do(line)[0].text == text


FOUR = "found (1d4): 1 a; 2 b; 3 c; 4 d"


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        ("|1|a|2|b|\n|3|c|4|d|", [FOUR]),
        ("|1|a| |3|c|\n|2|b| |4|d|", [FOUR]),
        ("|1|a|3|c|4|d|\n|2|b|||||", [FOUR]),
        ("| | |\n|-|-|\n|1. a|3. c|\n|2. b|4. d|", [FOUR]),
        ("|#|Thing|#|Thing|\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|d|", [FOUR.replace("found", "Thing")]),
        ("|d2|Hat|d2|Coat|\n|-|-|-|-|\n|1|a|1|c|\n|2|b|2|d|", ["Hat (d2): 1 a; 2 b", "Coat (d2): 1 c; 2 d"]),
        ("|d2|1|2|\n|-|-|-|\n|1|a|b|\n|2|c|d|", [FOUR]),
        ("|d2|Result|Price|\n|-|-|-|\n|1|a|1|\n|2|b|2|", ["found (d2): 1 a; Price: 1; 2 b; Price: 2"]),
        (
            "|d2|Result|Night|\n|-|-|-|\n|1|a|1-3|\n|2|b|4-6|",
            [
                "found (d2): 1 a; Night: 1-3; 2 b; Night: 4-6"
                " ! Column 3 looks like rolls too, and was read as text."
            ],
        ),
    ],
)
@pytest.mark.parametrize("suffix", ["md", "csv"])
def test_a_grid_is_read_alike_from_a_note_and_a_spreadsheet(tmp_path, suffix, text, tables):
    if suffix == "csv":
        rows = [row[1:-1].replace("|", ",") for row in text.split("\n") if not row.startswith("|-")]
        text = "\n".join(rows)
    (path := tmp_path / f"found.{suffix}").write_text(text)
    assert [said(table) for table in read_tables(path)] == tables


def test_a_datasworn_package_keeps_its_links_and_tells_namesakes_apart(tmp_path):
    def oracle(path, *texts, **more):
        rows = [{"roll": {"min": n, "max": n}, "text": text, **more} for n, text in enumerate(texts, 1)]
        name = path.rpartition("/")[2].title()
        head = {"_id": f"oracle_rollable:farm/{path}", "type": "oracle_rollable", "name": name}
        return {**head, "dice": f"1d{len(rows)}", "rows": [*rows, {"roll": None, "text": "unused"}]}

    further = [{"oracle": "oracle_rollable:farm/barn/find", "auto": True, "number_of_rolls": 2}]
    shed = {"find": oracle("shed/find", "Tar", "[Finds](datasworn:oracle_rollable:farm/barn/find)")}
    barn = {
        "find": oracle("barn/find", "Hay", text2="damp"),
        "loft": oracle("barn/loft", "Bales", oracle_rolls=further),
    }
    collections = {"shed": {"name": "Shed", "contents": shed}, "barn": {"name": "Barn", "contents": barn}}
    (path := tmp_path / "farm.json").write_text(json.dumps({"_id": "farm", "oracles": collections}))
    tables = read_tables(path)
    assert [(table.name, table.warnings) for table in tables] == [
        ("Shed: Find", ()),
        ("Barn: Find", ()),
        ("Loft", ()),
    ]
    assert roll_table("shed find", tables, faces(2, 1)).text == "Hay: damp"
    assert roll_table("loft", tables, faces(1, 1, 1)).text == "Bales: Hay: damp, Hay: damp"


@pytest.mark.parametrize(
    ("formula", "thrown", "total"),
    [
        ("1d6x6", (6, 2), 8),
        ("1d6x", (6, 6, 1), 13),
        ("1d6x>=5", (5, 1), 6),
        ("1d6r1", (1, 1), 1),
        ("1d6rr1", (1, 1, 4), 4),
        ("3d6cs>=5", (5, 6, 1), 2),
        ("3d6cs", (5, 6, 1), 1),
        ("3d6cs>4df=1", (5, 6, 1), 1),
        ("2d6xcs>=5", (6, 1, 5), 2),
        ("4d6kh3 + 2", (1, 2, 3, 4), 11),
        ("2d6min2", (1, 3), 5),
    ],
)
def test_foundrys_dialect(formula, thrown, total):
    assert roll(translated(formula), faces(*thrown)).total == total


def test_a_foundry_table_is_read_in_that_dialect_and_without_its_markup(tmp_path):
    text = "<pre>[[/r 1d6x6]] rats</pre><del>and a cat</del>"
    results = [{"range": [1, 6], "text": text}, {"range": [1, 6], "text": "[[1d6xo]]"}]
    (path := tmp_path / "rats.json").write_text(json.dumps({"formula": "1d6r1", "results": results}))
    (table,) = read_tables(path)
    assert (table.dice, table.rows[0].text) == ("1d6ro1", "[[/r 1d6!6]] rats")
    assert "cannot be rolled" in table.warnings[-1]


def test_a_datasworn_range_may_be_written_with_a_point(tmp_path):
    rows = [{"min": 1.0, "max": 2.0, "text": "a"}]
    (path := tmp_path / "x.json").write_text(json.dumps({"name": "X", "oracle_type": "", "rows": rows}))
    assert [said(table) for table in read_tables(path)] == ["X (1d2): 1-2 a"]

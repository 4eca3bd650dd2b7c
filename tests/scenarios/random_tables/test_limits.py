"""Each guess and limit of the table readers, from both sides."""

import pytest

from deadlog.events.errors import Refusal
from deadlog.scenarios.random_tables import draft as drafts
from deadlog.scenarios.random_tables import rolling
from deadlog.scenarios.random_tables.draft import Draft, digit_sizes, finish
from deadlog.scenarios.random_tables.formats.columns import Grid, tables_in
from deadlog.scenarios.random_tables.formats.datasworn import read_datasworn
from deadlog.scenarios.random_tables.formats.delimited import read_delimited, separator_of
from deadlog.scenarios.random_tables.formats.foundry import read_foundry
from deadlog.scenarios.random_tables.formats.grid import read_grid
from deadlog.scenarios.random_tables.model import Row, Table
from deadlog.scenarios.random_tables.ranges import spans_in


def grid(text):
    """Lines end in a slash, and the first is the header."""
    header, *body = (line.split("|") if line else [] for line in text.split("/"))
    return Grid(header, list(enumerate(body, 2)))


def rows(draft):
    return "; ".join(f"{low}{f'-{high}' * (high != low)} {text}" for (low, high), text in draft.rows)


def finished(dice, *cells):
    return finish(Draft("Shed", dice, [(span, "Hay") for cell in cells for span in spans_in(cell)]))


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("/1|a/x|b", 0),
        ("/1|a/x|b/y|c", None),
        ("/a|1/b|2", 1),
        ("/a|0/b|1", 1),
        ("/a|2/b|3", None),
        ("/a|1/b|1", None),
        ("/a|1/b|x", None),
        ("/a|1/b|2/c|x", 1),
        ("Find|Cost/a|1/b|2", None),
        ("Find|Roll/a|5/b|2", 1),
        ("Find|Low/a|5/b|2", 1),
        ("Find|Loot d6/a|5/b|2", 1),
        ("Roll|Find/a|b/c|d", None),
        ("Weight|Find/1|a/2|b", None),
    ],
)
def test_which_column_holds_the_rolls(text, column):
    assert grid(text).roll_column == column


@pytest.mark.parametrize(("before", "column"), [(39, 39), (40, None)])
def test_rolls_are_looked_for_in_forty_columns(before, column):
    assert grid(f"{'Find|' * before}Roll/{'a|' * before}1").roll_column == column


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("d4|Find|d4|Find/1|a|3|c/2|b|4|d", ["1a 2b 3c 4d"]),
        ("d4|Find|d4|Find/1|a|2|b/3|c|4|d", ["1a 2b 3c 4d"]),
        ("d4|Find|d4|Find/1|a|3|c/2|b|-|", ["1a 2b 3c"]),
        ("d2|Find|d2|Find/1|a|1|c/2|b|2|d", ["1a 2b", "1c 2d"]),
        ("d4|Find|d4|Foe/1|a|3|c/2|b|4|d", ["1a 2b", "3c 4d"]),
        ("d2|Find|Foe d2|Foe/1|a|1|c/2|b|2|d", ["1a 2b", "1c 2d"]),
        ("d2|Find|Cost|Foe/1|a|1|c/2|b|2|d", ["1a1c 2b2d"]),
        ("d2|Find|d2|Foe/1|a|2|c/2|b|1|d", ["1a2c 2b1d"]),
        ("d2|Find|d2/1|a|1/2|b|2", ["1a1 2b2"]),
        ("Day|Night|Find/1|1-2|a/2|3|b", ["1a 2b", "1-2a 3b"]),
        ("Day|Night|Find/1|2|a/2|3|b", ["12a 23b"]),
        ("Roll|Night|Find/1|1|a/2|2|b", ["11a 22b"]),
        ("/1 a|3 c/2 b|4 d", ["1a 2b 3c 4d"]),
        ("1 a|3 c/2 b|4 d", ["1a 2b 3c 4d"]),
        ("/1 a|3 c/2 b|", ["1 a3 c 2 b"]),
        ("/2 a|4 c/3 b|5 d", ["2 a4 c 3 b5 d"]),
        ("/1 a|3 c/2 b|3 d", ["1 a3 c 2 b3 d"]),
        ("d2|1|2/1|a|b/2|c|d", ["1;1a 1;2b 2;1c 2;2d"]),
        ("d2|1/1|a/2|c", ["1a 2c"]),
        ("d2|1|2+/1|a|b/2|c|d", ["1ab 2cd"]),
    ],
)
def test_which_tables_a_grid_holds(text, parts):
    assert [" ".join("".join(cells) for _, cells in part.body) for part in tables_in(grid(text))] == parts


def test_a_two_way_table_has_a_die_as_large_as_each_sides_last_roll():
    (table,) = tables_in(grid("Roll|1|2|3, 5-6/1|a|b|c/2-4|d|e|f"))
    assert table.header[0] == "1d4;1d6"


@pytest.mark.parametrize(
    ("text", "read", "warning"),
    [
        ("Find|Weight/a|2/b|3 %/c|1.0", "1-2 a; 3-5 b; 6 c", ""),
        ("Find|Weight/a|0/b|2", "1-2 b", "Line 2 has a weight of 0"),
        ("Find|Weight/a|2/b|1.5", "1-2 a; 3 b", 'Line 3: the weight "1.5"'),
        ("Low|High|Find/1.0|2.0|a/3||b", "1-2 a; 3 b", ""),
        ("d2|Find/1|a|b/|/2|c", "1 a | b; 2 c", "Line 2 has more cells"),
        ("d2|Find/1|a/|b/2|c", "1 a b; 2 c", "Line 3 has no roll and was joined"),
        ("d2|Find/|a/1|b", "1 b", "Line 2 has no roll that can be read"),
        ("d2|Find|Number/1|a|1-2/2|b|3", "1 a; Number: 1-2; 2 b; Number: 3", "Column 3 looks like rolls"),
        ("d2|Find|Number/1|a|1-2", "1 a; Number: 1-2", ""),
        ("d2|Find|Effect/1|a|b", "1 a; b", ""),
    ],
)
def test_what_a_grids_rows_say(text, read, warning):
    draft = read_grid(grid(text))[0]
    assert (rows(draft), [one[: len(warning)] for one in draft.warnings]) == (read, [warning] * bool(warning))


@pytest.mark.parametrize(
    ("cells", "columns"), [(("x", "y", "3"), ["Find", "Foe"]), (("x", "2", ""), []), (("", "", ""), [])]
)
def test_a_column_that_is_mostly_words_can_be_rolled_alone(cells, columns):
    whole, *alone = read_grid(grid("d6|Find|Foe/1|a|{}/2|b|{}/3|c|{}".format(*cells)), "Shed")
    assert (whole.spare, whole.column) == (False, "")
    assert [(one.name, one.dice, one.column, one.spare) for one in alone] == [
        ("Shed", "d6", column, True) for column in columns
    ]


@pytest.mark.parametrize(
    ("other", "roll", "date"),
    [(1000, 36000, True), (1001, 36000, False), (1, 35999, False), (1, 54999, True), (1, 55000, False)],
)
def test_a_roll_is_a_lost_date_only_among_small_ones(other, roll, date):
    sheet = grid(f"Roll|Find/{other}|a/{roll}|b")
    if date:
        with pytest.raises(Refusal, match=f'"{roll}" looks like'):
            read_grid(sheet)
    else:
        assert rows(read_grid(sheet)[0]) == f"{other} a; {roll} b"


@pytest.mark.parametrize(
    ("text", "in_prose", "in_a_sheet"),
    [
        ("1;a\n2;b\nx\ny", ";", ";"),
        ("1;a\n2;b\n3;c\nx\ny\nz", None, ";"),
        ("1;a\nx\ny", None, ";"),
        ("1,2 a\n3,4 b", None, ","),
        ("Name;Colour\na;b", None, ";"),
        ("x;y\nx;y\nName;Weight", ";", ";"),
        ("x;y\nx;y\nx;y\nName;Weight", None, None),
        ("sep=:\n1,a", ":", ":"),
    ],
)
def test_prose_needs_more_evidence_of_a_separator(text, in_prose, in_a_sheet):
    assert [separator_of(text, spreadsheet=known) for known in (False, True)] == [in_prose, in_a_sheet]


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        ("Roll,Find/1,a/Roll,Find/2,b", [("Find", "1 a; 2 b")]),
        ("Roll,Find/1,a/Roll,Find/1,b", [("Find", "1 a"), ("Find", "1 b")]),
        ("Roll,Find/1,a/Roll,Foe/2,b", [("Find", "1 a"), ("Foe", "2 b")]),
        ("# Shed/Roll,Find/1,a/Barn/Roll,Find/1,b", [("Shed", "1 a"), ("Barn", "1 b")]),
        ("Shed,2/Roll,Find/1,a", [("Shed 2", "1 a")]),
        ("1,a/2,b/Roll,Foe/1,c", [("", "1 a; 2 b"), ("Foe", "1 c")]),
        (",Roll,,Find,/,1,,a,", [("Find", "1 a")]),
        ("Roll,Find", []),
    ],
)
def test_where_a_sheet_starts_another_table(text, tables):
    assert [(one.name, rows(one)) for one in read_delimited(text.replace("/", "\n"), ",")] == tables


@pytest.mark.parametrize(
    ("cells", "dice", "warned"),
    [
        (["2-8"], "2d4", True),
        (["2-12"], "2d6", True),
        (["3-24"], "3d8", True),
        (["2-20"], "2d10", True),
        (["2-24"], "2d12", True),
        (["4-80"], "4d20", True),
        (["5-30"], "1d30", True),
        (["2-13"], "1d13", True),
        (["2-10"], "1d10", True),
        (["0-5"], "1d6-1", False),
        (["-2 to 3"], "1d6-3", False),
        (["11-61"], "d66", False),
        (["11-56"], "1d56", True),
        (["12-66"], "1d66", True),
        (["1-9", "0"], "1d10", False),
        (["00", "1-99"], "1d100", False),
    ],
)
def test_unnamed_dice_are_guessed_from_the_rows(cells, dice, warned):
    table = finished("", *cells)
    assert (table.dice, any("No dice are named" in one for one in table.warnings)) == (dice, warned)


@pytest.mark.parametrize(
    ("named", "cell", "dice"),
    [
        ("1d66", "11-66", "d66"),
        ("1d66", "10-66", "1d66"),
        ("d66", "11-66", "d66"),
        ("d66", "10-66", "1d66"),
        ("1d100", "0-99", "1d100-1"),
        ("d%", "0-99", "1d100-1"),
        ("1d10", "0-9", "1d10-1"),
        ("1d10", "0-10", "1d10"),
    ],
)
def test_named_dice_give_way_to_the_rows(named, cell, dice):
    table = finished(named, cell)
    assert (table.dice, any("was read as" in one for one in table.warnings)) == (dice, dice != named)


@pytest.mark.parametrize(("gaps", "last"), [(50, "100 has no row (the top"), (51, "There are 1 more gaps.")])
def test_fifty_warnings_of_a_kind_are_listed(gaps, last):
    warnings = finished(f"1d{2 * gaps}", *map(str, range(1, 2 * gaps, 2))).warnings
    assert (len(warnings), warnings[-1][: len(last)]) == (gaps, last)


def test_a_table_may_reach_its_limit_of_rows(monkeypatch):
    monkeypatch.setattr(drafts, "MAX_ROWS", 4)
    draft = Draft()
    draft.add([(1, 1)] * 4, "Hay")
    assert (len(draft.rows), digit_sizes("d2;1d2")) == (4, [2, 2])
    for more in (lambda: draft.append("Hay"), lambda: digit_sizes("d1;d5"), lambda: digit_sizes("d2;2d2")):
        with pytest.raises(Refusal, match=r"\b4 r"):
            more()


@pytest.mark.parametrize(
    ("limit", "needed", "says"),
    [
        ("MAX_DEPTH", 2, "1 deep"),
        ("MAX_CALLS", 3, "2 calls"),
        ("MAX_TEXT", 8, "7 char"),
        ("MAX_THROWS", 3, "2 dice"),
    ],
)
def test_a_roll_may_reach_each_limit(monkeypatch, limit, needed, says):
    tables = [
        Table("Shed", "1d2", (Row(1, 2, "`dice: 2[[Bin]]`"),)),
        Table("Bin", "1d2", (Row(1, 2, "Hay"),)),
    ]
    monkeypatch.setattr(rolling, limit, needed)
    assert rolling.roll_table("Shed", tables, lambda sides: 1).text == "Hay, Hay"
    monkeypatch.setattr(rolling, limit, needed - 1)
    with pytest.raises(Refusal, match=says):
        rolling.roll_table("Shed", tables, lambda sides: 1)


@pytest.mark.parametrize(("place", "text"), [(2, "Hay"), (3, "Oats"), (4, "Rats")])
def test_after_twenty_misses_a_row_is_drawn_by_its_width(place, text):
    table = Table("Shed", "1d100", (Row(5, 6, "Hay"), Row(7, 7, "Oats"), Row(8, 8, "Rats")))
    drawn = rolling.roll_table("Shed", [table], {100: 99, 4: place}.get)
    assert (drawn.text, len(drawn.steps)) == (text, 21)


@pytest.mark.parametrize(("depth", "found"), [(23, 1), (24, 0)])
def test_an_oracle_is_looked_for_only_so_deep(depth, found):
    document = {"oracle_type": "table_text", "rows": []}
    for _ in range(depth):
        document = [document]
    assert len(read_datasworn([document])) == found


def test_an_oracles_rows_call_others_only_when_automatic_and_not_linked():
    calls = [{"oracle": "o:bin", "auto": True}, {"oracle": "o:loft"}, {"oracle": "o:hay", "auto": True}]
    found = [{"min": 1.0, "text": "hay", "oracle_rolls": calls}, {"min": None, "text": "a note"}, "rats"]
    (draft,) = read_datasworn([{"type": "oracle_rollable", "rows": found}])
    assert rows(draft) == "1 hay: `dice: 1[[bin]]`"
    assert draft.warnings == ["Row 3 has no range that can be read and was left out."]


def test_foundry_tables_are_looked_for_four_wrappings_deep():
    table = {"results": [{"text": "Hay", "weight": 2.0}, {"text": "Rats", "weight": 0}]}
    (draft,) = read_foundry([[[[table]]]])
    assert (rows(draft), draft.warnings) == ("1-2 Hay; 3 Rats", ['Result 2 has the weight "0", read as 1.'])
    with pytest.raises(Refusal, match="no RollTable"):
        read_foundry([[[[[table]]]]])

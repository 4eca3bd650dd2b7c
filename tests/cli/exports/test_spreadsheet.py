import csv
import io

import pytest

from deadlog.cli.exports import export
from tests.cli.stories import evening, solo, table


def rows(campaign, *, gm=False, delimiter=","):
    text = export(campaign.log, "csv", gm=gm).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter))


def test_the_gms_edition_has_a_row_for_every_event_of_the_log():
    events = [(str(entry.seq), event.tag) for entry in evening().log.entries() for event in entry.events]
    sheet = rows(evening(), gm=True)
    assert [(row["entry"], row["type"]) for row in sheet] == events
    assert {row["who"] for row in sheet if row["withdrawn"]} == {"Mara"}
    assert [row["type"] for row in sheet if row["secret"]] == ["noted", "condition_gained"]


def test_the_players_edition_has_the_rest_and_no_gap():
    standing = [row for row in rows(evening(), gm=True) if not (row["secret"] or row["withdrawn"])]
    sheet = rows(evening())
    assert [row["type"] for row in sheet] == [row["type"] for row in standing if row["type"] != "undone"]
    assert [int(row["row"]) for row in sheet] == list(range(1, len(sheet) + 1))
    assert "entry" not in sheet[0]


def test_the_columns_add_up_to_the_stores():
    food = [row for row in rows(solo()) if row["subject"] == "food" and row["type"].startswith("stores")]
    assert sum(int(row["gained"] or 0) - int(row["lost"] or 0) for row in food) == solo().state.stores["food"]


def test_a_row_holds_the_events_facts():
    row = next(row for row in rows(evening()) if row["cause"] == "rats")
    wanted = {"day": "3", "time": "06:00", "session": "2", "before": "22", "after": "19", "lost": "3"}
    assert wanted.items() <= row.items()
    roll = rows(table("roll 2d6+1 @ 3 5"))[-1]
    assert {"dice": "d6 d6", "faces": "3 | 5", "typed": "yes", "total": "9"}.items() <= roll.items()


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "＝1+1", "x;=1+1", "x; -2+3"])
def test_no_cell_is_a_formula_whichever_the_separator(text):
    campaign = table(f'random "{text}"', f"journal {text}", f"stock food 3 {text}", rules="d6")
    data = export(campaign.log, "csv", gm=True).decode()
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(data), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@＝"))]
    assert rows(campaign)[-1]["cause"].replace("'", "") == text


def test_accents_bring_the_mark_that_excel_needs_and_quotes_survive():
    campaign = table('journal Zoë said "run, now"')
    assert export(campaign.log, "csv", gm=False).startswith(b"\xef\xbb\xbfrow,day,")
    assert rows(campaign)[-1]["text"] == 'Zoë said "run, now"'
    assert export(table().log, "csv", gm=False).startswith(b"row,day,")

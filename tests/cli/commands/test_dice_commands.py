import json
from pathlib import Path

import pytest

from deadlog.cli.main import run
from deadlog.cli.repl.interpreter import Interpreter
from deadlog.cli.repl.queries.freeform import QUERIES
from deadlog.cli.terminal.output import plain
from deadlog.events.errors import Refusal
from tests.support import Table

SAMPLES = Path(__file__).parents[2] / "scenarios" / "random_tables" / "samples"


@pytest.fixture
def deadlog(capsys):
    def call(*arguments, status=0):
        assert run([str(argument) for argument in arguments]) == status
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out) if "--json" in arguments else printed.out

    return call


@pytest.mark.parametrize(
    ("dice", "typed", "total", "faces"),
    [
        ("d20 adv", "4,17", 17, [4, 17]),
        ("d%", "00", 100, [100]),
        ("-2d6kh1", "2 5", -5, [2, 5]),
        ("4dF", "-1,0,+,1", 1, [-1, 0, 1, 1]),
        ("d66", "3,5", 35, [3, 5]),
    ],
)
def test_roll_with_typed_faces(deadlog, dice, typed, total, faces):
    rolled = deadlog("roll", *dice.split(), "--faces", typed, "--json")
    assert (rolled["total"], rolled["faces"]) == (total, faces)


def test_roll_shows_dropped_dice_and_rolls_missing_ones(deadlog):
    assert deadlog("roll", "4d6dl1+2", "--faces", "6,1,3,4") == "4d6dl1 [6, (1), 3, 4] + 2 = 15\n"
    assert "rolled the last 1" in deadlog("roll", "2d6", "--faces", "6")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["roll", "d6", "--faces", "7"], "not 7"),
        (["roll", "d6", "--faces", "²"], "not ²"),
        (["roll", "d6", "--faces", "1,2"], "left over"),
        (["roll", "d6", "--fases", "1"], "--fases"),
        (["roll", "2d6+"], "character 5"),
        (["odds", "50d100"], "limit"),
        (["table", "gone.md"], "no such file"),
        (["table", SAMPLES / "pantry.md", "celar"], "Did you mean Cellar"),
    ],
)
def test_a_refusal_names_its_cause(deadlog, arguments, cause):
    assert cause in deadlog(*arguments, status=2)


def test_odds(deadlog):
    assert deadlog("odds", "2d2", "--json")["distribution"] == {"2": 0.25, "3": 0.5, "4": 0.25}
    lines = deadlog("odds", "2d6 vs 8").splitlines()
    assert lines[6].split() == ["7", "16.67%", "58.33%", "#" * 40]
    assert "8 or more is 41.67%" in lines[-1]


@pytest.mark.parametrize("dice", ["d100", "10d10", "d6!", "d20*d20", "d1000"])
def test_a_wide_histogram_fits_a_screen_and_loses_nothing(deadlog, dice):
    bars = [line for line in deadlog("odds", dice).splitlines() if "%" in line]
    shares = [next(word for word in line.split() if "%" in word) for line in bars]
    assert len(bars) <= 20 and max(map(len, bars)) < 80
    assert sum(float(share.strip("<%")) for share in shares) == pytest.approx(100, abs=0.2)


def test_table_shows_and_rolls(deadlog):
    (table,) = deadlog("table", SAMPLES / "spreadsheet.csv", "--json")["tables"]
    assert table["rows"][0] == {"low": 1, "high": 2, "text": "Gaze stérile"}
    assert "Warning: 3 has no row" in deadlog("table", SAMPLES / "spreadsheet.csv")
    assert deadlog("table", SAMPLES / "pantry.md", "--faces", "6,1").startswith("Kitchen finds: Rope | twine")
    assert deadlog("table", SAMPLES, "cellar", "--roll").startswith("Cellar: ")


def test_the_json_of_a_table_reads_back(deadlog, tmp_path):
    first = deadlog("table", SAMPLES / "pasted.txt", "--json")
    (tmp_path / "pasted.json").write_text(json.dumps(first), encoding="utf-8")
    assert deadlog("table", tmp_path / "pasted.json", "--json") == first


def ask(table, query, **arguments):
    lines = []
    interpreter = Interpreter(table.campaign, None, lambda line, hang: lines.append(plain(line)))
    session = interpreter.session
    next(each for each in QUERIES if each.name == query).run(session, **arguments)
    return "\n".join(lines)


def test_odds_in_play():
    table = Table("zombieworld")
    stats = {"brawn": 1, "body": 2, "brains": 0, "guts": 1, "sway": -1}
    table.add({"rules": "zombieworld", "name": "Wren", "attributes": stats})
    # 2d6+1 makes 7 on 26 of 36 throws.
    assert ask(table, "odds", what="wren guts").startswith("Wren: 72% (")
    assert "41.67%" in ask(table, "odds", what="2d6 vs 8")
    with pytest.raises(Refusal, match="character 5"):
        ask(table, "odds", what="2d6+")
    with pytest.raises(Refusal, match="no character called"):
        ask(table, "odds", what="nobody search")


@pytest.mark.parametrize("gm", [True, False])
def test_only_a_gm_sees_the_secret_notebook(gm):
    table = Table("zombieworld", gm=gm)
    for line in ("clock add Dusk 4", "thread add The bus", "secret clock add Mole", "secret thread add Mole"):
        table.do(line)
    table.do(f'secret import "{SAMPLES / "pasted.txt"}"')
    assert ask(table, "clocks").startswith("Dusk  [....] 0/4")
    assert ask(table, "threads").startswith("- The bus")
    assert [ask(table, query).endswith("(secret)") for query in ("clocks", "threads", "tables")] == [gm] * 3

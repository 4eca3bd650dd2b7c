import tomllib
from pathlib import Path

from deadlog.engine.mechanics import cast
from deadlog.events.rolls import Checked
from tests.support import Table

COLE = tomllib.loads((Path(__file__).parent / "samples" / "cole.toml").read_text(encoding="utf-8"))


def seated(*lines, kind="average", gear=("club",), sheet=None, **setup):
    """Ann, average in all things, and the zombie z1 within reach."""
    table = Table("d6", **setup)
    table.add({"name": "Ann", "gear": list(gear), **(sheet or {})})
    table.run(lambda play: cast.spawn(play, kind))
    for line in lines:
        table.do(line)
    return table


def result(table):
    """The row that the first roll came to."""
    return table.all(Checked)[0].note


def total(table):
    return table.all(Checked)[0].total


def shown(table, who):
    return table.rules.sheets.portray(table.state, table[who])


def toughness(table, who="ann"):
    return table[who].pools["toughness"].now

import tomllib
from pathlib import Path

from deadlog.engine.mechanics import cast, tactics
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


def moves(table, who="ann"):
    return {move.key: move for move in tactics.moves(table.rules.combat.tactics, table.state, table[who])}


def act(table, rule, *who, faces=(), more=()):
    """Call a rule with those characters, and give what it returned."""
    given = []
    table.run(lambda play: given.append(rule(play, *(play[one] for one in who), *more)), faces)
    return given[-1] if given else None

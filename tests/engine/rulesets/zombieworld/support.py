import tomllib
from pathlib import Path

from deadlog.engine.mechanics import cast, tactics, turn_order
from deadlog.events.campaign import Narrated
from deadlog.events.records import Place
from deadlog.events.rolls import Checked
from deadlog.events.world import MissionBegan, PlaceLearned
from tests.support import Table

# Brawn +1, body +2, brains 0, guts +1, sway -1.
WREN = tomllib.loads((Path(__file__).parent / "samples" / "wren.toml").read_text(encoding="utf-8"))


def seated(*lines, others=(), **setup):
    """Wren, anyone else with the same stats, and the zombie z1."""
    table = Table("zombieworld", **setup)
    for name in ("Wren", *others):
        table.add({**WREN, "name": name})
    table.run(lambda play: cast.spawn(play))
    for line in lines:
        table.do(line)
    return table


def solo_fight(**setup):
    table = seated(gm=False, **setup)

    def begin(play):
        cast.equip(play, "wren", play.rules.equipment.make("club"))
        turn_order.begin(play, list(play.state.characters.values()))

    table.run(begin)
    return table


def take(table, who, key, faces=()):
    move = next(
        move for move in tactics.moves(table.rules.combat.tactics, table.state, table[who]) if move.key == key
    )
    return table.run(move.act, faces)


def learn_of_a_shop(table, *, go):
    def learn(play):
        play.emit(PlaceLearned(place=Place("shop", "the shop", "food", stock=9, lead=True)))
        if go:
            play.emit(MissionBegan(place="shop", team=("wren",), visit=1))

    table.run(learn)


def health(table, who):
    return table[who].pools["health"].now


def last_check(table, who="wren"):
    return [check for check in table.all(Checked) if check.who == who][-1]


def told(table):
    return " ".join(event.text for event in table.all(Narrated))


def moves(table, who="wren"):
    return {move.key: move for move in tactics.moves(table.rules.combat.tactics, table.state, table[who])}


def act(table, rule, *who, faces=(), more=()):
    """Call a rule with those characters, and give what it returned."""
    given = []
    table.run(lambda play: given.append(rule(play, *(play[one] for one in who), *more)), faces)
    return given[-1] if given else None


def hurt(table, who, amount):
    act(table, table.rules.health.hurt, who, more=[amount, ""])


def said(table):
    """The keys of the lines told."""
    return [event.text.key for event in table.all(Narrated)]

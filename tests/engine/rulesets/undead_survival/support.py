from deadlog.engine.mechanics import cast, turn_order
from deadlog.events.campaign import Narrated


def play(table, *lines):
    for line in lines:
        table.do(line)
    return table.events


def now(table, pool="hp", who="ines"):
    return table[who].pools[pool].now


def target(table, what, who="ines"):
    return table.do(f"check {who} {what} @ 6")[0].target


def begin_fight(table, *kinds, faces=(), surprised=False):
    """As the day loop starts one."""

    def begin(play):
        party = play.state.survivors
        foes = [cast.spawn(play, kind) for kind in kinds]
        turn_order.begin(play, [*party, *foes], surprised=party if surprised else ())

    table.run(begin, faces)


def bring_to(table, hp, who="ines"):
    """By wounds too small to maim."""
    while (over := now(table, who=who) - hp) > 0:
        table.do(f"hurt {who} {min(over, 11)}")


def make_dying(table, who="ines"):
    bring_to(table, 0, who)
    table.do(f"hurt {who} 1")
    table.decline()


def told(table):
    """The keys of the lines just said."""
    return [said.text.key for said in table.all(Narrated)]

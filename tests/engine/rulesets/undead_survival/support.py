from deadlog.engine.mechanics import cast, turn_order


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

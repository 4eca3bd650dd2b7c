from deadlog.engine.mechanics import tactics


def play(table, *lines):
    for line in lines:
        table.do(line)
    return table.events


def now(table, pool="life", who="theo"):
    return table[who].pools[pool].now


def moves(table, who="theo"):
    return {move.key: move for move in tactics.moves(table.rules.combat.tactics, table.state, table[who])}

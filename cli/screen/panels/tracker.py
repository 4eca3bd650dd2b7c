"""A fight, in the order that they act."""

from deadlog.cli.render.views.tracker import figures, grips
from deadlog.cli.screen.panels.fitting import Section
from deadlog.cli.screen.panels.parts import Sight, ailments, heading, under
from deadlog.cli.screen.panels.party import Bars, party_digest
from deadlog.cli.screen.rows import Row, cells, cut, fit, spread
from deadlog.cli.terminal.output import plain, wrap
from deadlog.engine.mechanics.turn_order import actions_left
from deadlog.engine.text.names import counted, short_name
from deadlog.events.records import Character
from deadlog.scenarios.solo import views

_FEW = (3, 6, 12)  # foes, in the barer forms


def tracker_section(sight: Sight, columns: int) -> Section:
    view = sight.view
    assert view.fight
    cast = view.combatants
    foes = [who for who in cast if who.hostile]
    bars = Bars(sight, [who for who in cast if not who.hostile], columns - 1)
    drawn = {
        who.id: _foe(sight, who, columns) if who.hostile else _friend(sight, who, bars, columns)
        for who in cast
    }
    soonest = _soonest(sight)
    waiting = views.foes_to_come(view)
    top = [_heading(sight, columns), [("", " "), *bars.heading("")]]

    def form(most: int, level: int) -> list[Row]:
        left_out = {who.id for who in soonest[most:]} if len(foes) > most + 1 else set()
        rows = [row for who in cast if who.id not in left_out for row in drawn[who.id][level]]
        more = len(left_out) + waiting
        return [*top[: 1 + bool(level)], *rows, *[[("dim", f" and {more} more")]] * bool(more)]

    return [form(_FEW[0], 0), form(_FEW[0], 1), *(form(most, 1) for most in (*_FEW[1:], len(foes))),
            form(_FEW[1], 2) if len(foes) <= _FEW[1] else form(len(foes), 1), form(len(foes), 2)]  # fmt: skip


def tracker_digest(sight: Sight, columns: int) -> list[Row]:
    """The foes come last, so that they are the last to be cut."""
    foes = [_foe(sight, who, columns)[0][0] for who in _soonest(sight)[: _FEW[0]]]
    return [*party_digest(sight, columns), _heading(sight, columns), *foes]


def _heading(sight: Sight, columns: int) -> Row:
    assert sight.view.fight
    foes = sum(who.hostile for who in sight.view.combatants) + views.foes_to_come(sight.view)
    return heading(f"Round {sight.view.fight.round}", columns, counted(foes, "foe"))


def _soonest(sight: Sight) -> list[Character]:
    """The foes that have hold of somebody, then the foremost, then those whose turn comes soonest."""
    view = sight.view
    assert view.fight
    cast, acting, foremost = view.combatants, view.fight.acting, views.foremost(view)
    turn = next((at for at, who in enumerate(cast) if who.id == acting), 0)
    return sorted(
        (who for who in (*cast[turn:], *cast[:turn]) if who.hostile),
        key=lambda who: (who.id != acting and not grips(view, sight.rules, who), who.id not in foremost),
    )


def _pointer(sight: Sight, who: Character) -> Row:
    """Solo, orders are given for a whole round, so it is nobody's turn."""
    fight = sight.view.fight
    return [("key", "▸" if fight and fight.acting == who.id and not sight.view.solo else " ")]


def _friend(sight: Sight, who: Character, bars: Bars, columns: int) -> list[list[Row]]:
    view, rules = sight.view, sight.rules
    row = [*_pointer(sight, who), *bars.row(who, [("bold", who.name)])]
    ill = ailments(sight, who, grips(view, rules, who))
    rest: Row = [("dim", ", ".join(_notes(sight, who)))]
    their_turn = plain(_pointer(sight, who)).strip()
    return [
        [row],
        [row, *under(ill, columns), *under(rest if their_turn else [], columns)],
        [row, *under(ill, columns, whole=True), *under(rest, columns, whole=True)],
    ]


def _notes(sight: Sight, who: Character) -> list[str]:
    view = sight.view
    _, nearest, _, ammo = figures(view, sight.rules, who, sight.gm)
    left = "+".join(str(pool.now) for pool in actions_left(sight.rules, view, who).values())
    at_a_table = [f"{nearest} off" * bool(nearest), f"actions {left or 0}"]
    return [note for note in (*at_a_table * (not view.solo), f"ammo {ammo}" * bool(ammo)) if note]


def _foe(sight: Sight, who: Character, columns: int) -> list[list[Row]]:
    view, rules, pointer = sight.view, sight.rules, _pointer(sight, who)
    was = sight.before.characters.get(who.id)
    if view.solo:
        hurt = " changed" * (was is not None and was.pools != who.pools)
        state: Row = [(hurt.strip(), ", ".join(views.glance(view, who)))]
        names = (short_name(one.name) for one in view.combatants if one.hostile)
        wide = min(max(map(cells, names)), columns // 3)
        row = [*pointer, *fit([("bad", short_name(who.name))], wide), ("", " "), *state]
        return [
            [cut(row, columns)],
            wrap(row, columns, 3),
            [cut([*pointer, ("bad", who.name)], columns), *under(state, columns, whole=True)],
        ]
    health = figures(view, rules, who, sight.gm)[0]
    moved = was is not None and health != figures(view, rules, was, sight.gm)[0]
    row = [*pointer, *spread(_called(who), [("bad changed" * moved, health)], columns - 1)]
    ill, rest = ailments(sight, who, grips(view, rules, who)), [("dim", ", ".join(_notes(sight, who)))]
    return [
        [row],
        [row, *under(ill, columns)],
        [row, *under(ill, columns, whole=True), *under(rest, columns)],
    ]


def _called(foe: Character) -> Row:
    """Commands go by its id."""
    about = [("bad", f" {foe.name}")] if foe.name != foe.id else [("dim", f" {foe.breed}")]
    return [("secret" if foe.hidden else "bad", foe.id), *about]


def foes_section(sight: Sight, columns: int) -> Section:
    """Those who are about, and in no fight."""
    fighting = sight.view.fight.initiative if sight.view.fight else ()
    rows = [
        spread(_called(foe), [("secret", "GM ONLY")] * foe.hidden, columns)
        for foe in sight.view.foes
        if foe.id not in fighting
    ]
    top = heading("Foes about", columns, str(len(rows)))
    return [[top], [top, *rows[: _FEW[0]]], [top, *rows]] if rows and not sight.view.solo else []

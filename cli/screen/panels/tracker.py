"""A fight, in the order that they act."""

import re

from deadlog.cli.render.views.tracker import figures, grips
from deadlog.cli.screen.panels.fitting import Section
from deadlog.cli.screen.panels.parts import Sight, ailments, heading, under
from deadlog.cli.screen.panels.party import Bars
from deadlog.cli.screen.rows import Row, cells, cut, fit, length, spread
from deadlog.events.records import Character
from deadlog.scenarios.solo import views

_FEW = (3, 6, 12)  # foes, in the barer forms
_LOOKS = re.compile(r"^the one (?:with|in) (?:the |an? )?|^the ")


def tracker_section(sight: Sight, columns: int) -> Section:
    view = sight.view
    assert view.fight
    cast, acting = view.combatants, view.fight.acting
    foes = [who for who in cast if who.hostile]
    bars = Bars(sight, [who for who in cast if not who.hostile], columns - 1)
    drawn = {
        who.id: _foe(sight, who, columns) if who.hostile else _friend(sight, who, bars, columns)
        for who in cast
    }
    # Of a crowd, those who have hold of somebody, and those whose turn comes soonest.
    turn = next((at for at, who in enumerate(cast) if who.id == acting), 0)
    soonest = [who for who in (*cast[turn:], *cast[:turn]) if who.hostile]
    soonest.sort(key=lambda who: who.id != acting and not grips(view, sight.rules, who))
    waiting = views.foes_to_come(view)
    top = [
        heading(
            f"Round {view.fight.round}", columns, f"{len(foes) + waiting} against {len(cast) - len(foes)}"
        ),
        [("", " "), *bars.heading("")],
    ]

    def form(most: int, level: int) -> list[Row]:
        left_out = {who.id for who in soonest[most:]} if len(foes) > most + 1 else set()
        rows = [row for who in cast if who.id not in left_out for row in drawn[who.id][level]]
        more = len(left_out) + waiting
        return [*top[: 1 + bool(level)], *rows, *[[("dim", f" and {more} more")]] * bool(more)]

    return [form(_FEW[0], 0), form(_FEW[0], 1), *(form(most, 1) for most in (*_FEW[1:], len(foes))),
            form(_FEW[1], 2) if len(foes) <= _FEW[1] else form(len(foes), 1), form(len(foes), 2)]  # fmt: skip


def _pointer(sight: Sight, who: Character) -> Row:
    """Solo, orders are given for a whole round, so it is nobody's turn."""
    fight = sight.view.fight
    return [("key", "▸" if fight and fight.acting == who.id and not sight.view.solo else " ")]


def _friend(sight: Sight, who: Character, bars: Bars, columns: int) -> list[list[Row]]:
    view, rules = sight.view, sight.rules
    row = [*_pointer(sight, who), *bars.row(who, [("bold", who.name)])]
    ill = ailments(sight, who, grips(view, rules, who))
    rest: Row = [("dim", ", ".join(_notes(sight, who)))]
    return [
        [row],
        [row, *under(ill, columns)],
        [row, *under(ill, columns, whole=True), *under(rest, columns, whole=True)],
    ]


def _notes(sight: Sight, who: Character) -> list[str]:
    _, nearest, actions, ammo = figures(sight.view, sight.rules, who, sight.gm)
    table = not sight.view.solo
    notes = (
        f"{nearest} off" * bool(nearest and table),
        f"actions {actions}" * table,
        f"ammo {ammo}" * bool(ammo),
    )
    return [note for note in notes if note]


def _foe(sight: Sight, who: Character, columns: int) -> list[list[Row]]:
    view, rules, pointer = sight.view, sight.rules, _pointer(sight, who)
    was = sight.before.characters.get(who.id)
    style = "secret" if who.hidden else "bad"
    if view.solo:
        hurt = " changed" * (was is not None and was.pools != who.pools)
        state: Row = [(hurt.strip(), ", ".join(views.glance(view, who)))]
        short = _LOOKS.sub("", who.name)
        name = who.name if cells(who.name) + length(state) + 2 <= columns else short
        wide = max(min(cells(name), columns // 3), columns - length(state) - 2)
        row = [*pointer, *fit([(style, name)], wide), ("", " "), *cut(state, columns - wide - 2)]
        whole = cells(short) + length(state) + 2 <= columns
        return [
            [row],
            [row],
            [row] if whole else [[*pointer, (style, who.name)], *under(state, columns, whole=True)],
        ]
    name = f"{who.id} {who.name}" if who.name != who.id else who.name
    health = figures(view, rules, who, sight.gm)[0]
    moved = was is not None and health != figures(view, rules, was, sight.gm)[0]
    row = [*pointer, *spread([(style, name)], [("bad changed" * moved, health)], columns - 1)]
    ill, rest = ailments(sight, who, grips(view, rules, who)), [("dim", ", ".join(_notes(sight, who)))]
    return [
        [row],
        [row, *under(ill, columns)],
        [row, *under(ill, columns, whole=True), *under(rest, columns)],
    ]

"""The party's state, in a column beside the story."""

from collections.abc import Iterator
from math import ceil

from deadlog.cli.render.story.standing import FATES, Gauge, gauges, holdings, party
from deadlog.cli.terminal.output import Span, Style, pad, plain, shorten, width, wrap
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.text.names import counted
from deadlog.events.records import Character

COLUMNS = 24
_BAR = 8

Row = list[Span]


def panel(view: State, before: State, rules: Ruleset, height: int) -> list[Row]:
    """As full as there is room for. What changed since `before` stands out."""
    people = sorted(party(view), key=lambda who: not who.in_play)
    rest = list(_surroundings(view, before))
    full = [list(_in_full(view, who, before.characters.get(who.id), rules)) for who in people]
    for layout in (
        [row for rows in full for row in (*rows, [])][:-1],
        [row for rows in full for row in rows],
        [_in_brief(who, rules) for who in people],
    ):
        if len(layout) + len(rest) <= height:
            break
    else:
        kept = max(height - len(rest), height // 2) - 1
        if kept + 1 < len(layout):
            layout = [*layout[:kept], [("dim", f"and {len(layout) - kept} more")]]
    return [*(layout or [[("dim", "Nobody yet")]]), *rest][:height]


def _in_full(view: State, who: Character, was: Character | None, rules: Ruleset) -> Iterator[Row]:
    if not who.in_play:
        yield _in_brief(who, rules)
        return
    away = " away" if view.mission and who.id in view.mission.team else " hidden" * who.hidden
    yield [("bold", shorten(who.name, COLUMNS - len(away))), ("dim", away)]
    earlier = {gauge.label: gauge.now for gauge in gauges(rules, was or who)}
    for gauge in gauges(rules, who):
        figures = f" {gauge.figures}"
        room = max(4, COLUMNS - _BAR - 1 - len(figures))
        name = pad(shorten(gauge.label, room), room)
        yield [("", name), (_trend(gauge.now, earlier.get(gauge.label)), figures), ("", " "), *_bar(gauge)]
    # The short ones first, so that a long story about a phobia cannot crowd out "infected".
    if conditions := sorted(rules.sheets.portray(view, who).conditions, key=len):
        yield from wrap([("warning", shorten(", ".join(conditions), 2 * COLUMNS - 8))], COLUMNS)


def _in_brief(who: Character, rules: Ruleset) -> Row:
    if who.in_play:
        return [
            ("bold", pad(shorten(who.name, COLUMNS - _BAR - 1), COLUMNS - _BAR)),
            *_bar(gauges(rules, who)[0]),
        ]
    fate = " absent" if who.absent else f" {FATES[who.fate]}"
    return [("dim", shorten(who.name, COLUMNS - len(fate))), ("bad", fate)]


def _bar(gauge: Gauge) -> Row:
    filled = ceil(gauge.share * _BAR) if gauge.share < 1 / _BAR else int(gauge.share * _BAR)
    style: Style = "good" if gauge.share > 0.5 else "warning" if gauge.share > 0.25 else "bad"
    return [(style, "#" * filled), ("dim", "." * (_BAR - filled))]


def _trend(now: int, before: int | None) -> Style:
    return "" if before in (None, now) else "good" if now > (before or 0) else "bad"


def _surroundings(view: State, before: State) -> Iterator[Row]:
    if view.mission and (place := view.places.get(view.mission.place)):
        yield []
        yield [("", shorten(f"At {place.name}", COLUMNS))]
    if view.fight:
        yield []
        foes = sum(who.hostile for who in view.combatants)
        yield [("bad", shorten(f"Round {view.fight.round}, {counted(foes, 'foe')} up", COLUMNS))]
    earlier = holdings(before)
    row: Row = []
    for name, held in holdings(view).items():
        if held or earlier.get(name):
            text = shorten(f"{name} {held}", COLUMNS)
            if not row or width(plain(row)) + 2 + width(text) > COLUMNS:
                yield row
                row = []
            row += [("", "  " * bool(row)), (_trend(held, earlier.get(name, 0)), text)]
    if row:
        yield row

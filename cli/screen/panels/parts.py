"""What every panel is drawn from, and with."""

from collections.abc import Sequence
from math import ceil

from deadlog.cli.render.story.standing import Gauge
from deadlog.cli.screen.rows import Row, cut, fit, length, rule
from deadlog.cli.terminal.output import Span, plain, wrap
from deadlog.engine.core.asides import Asides
from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import Position
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.rulesets import ruleset
from deadlog.events.classes import record
from deadlog.events.records import Character

_CELL = 13  # columns of one figure in a grid, at least


@record
class Sight:
    """A moment as one person may see it. What changed since `before` stands out."""

    position: Position
    before: State
    gm: bool

    @property
    def view(self) -> State:
        return self.position.state

    @property
    def rules(self) -> Ruleset:
        return ruleset(self.view.setup.rules)


def sight(position: Position, before: Position, *, gm: bool) -> Sight:
    """A player's holds no secret, so no panel can show one."""
    if not gm:
        position = Position(position.seen, position.seen, Asides(shared=position.asides.shared))
    earlier = before.view(gm=gm)
    return Sight(position, earlier if earlier.characters else position.state, gm)


def heading(title: str, columns: int, note: str = "") -> Row:
    return rule(columns, [("heading", title)], [("dim", note)] * bool(note))


def meter(gauge: Gauge, columns: int) -> Row:
    """Only a full one looks full, and only an empty one empty."""
    filled = ceil(gauge.share * columns) if gauge.share < 1 / columns else int(gauge.share * columns)
    style = "good" if gauge.share > 0.5 else "warning" if gauge.share > 0.25 else "bad"
    return [(style, "■" * filled), ("dim", "·" * (columns - filled))]


def figure(text: str, now: int, before: int | None, *, harmful: bool = False) -> Span:
    """With an arrow after it when it has just moved, so that it stands out without colour too."""
    if before is None or before == now:
        return "", f" {text}"
    style = "good" if (now > before) != harmful else "bad"
    return f"{style} changed", f" {text}{'▲' if now > before else '▼'}"


def ailments(sight: Sight, who: Character, more: Sequence[str] = ()) -> Row:
    """The short ones first, so that a long story about a phobia cannot crowd out "infected"."""
    was = sight.before.characters.get(who.id)
    had = sight.rules.sheets.portray(sight.before, was).conditions if was else ()
    now = sight.rules.sheets.portray(sight.view, who).conditions
    known = now
    if sight.position.seen is not sight.view and (seen := sight.position.seen.characters.get(who.id)):
        known = sight.rules.sheets.portray(sight.position.seen, seen).conditions
    named = [
        *[("secret", "GM ONLY: hidden")] * who.hidden,
        *(
            ("warning" + " changed" * (name not in had), name)
            if name in known
            else ("secret", f"GM ONLY: {name}")
            for name in sorted(now, key=len)
        ),
        *(("warning", name) for name in more),
    ]
    return [span for one in named for span in (("dim", ", "), one)][1:]


def under(row: Row, columns: int, *, whole: bool = False) -> list[Row]:
    """Set in beneath a name."""
    if not plain(row):
        return []
    row = [("", "  "), *row]
    return wrap(row, columns) if whole else [cut(row, columns)]


def grid(items: Sequence[Row], columns: int) -> list[Row]:
    """One that is too long for a cell takes two."""
    cell, rows = columns // max(1, columns // _CELL), list[Row]()
    for item in items:
        used = -(-(length(rows[-1]) + 1) // cell) * cell if rows else columns
        if used + length(item) <= columns:
            rows[-1] = [*fit(rows[-1], used), *item]
        else:
            rows.append(cut(item, columns))
    return rows

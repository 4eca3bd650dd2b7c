"""The stores, the danger, the goals, and what a table keeps in front of it."""

from collections.abc import Sequence

from deadlog.cli.render.story.standing import Gauge, holdings
from deadlog.cli.screen.panels.fitting import Section
from deadlog.cli.screen.panels.parts import Sight, figure, grid, heading
from deadlog.cli.screen.rows import Row, cut, spread
from deadlog.cli.terminal.output import wrap
from deadlog.engine.core.state import State
from deadlog.engine.text.names import counted
from deadlog.scenarios.solo import views
from deadlog.scenarios.solo.views import Holding

_WHOLE = 9  # rows of one goal
_CLOCK = 8  # segments that are drawn one by one


def _held(view: State) -> list[Holding]:
    if view.setup.scenario:
        return views.holdings(view)
    return [Holding(name, count, str(count), True) for name, count in holdings(view).items()]


def stores_section(sight: Sight, columns: int) -> Section:
    before = {one.label: one.count for one in _held(sight.before)}
    held = [one for one in _held(sight.view) if one.count or before.get(one.label) or one.always]

    def form(some: Sequence[Holding]) -> list[Row]:
        items = [[("", one.label), figure(one.text, one.count, before.get(one.label, 0))] for one in some]
        return [heading("Stores", columns), *grid(items, columns)] if items else []

    return [form([one for one in held if one.always]), form(held)]


def danger_section(sight: Sight, columns: int) -> Section:
    now, before = views.danger(sight.view), views.danger(sight.before)
    pressures = [
        [("", "Threat"), figure(str(now.threat), now.threat, before.threat, harmful=True)],
        [("", "GM points"), figure(str(now.points), now.points, before.points, harmful=True)],
    ]
    rows = [heading("Danger", columns), *grid(pressures, columns)]
    if now.horde and not sight.view.ending:
        when = {0: "TONIGHT", 1: "tomorrow"}.get(now.days, f"in {counted(now.days, 'day')}")
        style = "bad changed" if not now.days else "warning" if now.days == 1 else ""
        size = figure(
            str(now.horde), now.horde, before.horde if before.night == now.night else None, harmful=True
        )
        rows.insert(1, [(style, "Horde of"), size if size[0] else (style, size[1]), (style, f" {when}")])
    return [rows]


def goals_section(sight: Sight, columns: int) -> Section:
    goals, before = views.goals(sight.view), views.goals(sight.before)
    lines: list[Row] = [
        [
            ("good" if done else "key", "✓ " if done else "○ "),
            ("changed" if (text, done) not in before else "dim" * done, text),
        ]
        for text, done in goals
    ]
    top = heading("Goals", columns, f"{sum(done for _, done in goals)} of {len(goals)}")

    def form(most: int) -> list[Row]:
        """A goal that is met needs only one row."""
        rows = [top]
        for line, (_, done) in zip(lines, goals, strict=True):
            wrapped, kept = wrap(line, columns, 2), 1 if done and most < _WHOLE else most
            rest = [span for row in wrapped[kept:] for span in (("", " "), *row[1:])]
            rows += [*wrapped[: kept - 1], *(cut([*row, *rest], columns) for row in wrapped[kept - 1 : kept])]
        return rows

    return [[], form(1), form(2), form(2), form(_WHOLE)] if goals else []


def threads_section(sight: Sight, columns: int) -> Section:
    asides, clocks, threads = sight.position.asides, list[Row](), list[Row]()
    for book, style, mark in ((asides.shared, "", ""), (asides.hidden, "secret", "GM ONLY: ")):
        for name, hands in book.clocks.items():
            segments = min(hands.max, _CLOCK)
            filled = int(Gauge(name, hands.now, hands.max).share * segments)
            face = [
                ("warning", "■" * filled),
                ("dim", "·" * (segments - filled)),
                ("", f" {hands.now}/{hands.max}"),
            ]
            clocks.append(spread([(style, mark + name)], face, columns))
        threads += ([("key", "○ "), (style, mark + name)] for name in book.threads)
    top = heading("Threads" if threads else "Clocks", columns)
    whole = [row for thread in threads for row in wrap(thread, columns, 2)]
    brief = [cut(thread, columns) for thread in threads]
    return [[], *([top, *clocks, *rest] for rest in ([], brief, whole) if clocks or rest)]


def handouts_section(sight: Sight, columns: int) -> Section:
    """The latest first."""
    lines = [
        [("key", "▸ "), ("changed" * (key not in sight.before.shown), text)]
        for key, text in reversed(list(sight.view.shown.items()))
    ]
    if not lines:
        return []
    top, brief = heading("Handouts", columns), [cut(line, columns) for line in lines]
    whole = [wrap(line, columns, 2) for line in lines]
    return [
        [top, brief[0]],
        [top, *brief],
        [top, *whole[0], *brief[1:]],
        [top, *(row for rows in whole for row in rows)],
    ]

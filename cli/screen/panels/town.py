"""The town: its districts and routes, and the places that the party knows of."""

from deadlog.cli.screen.panels.fitting import Section
from deadlog.cli.screen.panels.parts import Sight, heading, under
from deadlog.cli.screen.rows import Row, cut, fit, length, spread
from deadlog.scenarios.solo.town.chart import Area, Chart, Spot, chart

_STYLES = {"lead": "good", "visited": "", "rumor": "warning", "secured": "good"}
_KEY: Row = [("key", "[home]"), ("good", " secured+"), ("bad", " swarm!")]
_WIDEST = 16  # columns of one district


def town_section(sight: Sight, columns: int) -> Section:
    town = chart(sight.view)
    top, drawn = heading("Town", columns), _map(town, columns)
    going = [spot for spot in town.places if spot.known]
    names = {area.id: area.name for area in town.districts}

    def listed(spots: list[Spot], *, detail: bool = False) -> list[Row]:
        rows = []
        for spot in spots:
            standing = [(_STYLES.get(spot.standing, "dim"), spot.standing)]
            rows.append(spread([("" if spot.known else "dim", spot.name)], standing, columns))
            about = "; ".join(filter(None, (names.get(spot.district), *spot.known))) * bool(spot.known)
            rows += under([("dim", about)], columns, whole=True) if detail else []
        return rows

    key = [cut(_KEY, columns)] * bool(drawn)
    return [
        [top, *drawn, *listed(going)],
        [top, *drawn, *key, *listed(going)],
        [top, *drawn, *key, *listed(list(town.places))],
        [top, *drawn, *key, *listed(list(town.places), detail=True)],
    ]


def _map(town: Chart, columns: int) -> list[Row]:
    """An x marks a route that is shut."""
    areas = {(area.row, area.column): area for area in town.districts}
    if not areas:
        return []
    down, across = (max(at[axis] for at in areas) + 1 for axis in (0, 1))
    cell = max(3, min(_WIDEST, (columns + 1) // across))
    routes = {frozenset(link.between): link.open for link in town.routes}

    def route(one: tuple[int, int], other: tuple[int, int], drawn: str) -> Row:
        is_open = routes.get(frozenset(areas[at].id for at in (one, other) if at in areas))
        return (
            [] if is_open is None else [("dim", drawn)] if is_open else [("bad", "x".center(len(drawn), "─"))]
        )

    rows: list[Row] = []
    for y in range(down):
        names, below = Row(), Row()
        for x in range(across):
            name = _label(areas[y, x], cell - 1) if (y, x) in areas else []
            names += fit([*name, *route((y, x), (y, x + 1), "─" * (cell - length(name)))], cell)
            below += fit([("", " "), *route((y, x), (y + 1, x), "│")], cell)
        rows += [names, below]
    return [cut(row[:-1], columns) for row in rows[:-1]]


def _label(area: Area, columns: int) -> Row:
    style = "bad changed" if area.swarm else "key" if area.home else "good" if area.secured else ""
    marks = "]" * area.home + "+" * area.secured + "!" * area.swarm
    name = "[" * area.home + area.name.removeprefix("The ")
    return [*cut([(style, name)], columns - len(marks)), (style, marks)]

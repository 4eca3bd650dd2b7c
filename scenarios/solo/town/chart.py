"""What the player knows of the town, as plain data, and a drawing of it."""

from deadlog.engine.core.state import State
from deadlog.events.classes import record
from deadlog.events.records import Place
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.town import districts, places

STANDINGS = ("lead", "visited", "rumor", "secured", "cleared", "looted", "closed", "behind")


@record
class Spot:
    id: str
    name: str
    district: str
    standing: str  # one of STANDINGS
    known: tuple[str, ...] = ()  # the stakes of going, but for the distance


@record
class Area:
    id: str
    name: str
    row: int
    column: int
    distance: int | None  # none where no route is open
    all_day: bool
    home: bool
    swarm: bool
    secured: bool


@record
class Link:
    name: str
    between: tuple[str, ...]
    open: bool


@record
class Chart:
    districts: tuple[Area, ...]
    routes: tuple[Link, ...]
    places: tuple[Spot, ...]


def chart(state: State) -> Chart:
    script, ways, going = facts.script_of(state), districts.from_home(state), places.worth_going(state)
    areas = [
        Area(
            key,
            one.name,
            one.row,
            one.column,
            ways[key].length if key in ways else None,
            key in ways and ways[key].all_day,
            key == districts.home(state),
            key == districts.swarm(state),
            key in districts.secured(state),
        )
        for key, one in script.districts.items()
    ]
    links = [
        Link(one.name or key, one.between, districts.is_open(state, key))
        for key, one in script.routes.items()
    ]
    spots = [
        Spot(
            place.id,
            place.name,
            districts.of(state, place),
            standing,
            tuple(str(one) for one in places.stakes(state, place) if one.key != "all-day")
            if place in going
            else (),
        )
        for place in state.places.values()
        if (standing := _standing(state, place, place in going))
    ]
    spots.sort(key=lambda spot: STANDINGS.index(spot.standing))
    return Chart(tuple(areas), tuple(links), tuple(spots))


def _standing(state: State, place: Place, going: bool) -> str:
    if going:
        return "visited" if place.visits else "lead" if place.lead else "rumor"
    if places.is_done(state, place):
        return "secured" if place.secured else "cleared" if place.mission in places.ERRANDS else "looted"
    if not districts.can_reach(state, place):
        return "behind"
    return "closed" if place.visits else ""


def drawn(town: Chart, letters: int = 16) -> list[str]:
    """[Home], a secured district+ and the swarm!, with an x on a route that is shut.

    Names are cut to `letters`. A route between districts that do not touch is left to `undrawn`.
    """
    if not town.districts:
        return []
    labels = {}
    for area in town.districts:
        name = area.name[:letters]
        labels[area.row, area.column] = (
            (f"[{name}]" if area.home else name) + "+" * area.secured + "!" * area.swarm
        )
    rows, columns = (max(spot[n] for spot in labels) + 1 for n in (0, 1))
    wide = [
        max((len(text) for at, text in labels.items() if at[1] == n), default=0) + 5 for n in range(columns)
    ]
    links = {_ends(town, link): link.open for link in town.routes}
    lines = []
    for row in range(rows):
        names, down = "", ""
        for column in range(columns):
            at, label = (row, column), labels.get((row, column), "")
            gap = wide[column] - len(label) - 2
            across = {True: "-" * gap, False: "x".center(gap, "-"), None: " " * gap}
            names += f"{label} {across[links.get((at, (row, column + 1)))]} "
            down += {True: "  |", False: "  x", None: ""}[links.get((at, (row + 1, column)))].ljust(
                wide[column]
            )
        lines += [names.rstrip(), down.rstrip()]
    return lines[:-1]


def undrawn(town: Chart) -> list[Link]:
    return [
        link
        for link in town.routes
        if sum(abs(one - other) for one, other in zip(*_ends(town, link), strict=True)) > 1
    ]


def _ends(town: Chart, link: Link) -> tuple[tuple[int, int], ...]:
    return tuple(sorted((area.row, area.column) for area in town.districts if area.id in link.between))

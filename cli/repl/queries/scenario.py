"""Looking at a scenario."""

from deadlog.cli.repl.session import Query, Session
from deadlog.cli.terminal import output
from deadlog.engine.core.state import State
from deadlog.events.errors import Refusal
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.conditions import holds
from deadlog.scenarios.solo.keys import BUILT
from deadlog.scenarios.solo.town import chart

_LETTERS = 14  # so that four districts fit across 80 columns
_STYLES = {"lead": "good", "visited": "", "rumor": "warning", "secured": "good"}


def _scenario(session: Session) -> State:
    view = session.campaign.view
    if not view.setup.scenario:
        raise Refusal("That belongs to a scenario, and this is an empty table.")
    return view


def _map(session: Session) -> None:
    view = _scenario(session)
    town = chart.chart(view)
    lines: list[output.Styled] = [[("heading", f"Around {facts.home(view)}")]]
    if town.districts:
        lines += [f"  {row}" for row in chart.drawn(town, _LETTERS)]
        lines.append([("dim", "  [home]   secured+   the swarm!   x shut")])
    names = {area.id: area.name for area in town.districts}
    for link in chart.undrawn(town):
        ends = " to ".join(names[one] for one in link.between)
        lines.append(f"  Also {link.name}, {ends}{'' if link.open else ', shut'}.")
    for area in sorted(town.districts, key=lambda area: (area.distance is None, area.distance)):
        if spots := [spot for spot in town.places if spot.district == area.id]:
            lines += [[("bold", area.name), ("dim", f"  {_how_far(area)}")], *map(_row, spots)]
    lines += [_row(spot) for spot in town.places if not spot.district]
    session.show(
        *lines,
        f"You have {view.stores.get('rumor', 0)} Rumor. Set out with `go PLACE` or `scout PLACE`.",
    )


def _how_far(area: chart.Area) -> str:
    if area.distance is None:
        return "no way there"
    return "home" if area.home else "all day" if area.all_day else "a shift"


def _row(spot: chart.Spot) -> output.Styled:
    return [
        (_STYLES.get(spot.standing, "dim"), f"  {spot.standing:8}"),
        ("bold" if spot.known else "dim", spot.name),
        ("", f"  {'; '.join(spot.known)}"),
    ]


def _works(session: Session) -> None:
    view = _scenario(session)
    script, rows = facts.script_of(view), []
    for key, work in script.works.items():
        built, begun = view.sanctuary.get(key, 0), view.count(BUILT.of(key))
        if built or (holds(view, work.when) and (script.pressure.walls or key != "wall")):
            standing = (
                f"{built} of {work.most}"
                if work.most > 1
                else "built"
                if built
                else f"{begun} of {work.cost} points"
            )
            rows.append((key, standing, work.hint))
    materials = view.stores.get("materials", 0)
    session.show(
        *output.aligned(rows, "  "),
        f"Materials: {materials}; each covers two points. `job WHO build WORK` sets somebody to one.",
    )


QUERIES = [
    Query("map", _map),
    Query("works", _works),
]

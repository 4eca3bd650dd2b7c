"""Looking at a scenario."""

from deadlog.cli.repl.session import Query, Session
from deadlog.cli.terminal import output
from deadlog.engine.core.state import State
from deadlog.events.errors import Refusal
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.conditions import holds
from deadlog.scenarios.solo.day import status
from deadlog.scenarios.solo.keys import BUILT

_STYLES = {"lead": "good", "visited": "", "rumor": "warning", "secured": "good"}


def _scenario(session: Session) -> State:
    view = session.campaign.view
    if not view.setup.scenario:
        raise Refusal("That belongs to a scenario, and this is an empty table.")
    return view


def _map(session: Session) -> None:
    view = _scenario(session)
    lines: list[output.Styled] = [[("heading", f"Around {facts.home(view)}")]]
    for standing, name, known in status.town_map(view):
        lines.append(
            [
                (_STYLES.get(standing, "dim"), f"  {standing:8}"),
                ("bold" if known else "dim", name),
                ("", f"  {known}"),
            ]
        )
    session.show(
        *lines,
        f"You have {view.stores.get('rumor', 0)} Rumor. Set out with `go PLACE` or `scout PLACE`.",
    )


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

"""Which panel a moment calls for, and the words at the top of the screen."""

from deadlog.cli.render.story.standing import title
from deadlog.cli.screen.panels.fitting import Panel, Section
from deadlog.cli.screen.panels.parts import Sight
from deadlog.cli.screen.panels.party import party_digest, party_section
from deadlog.cli.screen.panels.posts import posts_digest, posts_section
from deadlog.cli.screen.panels.town import town_section
from deadlog.cli.screen.panels.tracker import foes_section, tracker_digest, tracker_section
from deadlog.cli.screen.panels.world import (
    danger_section,
    goals_section,
    handouts_section,
    stores_section,
    threads_section,
)
from deadlog.cli.screen.rows import Row
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.clock import time_of_day
from deadlog.engine.rulesets import ruleset
from deadlog.scenarios.solo import views


def side_panel(sight: Sight, columns: int, *, planning: bool = False) -> Panel:
    view = sight.view
    stores = stores_section(sight, columns)
    table = [foes_section(sight, columns), handouts_section(sight, columns), threads_section(sight, columns)]
    if view.fight:
        later = [stores, *([danger_section(sight, columns)] if view.setup.scenario else [])]
        tracker = tracker_section(sight, columns)
        sections = [tracker, *(_if_room(one, 2) for one in table), *(_if_room(one, 7) for one in later)]
        return Panel(sections, digest=lambda: tracker_digest(sight, columns) if view.solo else [])
    party = party_section(sight, columns)
    if not view.setup.scenario:
        return Panel([party, stores, *table])
    if posts := posts_section(sight, columns):
        return Panel([posts, _if_room(party), _if_room(stores)], digest=lambda: posts_digest(sight, columns))
    danger, goals = danger_section(sight, columns), goals_section(sight, columns)
    if planning:
        return Panel(
            [town_section(sight, columns), stores, _if_room(party, after=4), _if_room(danger, after=4)]
        )

    def town() -> Section:
        return _if_room(town_section(sight, columns), after=5) if views.at_a_shift(view) else []

    def digest() -> list[Row]:
        return [*party_digest(sight, columns), *stores[0][1:], danger[0][1]]

    return Panel([party, stores, danger, goals, *table], spare=town, digest=digest)


def _if_room(section: Section, after: int = 2) -> Section:
    """It waits until the others have had so many turns."""
    return [*([[]] * after), *section] if section else []


def whereabouts(view: State) -> Row:
    place = view.places.get(view.mission.place) if view.mission else None
    when = views.time_of_day(view) if view.setup.scenario else time_of_day(view.clock)
    parts = [f"Day {view.day}, {when}", place.name if place else view.whereabouts]
    name = title(view, ruleset(view.setup.rules))
    return [("bold", " · ".join(filter(None, parts))), ("", f" · {name}")]

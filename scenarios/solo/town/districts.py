"""The town as districts and routes: where things are, and the way there."""

from collections.abc import Iterator
from heapq import heappop, heappush

from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.events.classes import record
from deadlog.events.records import Place
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.conditions import holds

NEAR = 1  # routes that can be walked, there and back, in a shift


@record
class Way:
    through: tuple[str, ...] = ()  # the districts after the one that it starts in
    length: int = 0  # in routes. One out of a secured district on the way is free
    past_the_swarm: bool = False

    @property
    def all_day(self) -> bool:
        return self.length > NEAR


def numbered(state: State, number: int) -> str:
    """As a counter keeps it. With 0 there is none."""
    return ["", *facts.script_of(state).districts][number]


def number_of(state: State, district: str) -> int:
    return ["", *facts.script_of(state).districts].index(district)


def name_of(state: State, district: str) -> str:
    return facts.script_of(state).districts[district].name


def home(state: State) -> str:
    districts = facts.script_of(state).districts
    lived_in = [key for key, one in districts.items() if one.home and holds(state, one.home)]
    return lived_in[-1] if lived_in else next(iter(districts), "")


def of(state: State, place: Place) -> str:
    return facts.spec_of(state, place).district or numbered(state, state.count(keys.DISTRICT.of(place.id)))


def swarm(state: State) -> str:
    return numbered(state, state.count(keys.SWARM))


def danger_in(state: State, district: str) -> int:
    return facts.script_of(state).pressure.swarm if district and district == swarm(state) else 0


def secured(state: State) -> set[str]:
    return {of(state, place) for place in state.places.values() if place.secured}


def is_open(state: State, route: str) -> bool:
    shut = state.count(keys.BLOCKED.about(route))
    return not shut and holds(state, facts.script_of(state).routes[route].when)


def next_to(state: State, district: str) -> Iterator[str]:
    for key, route in facts.script_of(state).routes.items():
        near, far = route.between
        if (near == district or (far == district and not route.one_way)) and is_open(state, key):
            yield far if near == district else near


def ways(state: State, start: str) -> dict[str, Way]:
    """To each district that can be reached: the shortest, and of those, one that avoids the swarm."""
    found, safe, crowded = dict[str, Way](), secured(state) - {start}, swarm(state)
    waiting: list[tuple[int, bool, tuple[str, ...]]] = [(0, False, (start,))]
    while waiting:
        length, past, path = heappop(waiting)
        if path[-1] not in found:
            found[path[-1]] = Way(path[1:], length, past)
            for onward in next_to(state, path[-1]):
                step = path[-1] not in safe
                heappush(waiting, (length + step, past or onward == crowded, (*path, onward)))
    return found


@remembered
def from_home(state: State) -> dict[str, Way]:
    return ways(state, home(state))


def way_to(state: State, place: Place) -> Way:
    """Of a place that can be reached. Without districts, everything is round the corner."""
    return from_home(state).get(of(state, place), Way())


def can_reach(state: State, place: Place) -> bool:
    return of(state, place) in from_home(state)

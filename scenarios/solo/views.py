"""How a scenario stands, as data for a screen to draw."""

from deadlog.engine.core.state import DAY, HOUR, State
from deadlog.engine.rulebook.keys import BEHAVIOURS, FOOD, WALL
from deadlog.engine.text.names import counted
from deadlog.events.classes import record
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, keys, scenes
from deadlog.scenarios.solo.conditions import is_met

_HOURS = ((6, "night"), (12, "morning"), (18, "afternoon"), (22, "evening"), (24, "night"))


@record
class Holding:
    label: str
    count: int
    text: str
    always: bool  # shown even when there is none, or little room


@record
class Danger:
    threat: int
    points: int  # the GM's
    horde: int  # the size of the next; 0 when none is coming
    night: int
    days: int  # until then


@record
class Post:
    name: str
    wall: int
    dead: int
    falls: float
    held_by: list[str]


@record
class Siege:
    wave: int
    waves: int
    to_come: int
    posts: list[Post]
    reserve: list[str]


def time_of_day(state: State) -> str:
    return next(name for until, name in _HOURS if state.clock % DAY // HOUR < until)


def at_a_shift(state: State) -> bool:
    return state.scene in (scenes.MORNING, scenes.AFTERNOON)


def holdings(state: State) -> list[Holding]:
    script, wall = facts.script_of(state), state.built(WALL)
    lasts = counted(facts.food_days(state), "day") if state.survivors else str(state.stock(FOOD))
    food = Holding("Food", state.stock(FOOD), lasts, True)
    stores = [
        (store.label or key, state.stores.get(key, 0), store.most, store.shown)
        for key, store in script.stores.items()
        if key != FOOD
    ]
    works = [
        (key.capitalize(), state.sanctuary.get(key, 0), work.most, True)
        for key, work in script.works.items()
        if work.shown
    ]
    rest = [
        Holding(label, count, f"{count}/{most}" if most > 1 else str(count), shown)
        for label, count, most, shown in (*stores, *works)
    ]
    walls = [Holding("Wall", wall, str(wall), True)] * script.pressure.walls
    return [food, *walls, *sorted(rest, key=lambda one: not one.always)]


def danger(state: State) -> Danger:
    night, size = facts.next_horde(state) or (0, 0)
    return Danger(facts.threat(state), state.complications, size, night, night - state.day)


def goals(state: State) -> list[tuple[str, bool]]:
    """Each with whether it is met."""
    return [(goal.text, is_met(state, goal)) for goal in facts.goals(state)]


def foes_to_come(state: State) -> int:
    return state.count(keys.WAITING)


def foremost(state: State) -> set[str]:
    """The foes that a crowd must not hide: those whom somebody is going for, and the special ones."""
    if not (state.solo and facts.gives_orders(state)):
        return set()
    from deadlog.scenarios.solo.fight import orders

    given = (orders.standing(state, who) for who in orders.yet_to_act(state))
    special = {foe.id for foe in state.foes if BEHAVIOURS.of(foe)}
    return special | {order.foe.id for order in given if order and order.foe}


def glance(state: State, foe: Character) -> list[str]:
    from deadlog.scenarios.solo.fight import rounds

    return list(rounds.glance(state, foe)) if state.enemies(foe) else []


def siege(state: State, *, odds: bool = True) -> Siege | None:
    """None unless a horde is at a home with posts."""
    if state.scene != scenes.HORDE or not state.count(keys.WAVE):
        return None
    from deadlog.scenarios.solo.siege import arms, posts
    from deadlog.scenarios.solo.siege.forecast import forecast
    from deadlog.scenarios.solo.siege.wave import RESERVE

    if not posts.ids(state):
        return None
    field = posts.field_of(state)
    falls = forecast(field, arms.of(state, guns=False)).at if odds and field.posted else None

    def at(post: int) -> list[str]:
        return [who.name for who, one in zip(facts.able(state), field.posted, strict=True) if one == post]

    ways_in = [
        Post(posts.name_of(state, post), wall, field.crowd(post), falls[post] if falls else 0, at(post))
        for post, wall in enumerate(field.strength)
    ]
    return Siege(
        state.count(keys.WAVE), state.count(keys.WAVES), state.count(keys.TO_COME), ways_in, at(RESERVE)
    )

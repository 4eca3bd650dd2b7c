"""A bot that plays to win. It knows the player's view, and each option's chance and stakes."""

from collections.abc import Collection, Mapping
from math import inf

from deadlog.engine.core.state import State
from deadlog.engine.game import Menu
from deadlog.engine.rulebook.keys import (
    AMMO,
    FOOD,
    MEDKITS,
    WALL,
)
from deadlog.events.records import Option, Place, Question
from deadlog.scenarios.bots import people, sieges
from deadlog.scenarios.bots.stakes import odds_of, strength, worth
from deadlog.scenarios.solo import facts, keys, scenes
from deadlog.scenarios.solo.day import jobs, shifts, trips
from deadlog.scenarios.solo.mission import missions
from deadlog.scenarios.solo.town import districts, places

# What a careful bot can be denied, to measure what each is worth.
HABITS = ("sneaking", "fleeing", "scouting", "first-aid", "armour")

_ARMOUR = ("padding", "leathers", "riot-gear", "helmet")
_LUCK = ("karma", "spend-karma", "spend-cp", "bond", "breath", "fortune")  # what is there to be spent
WORTH_A_SHIFT = 2.5
FOR_HOME, FOR_A_GOAL = 2.7, 5.5  # times its strength: the dead that it will face


def _first(options: Mapping[str, Option], prefix: str) -> str:
    return next((key for key in options if key.startswith(prefix)), "")


def choose(view: State, prompt: Menu | Question, denied: Collection[str] = ()) -> str:
    if key := people.choose(view, prompt):
        return key
    options = {option.key: option for option in prompt.options}
    if (prompt.id if isinstance(prompt, Menu) else prompt.topic) == "siege" and facts.script_of(view).posts:
        return sieges.choose(view, prompt)
    match prompt.id if isinstance(prompt, Menu) else "":
        case "morning" | "afternoon":
            return _shift(view, options, denied)
        case "approach":
            return _approach(view, options, denied)
        case "search":
            return _search(view, options, denied)
        case "fight":
            return _fight(view, options, prompt.default, denied)
        case "siege" if "guns" in options:
            return "guns"
    if isinstance(prompt, Question) and prompt.kind == "offer":
        return _offer(prompt, denied)
    if prompt.topic == "story":
        return max(options, key=lambda key: (worth(view, options[key]), key == prompt.default))
    return prompt.default


def _offer(offer: Question, denied: Collection[str]) -> str:
    """It takes help, and spends luck when the game stops to ask."""
    for option in offer.options:
        aid = option.key == "first-aid" and "first-aid" not in denied
        if aid or option.chance or any(one.id in _LUCK for one in option.stakes):
            return option.key
    return offer.default


def _shift(view: State, options: Mapping[str, Option], denied: Collection[str]) -> str:
    deeds = {key: worth(view, one) for key, one in options.items() if key.startswith("do:")}
    if deeds and max(deeds.values()) >= WORTH_A_SHIFT:
        return max(deeds, key=deeds.__getitem__)
    work = _first(options, "work:")
    place = None if work and _days_left(view) <= 1 and facts.food_days(view) else _destination(view, options)
    if place is None:
        return _first(options, "usual:") or work * (_days_left(view) <= 3) or "stay"
    scout, split = f"scout:{place.id}", f"split:{place.id}"
    if scout in options and "scouting" not in denied and _time_to_scout(view, place):
        return scout
    dead = next((one.amount for one in options[f"go:{place.id}"].stakes if one.id == "dead"), trips.PAIR + 1)
    few = dead <= trips.PAIR and not facts.script_of(view).missions[place.mission].wants
    return split if split in options and few else f"go:{place.id}"


def _days_left(view: State) -> float:
    days = facts.script_of(view).days
    return days - view.day if days else inf


def _unpaid(view: State) -> list[Place]:
    """The goals that it is saving Rumor for. A call is one answer of several, and can wait."""
    goals = [place for place in places.worth_going(view) if facts.spec_of(view, place).key]
    return [place for place in goals if not (place.lead or places.is_a_call(view, place))]


def _time_to_scout(view: State, place: Place) -> bool:
    """A whole day is spent on it only where the team has been turned back."""
    if any(goal.id != place.id for goal in _unpaid(view)):
        return False
    quick = bool(facts.food_days(view)) and not districts.way_to(view, place).all_day
    return _days_left(view) > 0 and (quick or bool(view.count(keys.STIRRED.of(place.id))))


def _can_wait(view: State, goal: Place, *, ready: bool) -> bool:
    """For the swarm to move on, and before a crowd for a full and rested team."""
    if _days_left(view) > 5 and districts.danger_in(view, districts.of(view, goal)):
        return True
    hands = min(trips.MOST_IN_A_TEAM, facts.fighters(view))
    full = ready and len(trips.usual_team(view)) >= hands
    return bool(facts.feature_of(view, goal).crowd) and _days_left(view) > 2 and not full


def _destination(view: State, options: Mapping[str, Option]) -> Place | None:
    unpaid = _unpaid(view)
    food, horde, team = facts.food_days(view), facts.next_horde(view), trips.usual_team(view)
    fit = len(team) >= min(3, len(view.survivors)) and all(
        facts.vitals(view, who).health > 0.6 for who in team
    )
    weak_wall = view.built(WALL) < jobs.wall_wanted(view) - 4 and WALL in jobs.open_works(view)
    exposed = horde and horde[0] - view.day <= 1 and weak_wall
    dusk = view.count(keys.MISSIONS)
    for place in (view.places[key.removeprefix("go:")] for key in options if key.startswith("go:")):
        spec = facts.spec_of(view, place)
        if spec.key and _can_wait(view, place, ready=fit and not dusk):
            continue
        feeds = place.mission == "food" or FOOD in spec.sells
        starving = feeds and food < min(2 - bool(dusk), _days_left(view))
        kind = facts.script_of(view).missions[place.mission]
        short = kind.wants and view.stores.get(kind.wants, 0) < kind.enough / 2 and not dusk
        pressing = (
            starving
            or (short and not _first(options, "usual:"))
            or (spec.key and _days_left(view) <= 4 + 3 * (not exposed and fit and not dusk))
        )
        saving = unpaid and place not in unpaid and places.price(view, place) > 1
        if saving and not (starving or short):
            continue
        if pressing or not (dusk or exposed or not fit or shifts.need(view, place) < WORTH_A_SHIFT):
            return place
    return None


def _stands(view: State, dead: float) -> bool:
    """For a goal. On the last two days there is nothing to be saved by waiting."""
    return dead <= FOR_A_GOAL * strength(view) or _days_left(view) <= 1


def _approach(view: State, options: Mapping[str, Option], denied: Collection[str]) -> str:
    place, dead = missions.place_of(view), missions.Visit.of(view).dead
    halves = any(one.id == "halves" for one in options["fight"].stakes)
    excess = ((dead + 1) // 2 if halves else dead) - strength(view)
    sneak = 0 if "sneaking" in denied else odds_of(options.get("sneak"))
    if excess > 0 and sneak >= (0.7 if excess <= 1 else 0.5):
        return "sneak"
    if excess <= 0.5:
        return "fight"
    goal = facts.spec_of(view, place).key
    if goal and not _stands(view, excess + strength(view)):
        return "leave"
    must = goal or (place.mission == "food" and facts.food_days(view) < 2)
    if "shoot" in options and view.stock(AMMO) >= 4 and (must or excess > 1) and (must or excess <= 3):
        return "shoot"
    return "fight" if must or excess <= 2 else "leave"


def _search(view: State, options: Mapping[str, Option], denied: Collection[str]) -> str:
    haul, crept = missions.Visit.of(view).haul, missions.Visit.of(view).crept
    bearable = (0.7 if haul < 4 else 0.45 if haul < 10 else 0.2) * strength(view) / 3 - 0.05 * crept
    if "again" in options and odds_of(options["again"]) <= bearable:
        return "again"
    homes = [key for key in options if key.startswith("home")]
    plain = [key for key in homes if not any(gear in key for gear in _ARMOUR)]
    armour = [key for key in homes if key not in plain and "armour" not in denied]
    if armour:
        return armour[0]
    if not view.stock(MEDKITS) and (kit := _first(options, "home:medkit")):
        return kit
    return (plain or homes)[0]


def _fight(view: State, options: Mapping[str, Option], default: str, denied: Collection[str]) -> str:
    foes = sum(who.hostile for who in view.combatants)
    outmatched = foes > strength(view) + (2 if view.mission else 3)
    goal = view.mission and facts.spec_of(view, missions.place_of(view)).key and view.scene == scenes.CLEARED
    weakest = min(facts.vitals(view, who).health for who in facts.present(view))
    last_stand = not view.mission and 0 <= facts.script_of(view).days - view.day <= 2 and weakest > 0.3
    stands = _stands(view, foes - 1) if goal else not view.mission and foes <= FOR_HOME * strength(view)
    if outmatched and "fleeing" not in denied and not (last_stand or stands):
        if "flee" in options:
            return "flee"
        if "hold-the-door" in options and weakest <= 0.5:
            return "hold-the-door"
    if outmatched and "open-fire" in options:
        return "open-fire"
    if "go" in options:
        return "go"
    shot = _first(options, "shoot")
    if shot and odds_of(options[shot]) > odds_of(options[default]) + 0.15:
        return shot
    return default

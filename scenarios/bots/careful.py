"""A bot that plays to win. It knows the player's view, and each option's chance and stakes."""

from collections.abc import Collection, Mapping

from deadlog.engine.core.state import State
from deadlog.engine.game import Menu
from deadlog.engine.rulebook.keys import (
    AMMO,
    MEDKITS,
    WALL,
)
from deadlog.engine.text.words import points
from deadlog.events.records import Option, Question
from deadlog.scenarios.bots import sieges
from deadlog.scenarios.solo import facts, keys, scenes
from deadlog.scenarios.solo.day import jobs, shifts, trips
from deadlog.scenarios.solo.mission import missions
from deadlog.scenarios.solo.town import places

# What a careful bot can be denied, to measure what each is worth.
HABITS = ("sneaking", "fleeing", "scouting", "first-aid", "armour")

_ARMOUR = ("padding", "leathers", "riot-gear", "helmet")


def _odds(option: Option | None) -> float:
    """To the whole percent that a player is shown."""
    return points(option.chance) / 100 if option and option.chance is not None else 0.0


def _first(options: Mapping[str, Option], prefix: str) -> str:
    return next((key for key in options if key.startswith(prefix)), "")


def choose(view: State, prompt: Menu | Question, denied: Collection[str] = ()) -> str:
    options = {option.key: option for option in prompt.options}
    careful = next((option.key for option in prompt.options if option.tone == "careful"), "")
    if (prompt.id if isinstance(prompt, Menu) else prompt.topic) == "siege" and facts.script_of(view).posts:
        return sieges.choose(view, prompt)
    match prompt.id if isinstance(prompt, Menu) else "":
        case "morning" | "afternoon":
            plan = careful or _shift(view, options, denied)
            return _first(options, "usual:") or plan if plan == "stay" else plan
        case "approach":
            return _approach(view, options, denied)
        case "search":
            return _search(view, options, denied)
        case "fight":
            return _fight(view, options, prompt.default, denied)
        case _ if "first-aid" in options and "first-aid" in denied:
            return prompt.default
        case _:
            return careful or prompt.default


def _shift(view: State, options: Mapping[str, Option], denied: Collection[str]) -> str:
    goals = [place for place in places.worth_going(view) if facts.spec_of(view, place).key]
    food, horde = facts.food_days(view), facts.next_horde(view)
    team = trips.usual_team(view)
    fit = len(team) >= min(3, len(view.survivors)) and all(
        facts.vitals(view, who).health > 0.6 for who in team
    )
    late = facts.script_of(view).days - view.day <= 4
    weak_wall = view.built(WALL) < jobs.wall_wanted(view) - 4 and WALL in jobs.open_works(view)
    exposed = horde and horde[0] - view.day <= 1 and weak_wall
    dusk = view.count(keys.MISSIONS)
    for key in options:
        action, _, place_id = key.partition(":")
        place = view.places.get(place_id)
        if action != "go" or place is None:
            continue
        pressing = (place.mission == "food" and food < 2 - bool(dusk)) or (place in goals and late)
        saving = goals and not goals[0].lead and place not in goals and places.price(view, place) > 1
        if not pressing and (dusk or exposed or saving or not fit or shifts.need(view, place) < 2.5):
            continue
        scout = f"scout:{place_id}"
        return scout if scout in options and "scouting" not in denied and food else key
    return "stay"


def _strength(view: State) -> float:
    """About how many of the dead the team can take on without much risk."""
    return sum(0.5 + facts.vitals(view, who).health / 2 for who in facts.able(view))


def _approach(view: State, options: Mapping[str, Option], denied: Collection[str]) -> str:
    place, dead = missions.place_of(view), missions.Visit.of(view).dead
    halves = any(one.id == "halves" for one in options["fight"].stakes)
    excess = ((dead + 1) // 2 if halves else dead) - _strength(view)
    sneak = 0 if "sneaking" in denied else _odds(options.get("sneak"))
    if excess > 0 and sneak >= (0.7 if excess <= 1 else 0.5):
        return "sneak"
    if excess <= 0.5:
        return "fight"
    must = facts.spec_of(view, place).key or (place.mission == "food" and facts.food_days(view) < 2)
    if "shoot" in options and view.stock(AMMO) >= 4 and (must or excess > 1) and (must or excess <= 3):
        return "shoot"
    return "fight" if must or excess <= 2 else "leave"


def _search(view: State, options: Mapping[str, Option], denied: Collection[str]) -> str:
    haul, crept = missions.Visit.of(view).haul, missions.Visit.of(view).crept
    bearable = (0.7 if haul < 4 else 0.45 if haul < 10 else 0.2) * _strength(view) / 3 - 0.05 * crept
    if "again" in options and _odds(options["again"]) <= bearable:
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
    outmatched = foes > _strength(view) + (2 if view.mission else 3)
    goal = view.mission and facts.spec_of(view, missions.place_of(view)).key and view.scene == scenes.CLEARED
    weakest = min(facts.vitals(view, who).health for who in facts.present(view))
    last_stand = not view.mission and 0 <= facts.script_of(view).days - view.day <= 2 and weakest > 0.3
    if (
        outmatched
        and "fleeing" not in denied
        and not last_stand
        and not (goal and foes <= _strength(view) + 4)
    ):
        if "flee" in options:
            return "flee"
        if "hold-the-door" in options and weakest <= 0.5:
            return "hold-the-door"
    if outmatched and "open-fire" in options:
        return "open-fire"
    if "go" in options:
        return "go"
    shot = _first(options, "shoot")
    if shot and _odds(options[shot]) > _odds(options[default]) + 0.15:
        return shot
    return default

"""A bot that plays to win. It reads the same screen as a player: the options and the player's view."""

import re
from collections.abc import Collection, Mapping

from deadlog.engine.game import Menu
from deadlog.engine.state import State
from deadlog.events.records import Question
from deadlog.scenarios.solo import facts, jobs, missions, places, shifts

# What a careful bot can be denied, to measure what each is worth.
HABITS = ("sneaking", "fleeing", "scouting", "first-aid", "armour")

_PERCENT = re.compile(r"([0-9]+)%")
_ARMOUR = ("padding", "leathers", "riot-gear", "helmet")


def _odds(label: str) -> float:
    found = _PERCENT.search(label)
    return int(found[1]) / 100 if found else 0.0


def _first(labels: Mapping[str, str], prefix: str) -> str:
    return next((key for key in labels if key.startswith(prefix)), "")


def choose(view: State, prompt: Menu | Question, denied: Collection[str] = ()) -> str:
    labels = {option.key: option.label for option in prompt.options}
    careful = next((option.key for option in prompt.options if option.tone == "careful"), "")
    match prompt.id if isinstance(prompt, Menu) else "":
        case "morning" | "afternoon":
            return careful or _shift(view, labels, denied)
        case "approach":
            return _approach(view, labels, denied)
        case "search":
            return _search(view, labels, denied)
        case "fight":
            return _fight(view, labels, prompt.default, denied)
        case _:
            return careful or prompt.default


def _shift(view: State, labels: Mapping[str, str], denied: Collection[str]) -> str:
    goals = [place for place in places.worth_going(view) if facts.spec_of(view, place).key]
    hungry, horde = facts.food_days(view) < 2, facts.next_horde(view)
    team = shifts.usual_team(view)
    fit = len(team) >= min(3, len(view.survivors)) and all(
        facts.vitals(view, who).health > 0.7 for who in team
    )
    exposed = (
        horde and horde[0] - view.day <= 1 and view.sanctuary.get("wall", 0) < jobs.wall_wanted(view) - 4
    )
    if view.tally("", "missions", "day") or (exposed and "wall" in jobs.open_works(view) and not hungry):
        return "stay"
    for key in labels:
        action, _, place_id = key.partition(":")
        place = view.places.get(place_id)
        if action != "go" or place is None or shifts.need(view, place) < (2.5 if fit else 5.5):
            continue
        if place in goals and not fit and facts.script_of(view).days - view.day > 4:
            continue
        saving = goals and not goals[0].lead and place not in goals and places.price(view, place) > 1
        if saving and not (place.mission == "food" and facts.food_days(view) < 3):
            continue
        if f"scout:{place_id}" in labels and "scouting" not in denied and not hungry:
            return f"scout:{place_id}"
        return key
    return "stay"


def _strength(view: State) -> float:
    return sum(0.5 + facts.vitals(view, who).health / 2 for who in facts.able(view))


def _approach(view: State, labels: Mapping[str, str], denied: Collection[str]) -> str:
    place, dead = missions.place_of(view), missions.count(view, "dead")
    at_once = (dead + 1) // 2 if "halves" in labels["fight"] else dead
    sneak = 0 if "sneaking" in denied else _odds(labels.get("sneak", ""))
    if sneak >= 0.7 or (sneak >= 0.45 and at_once > _strength(view)):
        return "sneak"
    if at_once <= _strength(view) + 0.5:
        return "fight"
    must = facts.spec_of(view, place).key or (place.mission == "food" and facts.food_days(view) < 2)
    if "shoot" in labels and view.stores["ammo"] >= 4 and (must or at_once <= _strength(view) + 2):
        return "shoot"
    return "fight" if must or at_once <= _strength(view) + 1.5 else "leave"


def _search(view: State, labels: Mapping[str, str], denied: Collection[str]) -> str:
    haul, crept = missions.count(view, "haul"), missions.count(view, "crept")
    bearable = (0.6 if haul < 4 else 0.35 if haul < 9 else 0.2) * _strength(view) / 3 - 0.05 * crept
    if "again" in labels and _odds(labels["again"]) <= bearable:
        return "again"
    homes = [key for key in labels if key.startswith("home")]
    plain = [key for key in homes if not any(gear in key for gear in _ARMOUR)]
    armour = [key for key in homes if key not in plain and "armour" not in denied]
    if armour and (view.stores.get("materials", 0) >= 3 or "material" not in armour[0]):
        return armour[0]
    if not view.stores.get("medkits") and (kit := _first(labels, "home:medkit")):
        return kit
    return (plain or homes)[0]


def _fight(view: State, labels: Mapping[str, str], default: str, denied: Collection[str]) -> str:
    foes = sum(who.hostile for who in view.combatants)
    outmatched = foes > _strength(view) + (1 if view.mission else 3)
    goal = view.mission and facts.spec_of(view, missions.place_of(view)).key and view.scene == "cleared"
    if outmatched and "fleeing" not in denied and not (goal and foes <= _strength(view) + 3):
        if "flee" in labels:
            return "flee"
        if "hold-the-door" in labels and len(facts.able(view)) < len(facts.present(view)):
            return "hold-the-door"
    if outmatched and "open-fire" in labels:
        return "open-fire"
    shot = _first(labels, "shoot")
    if shot and _odds(labels[shot]) > _odds(labels[default]) + 0.15:
        return shot
    return default

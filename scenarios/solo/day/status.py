"""The player's view of a scenario, in a few lines."""

from deadlog.engine.core.state import DAY, HOUR, State
from deadlog.engine.mechanics.clock import time_of_day
from deadlog.engine.rulebook.keys import WALL
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.names import counted
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.conditions import is_met

WIDTH = 79


def headline(state: State, *, with_day: bool = True) -> str:
    """At most 79 columns, for a toolbar."""
    if not state.setup.scenario:
        return f"DAY {state.day}, {time_of_day(state.clock)}"
    script, hour = facts.script_of(state), state.clock % DAY // HOUR
    time = (
        "morning"
        if 6 <= hour < 12
        else "afternoon"
        if 12 <= hour < 18
        else "evening"
        if 18 <= hour < 22
        else "night"
    )
    parts = [
        f"DAY {state.day}, {time}" if with_day else time.upper(),
        f"Food {counted(facts.food_days(state), 'day')}",
    ]
    parts += [f"Wall {state.built(WALL)}"] * script.pressure.walls
    parts += [
        f"{store.label or key} {state.stores.get(key, 0)}"
        for key, store in script.stores.items()
        if store.shown
    ]
    parts += [
        f"{key.capitalize()} {state.sanctuary.get(key, 0)}"
        for key, work in script.works.items()
        if work.shown
    ]
    if horde := facts.next_horde(state):
        parts.append("HORDE TONIGHT" if horde[0] == state.day else f"Horde in {horde[0] - state.day}")
    parts.append(f"GM {'*' * state.complications or '-'}")
    for gap in ("   ", "  "):
        if len(text := gap.join(parts)) <= WIDTH:
            return text
    return text.replace(f", {time}", "")[:WIDTH]


def roll_call(state: State) -> list[str]:
    rules, rows = ruleset(state.setup.rules), []
    for who in facts.present(state):
        portrait, weapon = rules.sheets.portray(state, who), who.readied("gun") or who.readied("melee")
        about = ", ".join(filter(None, [who.kind, weapon.name if weapon else ""]))
        rows.append((who.name, about, f"{portrait.headline}  {', '.join(portrait.conditions)}".rstrip()))
    wide, wider = (max((len(row[column]) for row in rows), default=0) for column in (0, 1))
    return [f"  {name:{wide}}  {about:{wider}}  {numbers}" for name, about, numbers in rows]


def briefing(state: State) -> list[str]:
    """The goal and how it stands, for `status` and the recap."""
    if not state.setup.scenario:
        return []
    lines = [f"[{'x' if is_met(state, goal) else ' '}] {goal.text}" for goal in facts.goals(state)]
    horde = facts.next_horde(state)
    coming = f" A horde of {horde[1]} comes on night {horde[0]}." if horde else ""
    return [*lines, f"Threat {facts.threat(state)}.{coming}"]

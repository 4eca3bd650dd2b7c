"""`deadlog` with no command: continue, start a solo game or run a table."""

import os
from collections.abc import Mapping
from itertools import count, islice

from deadlog.cli import homes, legacies
from deadlog.cli.consoles import Console, open_console
from deadlog.cli.main import DONE, FOUND_FAULTS
from deadlog.cli.opening import to_play
from deadlog.cli.repl.prompts import option_lines
from deadlog.cli.repl.sitting import play
from deadlog.cli.saved import look_at
from deadlog.engine.rulesets import RULESET_IDS, ruleset
from deadlog.events.records import Setup, evolve
from deadlog.scenarios.games import create
from deadlog.scenarios.script.library import shipped
from deadlog.scenarios.setups import DEFAULT_SCENARIO, DIFFICULTIES, new_setup

_MOST_SAVED = 8
_DIFFICULTY_DEFAULT = "normal"


def front_door() -> int:
    """Gives the exit status."""
    console = open_console()
    console.show([("heading", "deadlog"), ("", "  Zombie survival, on a log that explains every number.")])
    playable = (saved for saved in map(look_at, homes.saved_logs()) if saved.playable)
    latest = next(playable, None)
    doors = {"solo": "Start a solo game", "table": "Run a table as GM"}
    if latest:
        doors = {"latest": f"Continue {latest.path.stem} ({latest.summary})", **doors}
    if latest and len(homes.saved_logs()) > 1:
        doors["other"] = "Continue another campaign"
    door = _pick(console, "Type a number, or press Enter for the marked one.", doors)
    if door == "solo":
        return _start(console, _solo_setup(console))
    if door == "table":
        return _start(console, new_setup(gm=True, rules=_pick_rules(console, RULESET_IDS)))
    saved = {
        str(one.path): one for one in (latest, *islice(playable, _MOST_SAVED * (door == "other"))) if one
    }
    labels = {key: f"{one.path.stem} ({one.summary})" for key, one in saved.items()}
    path = saved[_pick(console, "Which campaign?", labels)].path
    return play(to_play(path), path, console, new=False)


def _solo_setup(console: Console) -> Setup:
    scripts = {script.id: script for script in shipped()}
    labels = {script.id: f"{script.title}: {script.summary}" for script in scripts.values()}
    scenario = _pick(console, "Which scenario?", labels, DEFAULT_SCENARIO)
    rules = _pick_rules(console, tuple(scripts[scenario].rules) or RULESET_IDS)
    difficulties = {name: name.title() for name in DIFFICULTIES}
    difficulty = _pick(console, "How hard?", difficulties, _DIFFICULTY_DEFAULT)
    return new_setup(scenario=scenario, rules=rules, difficulty=difficulty)


def _pick_rules(console: Console, ids: tuple[str, ...]) -> str:
    return _pick(console, "Which rulebook?", {one: ruleset(one).title for one in ids})


def _start(console: Console, setup: Setup) -> int:
    stem = setup.scenario or "table"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    path = next(path for path in map(homes.resolve, names) if not os.path.lexists(path))
    campaign = create(path, evolve(setup, legacies=legacies.available(setup)))
    console.show("")
    return play(campaign, path, console, new=True)


def _pick(console: Console, question: str, labels: Mapping[str, str], default: str = "") -> str:
    keys = list(labels)
    if len(keys) == 1:
        return keys[0]
    marked = keys.index(default) if default in keys else 0
    answers = {"": keys[marked], **{str(number): key for number, key in enumerate(keys, 1)}}
    console.show_together([[("bold", question)], *option_lines(list(labels.values()), marked)])
    while (line := console.read("> ")) is not None and line.strip().casefold() not in ("q", "quit", "exit"):
        if line.strip() in answers:
            return answers[line.strip()]
        console.complain(
            f"Type a number from 1 to {len(keys)}, or `quit`. `deadlog --help` lists the commands."
        )
        if not console.attended:
            raise SystemExit(FOUND_FAULTS)
    raise SystemExit(DONE)

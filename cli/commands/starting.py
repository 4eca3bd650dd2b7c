"""Starting a campaign from the front door's questions."""

import os
from itertools import count

from attrs import evolve

from deadlog.cli import paths
from deadlog.cli.library import chronicle, legacies
from deadlog.cli.repl.loop import play
from deadlog.cli.terminal.menus import pick
from deadlog.cli.terminal.plain import Console
from deadlog.engine.rulesets import RULESET_IDS, ruleset
from deadlog.events.records import Setup
from deadlog.scenarios.games import create
from deadlog.scenarios.script.library import shipped
from deadlog.scenarios.setups import DEFAULT_SCENARIO, DIFFICULTIES, new_setup


def start_table(console: Console) -> int:
    return _start(console, new_setup(gm=True, rules=_pick_rules(console, RULESET_IDS)))


def start_solo(console: Console) -> int:
    scripts = {script.id: script for script in shipped()}
    labels = {script.id: f"{script.title}: {script.summary}" for script in scripts.values()}
    scenario = pick(console, "Which scenario?", labels, DEFAULT_SCENARIO)
    rules = _pick_rules(console, tuple(scripts[scenario].rules) or RULESET_IDS)
    difficulties = {name: name.title() for name in DIFFICULTIES}
    difficulty = pick(console, "How hard?", difficulties, "normal")
    setup = new_setup(
        scenario=scenario, rules=rules, difficulty=difficulty, cache_folder=paths.cache_folder()
    )
    return _start(console, ask_start(console, setup))


def ask_start(console: Console, setup: Setup) -> Setup:
    """Only a person is asked, so that a script's lines mean what they always did."""
    if not (console.attended and setup.script.get("piles")) or setup.gm or setup.rehearsal:
        return setup
    starts = {
        "classic": "Classic: the story as it was first told, and the best first game",
        "dealt": "Dealt: other people, another home, and what you have seen least",
    }
    if not setup.party:
        starts["yourself"] = "Dealt, as yourself: a name, a trade, a weapon and two companions"
    start = pick(console, "Which start?", starts, "dealt" if chronicle.has_played(setup) else "classic")
    if start == "classic":
        return setup
    setup = evolve(setup, start="dealt")
    if start == "dealt":
        return setup
    from deadlog.cli.commands.yourself import make_yourself

    return make_yourself(console, setup)


def with_library(setup: Setup) -> Setup:
    setup = evolve(setup, legacies=legacies.available(setup))
    return chronicle.consult(setup) if setup.start == "dealt" else setup


def _pick_rules(console: Console, ids: tuple[str, ...]) -> str:
    return pick(console, "Which rulebook?", {one: ruleset(one).title for one in ids})


def _start(console: Console, setup: Setup) -> int:
    stem = setup.scenario or "table"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    path = next(path for path in map(paths.resolve, names) if not os.path.lexists(path))
    campaign = create(path, with_library(setup))
    return play(campaign, path, console, new=True)

"""Two campaigns that differ only in their secrets look the same to the players, through every channel."""

import json
import re
from contextlib import suppress
from random import Random

import pytest

from deadlog.cli.exports import FORMATS, export
from deadlog.cli.render.story.filters import Sieve
from deadlog.cli.repl.completion import suggest
from deadlog.cli.repl.interpreter import Interpreter
from deadlog.cli.repl.recap import recap
from deadlog.cli.terminal import output
from deadlog.cli.viewer.launch import reel_of
from deadlog.cli.viewer.screen import Screen
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.errors import Refusal
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.setups import new_setup
from tests.cli.stories import printed, saved, type_in

WORDS = ("undercroft", "oubliette", "dovecote", "icehouse", "scullery")

# Nothing that the players see follows from these, so anything may come after them.
OFFSTAGE = (
    "secret note the {word} is not empty",
    "secret journal Mara never spoke of the {word}.",
    "secret roll {n}d6",
    "secret oracle Is the {word} flooded?",
    "secret generate survivor",
    "secret random Masque{word}",
    "secret clock add The {word} 1{n}",
    "secret thread add Open the {word}",
    "secret mark {who} {word}",
    "secret spawn zombie {n}",
    "secret spawn zombie called Mask{word}",
    "secret random Masked{word} npc",
    "secret note undone; secret mark {who} twice{word}; undo not the {word} after all",
)
ONSTAGE = (
    "note Dev takes the first watch",
    "roll 3d6",
    "oracle Is anyone there?",
    "twist",
    "generate place",
    "clock add Dusk 4",
    "thread add Find the bus; thread pick",
    "spawn zombie 2; fight mara dev june z1 z2; auto; auto; endfight",
    "random Kit",
    "sleep",
    "wait 2h",
    "endsession",
    "stock ammo 2; undo",
)
# These would come out in time, as a fever or an empty shelf, so no time passes after them.
BREWING = (
    "secret infect {who}",
    "secret stock food {n} behind the {word}",
    "secret stock complications -1",
    'secret give {who} called "the {word} key"',
    "secret hurt {who} 1",
)
AFTERWARD = ("stock food 4 a gift", "note all is well", "mark dev soaked", 'give mara called "a map"')

QUERIES = ("status", "sheet", "sheet mara", "sheet mask", "clocks", "threads", "tables", "map", "help", "why")
THINGS = ("mara", "dev", "june", "food", "mask")
TYPED = (
    "",
    "sheet ",
    "why ",
    "why m",
    "why mara.",
    "hand ",
    "hand mara ",
    "ready june ",
    "clock tick ",
    "odds ",
)


def play(rules, plot, secrets, *, scenario):
    """`plot` orders what the players see. `secrets` picks what is hidden between those lines."""
    campaign = in_memory(new_setup(rules=rules, seed="kept", gm=not scenario))
    campaign.resume()
    opening = ["takeover"] if scenario else ["random Mara", "random Dev", "random June"]
    type_in(campaign, *opening, "stock food 60", "stock complications 1")
    for public, hidden in ((ONSTAGE, OFFSTAGE), (AFTERWARD, BREWING)):
        lines = plot.sample(public, len(public))
        for line in secrets.sample(hidden, len(hidden) - 1):
            lines.insert(secrets.randint(0, len(lines)), line)
        for line in lines:
            if scenario and line == "sleep":  # there, night comes from the menu
                continue
            standing = [
                who.id
                for who in campaign.state.survivors
                if not campaign.game.rules.health.vitals(who).infected
            ]
            filled = line.format(
                word=secrets.choice(WORDS), n=secrets.randint(1, 3), who=secrets.choice(standing)
            )
            with suppress(Refusal):  # the fight may have been the end of somebody that it names
                type_in(campaign, *filled.split("; "))
    if scenario:
        type_in(campaign, "handback", *["secret note " + secrets.choice(WORDS)] * secrets.randint(0, 2))
    return campaign


def at_the_prompt(campaign, log):
    shown = []
    interpreter = Interpreter(campaign, log, lambda line, hang: shown.append(output.plain(line)))
    session = interpreter.session
    seen = {}
    for line in ("players", "players mara", "players dev") if session.gm else (*QUERIES, "replay"):
        shown.clear()
        try:
            interpreter.feed(line)
        except Refusal as refusal:
            shown.append(str(refusal))
        seen[line] = "\n".join(shown)
    if not session.gm:
        seen["resuming"] = [output.plain(line) for line in recap(session)]
        seen["menu"] = [*map(output.plain, interpreter.prompt_lines()), interpreter.toolbar("")]
        seen |= {f"completing {line!r}": suggest(session, line) for line in TYPED}
    return seen


def in_the_viewer(campaign):
    reel = reel_of(campaign.log, Sieve(), gm=False, detail=False)
    screen = Screen(reel, lambda: (80, 24))
    return [(screen.header(), screen.body()) for reel.index in (reel.last // 2, reel.last)]


def channels(campaign, log):
    saved(campaign, log)
    seen = {format: export(campaign.log, format, gm=False).decode() for format in FORMATS}
    seen |= {"viewer": in_the_viewer(campaign), **at_the_prompt(campaign, log)}
    seen["detail"] = printed("replay", log, "--detail")
    seen |= {name: printed(name, log) for name in ("recap", "stats")}
    seen["nobody"] = printed("replay", log, "--who", "mask", status=2)
    state = json.loads(printed("state", log, "--json"))
    seen["state"] = {key: value for key, value in state.items() if key not in ("entries", "events", "seal")}
    for thing in THINGS:
        seen[f"why {thing}"] = printed("why", log, thing, status=2 * (thing == "mask"))
    # `why` cites entries by number, as `fork` and `audit` do, and those count the secret ones.
    return {
        name: re.sub(r"(?i)(entry |#)[0-9]+ *", r"\1", value) if name.startswith("why") else value
        for name, value in seen.items()
    }


@pytest.mark.parametrize("scenario", [False, True], ids=["table", "scenario"])
@pytest.mark.parametrize("rules", RULESET_IDS)
def test_changing_the_secrets_changes_nothing_that_the_players_see(rules, scenario, tmp_path, seed=0):
    one, other = (
        play(rules, Random(f"{rules} {scenario} {seed}"), Random(f"{rules} {side} {seed}"), scenario=scenario)
        for side in ("one", "other")
    )
    assert one.state.characters != other.state.characters
    assert sum(bool(entry.command and entry.command.secret) for entry in one.log.entries()) > len(OFFSTAGE)
    log = tmp_path / "campaign.jsonl"
    first, second = channels(one, log), channels(other, log)
    for name in first:
        assert first[name] == second[name], name
        assert not re.search("|".join(WORDS), str(first[name])), name

"""Campaigns to replay and export, played through the prompt."""

from functools import cache

from deadlog.cli.repl.interpreter import Interpreter
from deadlog.events.log import MemoryLog
from deadlog.scenarios.bots.policies import policy
from deadlog.scenarios.bots.simulation import play_out
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.setups import new_setup
from tests.cli.shell import deadlog

EVENING = (
    "random Mara role builder",
    'random "Dev O\'Brien" role scout',
    "random June role medic",
    "stock food 40 the school kitchen",
    "note Mara takes the first watch.",
    "journal We found the school at dusk.",
    "secret note the cellar is not empty",
    "hurt mara 2",
    "undo wrong person",
    "sleep",
    "spawn zombie 1 called Postman",
    "fight",
    "kill postman by mara",
    "endfight",
    "hurt dev 1",
    "sleep",
    "endsession",
    "note Dev O'Brien kept the keys.",
    'kill dev "a fall"',
    "stock food -3 rats",
    "secret mark june feverish",
)


def type_in(campaign, *lines):
    """Any question that comes up takes its default."""
    interpreter = Interpreter(campaign, None, lambda line, hang: None)
    for line in lines:
        interpreter.feed(line)
        while campaign.state.question:
            interpreter.feed("")
    return campaign


def table(*lines, rules="zombocalypse"):
    return type_in(in_memory(new_setup(rules=rules, seed="story", gm=True)), *lines)


@cache
def evening(rules="zombocalypse"):
    return table(*EVENING, rules=rules)


@cache
def solo(rules="zombocalypse", decisions=12):
    campaign = in_memory(new_setup(rules=rules, seed="story"))
    play_out(campaign, policy("reckless", "story"), most=decisions)
    return campaign


def saved(campaign, path):
    path.write_bytes(MemoryLog(list(campaign.log.entries())).to_bytes())
    return path


def printed(*arguments, status=0):
    """Standard output, or standard error when it should fail."""
    result = deadlog(*arguments)
    assert result.status == status, result.err
    return result.err if status else result.out

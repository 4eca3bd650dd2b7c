"""Words are not facts: every line can be reworded, and no game changes."""

import ast
import json
import re
import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from deadlog.cli import api
from deadlog.cli.repl.parsing import parse_command
from deadlog.engine import game
from deadlog.engine.core.facts import happenings
from deadlog.engine.core.state import State
from deadlog.engine.history.audit.verdict import audit
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.engine.text.catalogue import COMMON
from deadlog.engine.text.words import fields_of
from deadlog.events.codec import from_plain, to_plain
from deadlog.events.entry import Entry
from deadlog.events.errors import Refusal
from deadlog.events.log import MemoryLog
from deadlog.scenarios.bots.policies import policy
from deadlog.scenarios.bots.simulation import play_out
from deadlog.scenarios.games import game_for, in_memory, reopen
from deadlog.scenarios.setups import new_setup
from tests.cli.prompt import Prompt
from tests.lines import made_up_line
from tests.logged_keys import catalogues, modules
from tests.released.test_mid_play import LOGS, THEN, paused
from tests.released.test_released import PAUSED
from tests.support import Table

TABLES = {"line": "lines", "peril": "lines", "because": "causes", "odds": "odds", "stake": "stakes"}


def reword(monkeypatch):
    """Nothing of the old text is left: no name, no figure and no percentage."""
    for catalogue in catalogues():
        rows = {
            (table, key): said if table in ("warnings", "subjects") else [f"line {number}"]
            for number, ((table, key), said) in enumerate(catalogue.own.items())
        }
        monkeypatch.setitem(vars(catalogue), "own", rows)
    monkeypatch.setattr(game, "revision", lambda: "reworded")


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_a_bot_plays_the_same_game_in_other_words(rules, monkeypatch):
    def played():
        campaign = in_memory(new_setup(rules=rules, seed="words"))
        play_out(campaign, policy("careful", "words"), most=45)
        return [event for entry in campaign.log.entries() for event in entry.events]

    before = played()
    reword(monkeypatch)
    after = played()
    assert after != before
    assert happenings(after, State(), causes=True) == happenings(before, State(), causes=True)


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_a_released_campaign_is_confirmed_in_other_words(rules, monkeypatch):
    reword(monkeypatch)
    verdict = api.audit(LOGS[f"fourteen-days-{rules}"], strict=True)
    assert (verdict["unconfirmed"], verdict["faults"], verdict["notes"]) == (0, [], [])


def test_an_open_question_stays_open_in_other_words(monkeypatch, tmp_path):
    reword(monkeypatch)
    logs = [Path(shutil.copy(log, tmp_path)) for log in PAUSED]
    for name in (name for name in THEN if "offer" in THEN[name]):
        logs.append(paused(name, "offer", tmp_path).rename(tmp_path / f"{name}.jsonl"))
    for log in logs:
        campaign = reopen(log)
        asked = campaign.prompt
        assert not campaign.resume(), log.name
        assert campaign.choose(asked.default)
        campaign.close()
        assert api.audit(log, strict=True)["faults"] == [], log.name


def test_an_amended_campaign_is_confirmed_in_other_words(monkeypatch):
    """It has answers further down a list of offers, and dice that were thrown but not at first needed."""
    lines = ("random Kit role fighter", "random Lou", "give kit machete", "spawn average", "stock food 1")
    table = Prompt(*lines, "check all search @ 1 1", "2", players_dice=True)
    while table.state.question:
        table.type("8" if table.interpreter.wants_faces else "n")
    entry = table.campaign.timeline.entries
    table.type(f"attack kit z1\n2 12 8\nn\namend {entry} @ 9\ny\namend 5 stock food 2\ny")
    assert not table.state.characters["z1"].in_play
    written = (
        json.dumps(to_plain(entry)).replace('"purpose": "', '"purpose": "old ') for entry in table.entries
    )
    entries = [from_plain(json.loads(text), Entry) for text in written]
    reword(monkeypatch)
    verdict = audit(MemoryLog(entries), game_for, strict=True)
    assert (verdict.unconfirmed, verdict.faults) == (0, ())


def _keys(node):
    if isinstance(node, ast.IfExp):
        return [*_keys(node.body), *_keys(node.orelse)]
    return [node.value] if isinstance(node, ast.Constant) else []


def _calls():
    for module in modules():
        for node in ast.walk(ast.parse(Path(module.__file__).read_text("utf-8"))):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.args:
                method = getattr(module, node.func.id, None)
                if getattr(method, "__self__", None) in catalogues():
                    yield f"{module.__name__}:{node.lineno}", method.__self__, TABLES[method.__name__], node


def test_every_line_that_a_rule_says_is_in_its_catalogue_and_is_given_its_fields():
    calls, faults = list(_calls()), []
    for where, catalogue, table, call in calls:
        given = {keyword.arg for keyword in call.keywords} | {"", "chance", "amount"}
        for key in _keys(call.args[0]):
            if (table, key) not in catalogue.own | COMMON.own:
                faults.append(f"{where}: no {table}.{key}")
                continue
            wanted = {field[1] for said in catalogue.variants(table, key) for field in fields_of(said)}
            faults += [f"{where}: {key} wants {name}" for name in wanted - given if None not in given]
    assert len(calls) > 500
    assert faults == []


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_no_open_event_names_somebody_hidden(rules):
    """Secrecy goes by references, so a name that was pasted into a string would get past it."""
    chance, shown = Random(rules), []
    for seed in range(4):
        table = Table(rules, seed=str(seed))
        for line in (
            "random Al",
            "secret random Masque",
            "spawn zombie",
            "secret spawn raider called Masker",
        ):
            table.do(line)
            table.decline()
        for _ in range(150):
            line = made_up_line(table.campaign, chance.choice).removeprefix("secret ")
            if line.split()[0] in ("reveal", "fight", "remove"):
                continue
            with suppress(Refusal):
                steps = table.campaign.submit(parse_command(line, table.campaign.game, table.state))
                while (asked := table.state.question) and asked.options:
                    steps = [*steps, *table.campaign.choose(chance.choice(asked.options).key)]
                shown += [(line, to_plain(event)) for step in steps for event in step.public]
            if table.state.question:
                table.campaign.undo()
    assert len(shown) > 100
    assert [(line, event) for line, event in shown if re.search("Masque|Masker", str(event))] == []

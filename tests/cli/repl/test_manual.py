import pytest

from deadlog.cli.repl.manual import manual
from deadlog.cli.repl.queries.table import QUERIES
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.events.records import Setup
from deadlog.scenarios.games import game_for


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_every_command_has_its_help_and_no_help_is_left_over(rules):
    pages = [(name.removeprefix("solo "), about.example) for name, about in manual(rules).items()]
    assert {name for name, _ in pages} == {*game_for(Setup(rules=rules)).verbs, *QUERIES}
    assert all(name in example.split()[:2] for name, example in pages if example)

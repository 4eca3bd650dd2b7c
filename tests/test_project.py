"""Promises about the project as a whole."""

import ast
import re
import tomllib
from functools import cache
from pathlib import Path

import pytest

from deadlog.engine.rulesets import RULESET_IDS, ruleset
from deadlog.scenarios.games import reference

ROOT = Path(__file__).parent.parent
FOLDERS = ("cli", "engine", "events", "scenarios")
MOST_RULES_A_TEST = 3


def sources(*folders):
    return [path for folder in folders for path in (ROOT / folder).rglob("*.py")]


@cache
def marks():
    """The ids on each `pytest.mark.rule(...)` of the whole suite, whichever part of it is being run."""
    calls = [
        call
        for path in sources("tests")
        for call in re.findall(r"mark\.rule\(([^)]*)\)", path.read_text("utf-8"))
    ]
    return [re.findall(r'"([^"]+)"', call) for call in calls]


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_every_listed_rule_has_a_test_of_its_own(rules):
    tested = {rule for mark in marks() if len(mark) <= MOST_RULES_A_TEST for rule in mark}
    assert [rule.id for rule in reference(ruleset(rules)) if rule.id not in tested] == []


def test_every_mark_names_a_listed_rule():
    listed = {rule.id for rules in RULESET_IDS for rule in reference(ruleset(rules))}
    assert {rule for mark in marks() for rule in mark} - listed == set()


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_few_rules_are_left_to_judgement(rules):
    book = ruleset(rules).reference()
    assert len({rule.id for rule in book}) == len(book)
    assert sum(rule.handling == "judged" for rule in book) <= min(30, len(book) // 5)


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    assert {*listed, "deadlog.cli.launcher"} - {"deadlog"} == {
        ".".join(["deadlog", *path.parent.relative_to(ROOT).parts]) for path in sources(*FOLDERS)
    }


def test_no_code_outside_a_ruleset_branches_on_its_name():
    for path in sources(*FOLDERS):
        if "rulesets" not in path.parts:
            nodes = ast.walk(ast.parse(path.read_text("utf-8")))
            assert not {node.value for node in nodes if isinstance(node, ast.Constant)} & {*RULESET_IDS} - {
                "d6"
            }, path


def test_nothing_imports_a_module_that_windows_lacks():
    posix = re.compile(
        r"^(?:import|from) (?:fcntl|termios|tty|pty|pwd|grp|resource|readline|curses)\b", re.MULTILINE
    )
    assert [path for path in sources(*FOLDERS) if posix.search(path.read_text("utf-8"))] == []

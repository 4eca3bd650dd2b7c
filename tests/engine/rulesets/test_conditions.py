"""A condition that is set and never read is a label on a sheet, and no rule."""

import ast
from functools import cache
from pathlib import Path

import pytest

from deadlog.engine.rulesets import RULESET_IDS

ENGINE = Path(__file__).parents[3] / "engine"
ENDINGS = ("relieve", "forget")


def name(node):
    return getattr(node, "attr", getattr(node, "id", ""))


@cache
def parsed(folder):
    return [ast.parse(path.read_text("utf-8")) for path in sorted(folder.rglob("*.py"))]


def unread(trees):
    """The ConditionKeys that are only given and ended, even by way of a variable or a helper."""
    nodes = [node for tree in trees for node in ast.walk(tree)]
    parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
    functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}

    def is_read(word, within):
        loads = (one for one in within if isinstance(getattr(one, "ctx", None), ast.Load))
        return any(reads(one) for one in loads if name(one) == word)

    def scope(node):
        return node if isinstance(node, ast.FunctionDef | ast.Module) else scope(parents[node])

    def reads(node):
        match parent := parents[node]:
            case ast.Attribute(attr="about") | ast.IfExp():
                return reads(parents[parent] if isinstance(parent, ast.Attribute) else parent)
            case ast.Assign(targets=[ast.Name(id=word)]) if word != name(node):
                return is_read(word, ast.walk(scope(parent)))
            case ast.Call(func=called) if name(called) == "Condition":
                return False
            case ast.Call(func=called) if name(called) in ENDINGS:
                return not isinstance(parents[parent], ast.Expr)
            case ast.Call(func=called, args=given) if name(called) in functions and node in given:
                helper = functions[name(called)]
                takes = helper.args.args[given.index(node) :]
                return not takes or is_read(takes[0].arg, ast.walk(helper))
        return True

    assigned = (node for node in nodes if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call))
    declared = [name(one.targets[0]) for one in assigned if name(one.value.func) == "ConditionKey"]
    return [key for key in declared if key.isupper() and not is_read(key, nodes)]


@pytest.mark.parametrize("rules", RULESET_IDS)
def test_every_condition_is_read_by_some_rule(rules):
    assert unread(parsed(ENGINE / "rulesets" / rules.replace("-", "_"))) == []


@pytest.mark.parametrize(
    ("use", "read"),
    [
        ("afflict(play, who, Condition(keys.DAZED))", False),
        ("relieve(play, who, DAZED.about(arm))", False),
        ("key = DAZED if hard else SORE\nCondition(key)", False),
        ("def give(who, key): Condition(key)\ngive(who, DAZED)", False),
        ("def has(who, key): return key.on(who)\nhas(who, DAZED)", True),
        ("if relieve(play, who, DAZED): pass", True),
        ("TRAITS = {keys.DAZED: penalty}", True),
        ("keys.DAZED.about(arm).level(who)", True),
    ],
)
def test_what_counts_as_reading(use, read):
    assert unread([ast.parse(f'DAZED = ConditionKey("dazed")\n{use}')]) == ["DAZED"] * (not read)

"""What reaches a log under a name is declared once, spelt in one place, and never renamed."""

import ast
import json
import re
from collections import Counter as Bag
from pathlib import Path

import pytest

from deadlog.engine.core.keys import Counter
from tests.logged_keys import SHARED, declared, logged_keys, modules, snapshot, spelled

KEPT_BY_KEY = {
    "pools",
    "scores",
    "attributes",
    "skills",
    "conditions",
    "details",
    "stats",
    "stores",
    "sanctuary",
}
KEY_TYPES = re.compile(r"Counter|[A-Z][a-z]+Key")
RELEASED = sorted((Path(__file__).parent / "released").rglob("*.jsonl"))


def test_no_logged_name_has_changed():
    now = logged_keys()
    lost = [line for line in snapshot() - now if f"shared {line.partition(' ')[2]}" not in now]
    assert sorted(lost) == [], "Campaigns hold these names. Put them back."


def test_every_logged_name_is_in_the_snapshot():
    assert sorted(logged_keys() - snapshot()) == [], "Run `python -m tests.logged_keys` to add them."


def test_no_key_is_declared_twice():
    homes = Bag((home, spelled(key)) for home, key in declared())
    twice = [
        (home, key) for (home, key), n in homes.items() if n > 1 or (home != SHARED and homes[SHARED, key])
    ]
    assert twice == []


def _text(node):
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str))


def _kept(node):
    return isinstance(node, ast.Attribute) and node.attr in KEPT_BY_KEY


def _spelt_out(node):
    match node:
        case ast.Subscript(value=where, slice=key) | ast.Compare(left=key, comparators=[where]):
            return _kept(where) and _text(key)
        case ast.Call(func=ast.Attribute(value=where, attr="get"), args=[key, *_]):
            return _kept(where) and _text(key)
        case ast.Call(func=ast.Name(id=name), args=[key, *_]):
            return bool(name == "Condition" or KEY_TYPES.fullmatch(name)) and _text(key)
    return False


@pytest.mark.parametrize(
    "code",
    [
        'who.pools["hp"]',
        '"held" in who.conditions',
        'state.stores.get("food")',
        'Condition("ill")',
        'PoolKey("hq")',
    ],
)
def test_a_key_that_is_spelt_out_is_noticed(code):
    assert _spelt_out(ast.parse(code, mode="eval").body)


def test_no_rule_spells_a_key_out():
    found = [
        f"{module.__name__}:{node.lineno}"
        for module in modules()
        if not module.__name__.endswith((".keys", ".scenes"))
        for node in ast.walk(ast.parse(Path(module.__file__).read_text("utf-8")))
        if _spelt_out(node)
    ]
    assert found == []


def test_every_count_in_a_released_log_is_declared():
    counters = [(home, key) for home, key in declared() if isinstance(key, Counter)]
    for log in RELEASED:
        entries = [json.loads(line) for line in log.read_bytes().split(b"\n") if line]
        homes = (SHARED, entries[0]["events"][0]["setup"]["rules"])
        known = "|".join(
            f"{key.scope} {'.+'.join(map(re.escape, key.name.split('{}')))}"
            for home, key in counters
            if home in homes
        )
        events = (event for entry in entries for event in entry["events"] if event["type"] == "tallied")
        counts = {f"{event['scope']} {event['tally']}" for event in events}
        assert [count for count in counts if not re.fullmatch(known, count)] == [], log.name

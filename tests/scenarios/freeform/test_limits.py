"""The notebook and the oracle at their limits, and each refusal."""

import pytest

from deadlog.events.asides import DiceRolled, Imagined
from deadlog.events.errors import Refusal
from deadlog.scenarios.freeform import notebook, oracle
from tests.support import Table


@pytest.mark.parametrize(
    ("lines", "refusal"),
    [
        (["clock add a 2", "clock add b 1"], "2 to 24 segments, not 1"),
        (["clock add a 24", "clock add b 25"], "2 to 24 segments, not 25"),
        (["thread add " + "a" * 200, "thread add " + "b" * 201], "at most 200 characters"),
        (["thread add a", "thread add b", "thread add c"], "limit is 2 threads"),
        (["clock add"], "name is missing. Usage: clock add"),
        (["clock add a", "clock tick a -1"], "already stands at 0 of 6"),
        (["secret clock add a", "secret clock reveal a"], "Leave out `secret`"),
        (["secret clock add a", "clock add a", "clock reveal a"], "already a clock"),
        (["secret thread add a", "thread close a"], "That thread is secret"),
        (["thread add a", "thread pick a"], "takes no name"),
        (["thread add old bus", "thread add red bus", "thread close bus"], "bus"),
        (["oracle 1% a", "oracle 0% a"], "from 1% to 99%"),
        (["oracle 99% a", "oracle 100% a"], "from 1% to 99%"),
    ],
)
def test_only_the_last_line_is_refused(monkeypatch, lines, refusal):
    monkeypatch.setattr(notebook, "MAX_KEPT", 2)
    table = Table("zombieworld")
    for line in lines[:-1]:
        table.do(line)
    with pytest.raises(Refusal, match=refusal):
        table.do(lines[-1])


def test_each_likelihood():
    words = ("almost certain", "very likely", "even", "50/50", "remote")
    assert [oracle.read_question(word)[1] for word in words] == [90, 90, 50, 50, 10]


@pytest.mark.parametrize(
    ("weight", "severity"), [(7, "uneasy"), (8, "trouble"), (10, "trouble"), (11, "disaster")]
)
def test_the_weight_of_a_twist(monkeypatch, weight, severity):
    monkeypatch.setattr(oracle, "threat_of", lambda play: 5)
    monkeypatch.setattr(oracle, "compose", lambda name, *_: name)
    monkeypatch.setattr("deadlog.engine.core.dice.seeded_die", lambda *_: weight - 5)
    table = Table("zombieworld")
    table.do("twist")
    assert table.one(Imagined).text == f"Twist_{severity}"


def test_only_a_typed_fudge_die_is_explained():
    table = Table("zombieworld")
    for line, explained in (("roll dF @ 1", True), ("roll dF", False), ("roll d6 @ 1", False)):
        table.do(line)
        assert ("A typed Fudge die" in " ".join(table.one(DiceRolled).readings)) is explained

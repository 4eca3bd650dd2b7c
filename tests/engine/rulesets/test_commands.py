"""What the four smaller rulebooks' commands have in common."""

import pytest

from deadlog.engine.core.timeline import walk
from deadlog.engine.history.audit.report import Reporter
from deadlog.events.rolls import Checked
from deadlog.scenarios.games import game_for
from tests.support import Table

# What the audit lists as the GM's word, and what it does not.
WORDS = {
    "d6": (
        [
            "check al strength mod 1",
            "shoot al z1 at 0 @ 2",
            "wits z1 dim",
            "bite all",
            "karma bo 1",
            "retire bo",
        ],
        ["check al strength", "shoot al z1 @ 2", "dress al"],
    ),
    "zombieworld": (
        ["check al body mod 1", "attack z1 al helpless @ 1", "ties al bo 2"],
        ["check al body", "read al", "standing bold"],
    ),
    "unisystem": (
        [
            "award all 3",
            "check al dodge mod 1",
            "check al strength unhurried",
            "shoot al z1 no-dodge @ 1",
            "exert al",
        ],
        ["check al dodge", "improve al dodge", "shoot al z1 @ 1"],
    ),
    "undead-survival": (
        [
            "san all lose 1d4",
            "sync al -1",
            "damage al light",
            "shoot al z1 mod 5 @ 90",
            "relax al",
            "expose bo",
        ],
        ["san al @ 6", "check al tech @ 50", "defend al dodge"],
    ),
}


def seated(rules, *lines):
    table = Table(rules)
    for line in ("random Al role scout", "random Bo role scout", "random Cy", "spawn zombie", *lines):
        table.do(line)
        table.decline()
    return table


@pytest.mark.parametrize("rules", WORDS)
def test_the_audit_lists_the_gm_s_word_and_nothing_that_a_rule_gave(rules):
    by_hand, by_rule = WORDS[rules]
    gun = "give al " + ("handgun" if rules == "zombieworld" else "pistol")
    reporter = Reporter(game_for, lambda step: ())
    for step in walk(seated(rules, gun, *by_hand, *by_rule).campaign.log):
        reporter.take(step)
    listed = [ruling.what.partition(" @")[0] for ruling in reporter.report().overrides.kept]
    assert [what for what in listed if what != gun] == [line.partition(" @")[0] for line in by_hand]


@pytest.mark.parametrize(
    ("rules", "felled", "line"),
    [
        ("d6", "kill cy", "check all notice"),
        ("zombieworld", "set cy health 0 why", "check all guts @ 6 6 6 6"),
        ("unisystem", "set cy life 0 why", "check all perception"),
        ("undead-survival", "set cy hp 0 why", "check all intuition @ 51 51"),
        ("undead-survival", "set cy hp 0 why", "san all @ 6 6"),
    ],
)
def test_everybody_who_can_makes_a_check_called_for_all(rules, felled, line):
    assert [check.who for check in seated(rules, felled, line).all(Checked)] == ["al", "bo"]

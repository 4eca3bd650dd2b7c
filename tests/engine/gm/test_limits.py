"""What the GM's commands refuse, and how far their numbers go."""

import pytest

from deadlog.events.characters import DamageTaken, Healed, SpiritLost, SpiritRestored
from deadlog.events.errors import Refusal
from tests.support import Table


def after(lines, rules="d6"):
    table = Table(rules)
    for line in ("random Ann", "random Bo", *filter(None, lines.split("; "))):
        table.do(line)
        table.decline()
    return table


@pytest.mark.parametrize(
    ("before", "line", "why"),
    [
        ("", "fight ann", "takes two"),
        ("fight", "fight", "already a fight"),
        ("random Cy; fight ann bo", "leave cy", "Cy is not in the fight"),
        ("", "auto", "fight"),
        ("infect ann", "infect ann", "already infected"),
        ("spawn zombie", "infect z1", "already infected"),
        *(("fight", line, "round by round") for line in ("wait 1h", "sleep", "endsession")),
        ("", "wait 1441h", "at most 60 days"),
        ("", "sleep 17", "0 to 16"),
        ("", "sleep meals 4", "0 to 3"),
        ("", "sleep woken 9", "0 to 8"),
        ("", "sleep improvements 10", "0 to 9"),
        ("", "spawn zombie 201", "1 to 200"),
        ("", "spawn zombie 2 called Pat", "one foe at a time"),
        ("", "create ANN", "already somebody called"),
        ("", "side ann survivor", "cannot change from survivor"),
        ("spawn zombie", "side z1 npc", "cannot change from zombie"),
        ("stock food 2", "stock food -3", "There is 2 of food"),
        ("", "stock food 0", "cannot change by 0"),
        ("", "dice seeded", "already seeded"),
        ("", "handback", "no scenario"),
        ("", "reveal ann fever", "know all there is"),
        ("secret random Cy", "reveal cy fever", "have not seen Cy"),
        ("", "secret reveal ann", "revealed in secret"),
        ("", "secret fight", "cannot be kept"),
        ("", "secret wait 1h", "pass in secret"),
        ("", "give ann", "Give what"),
        ("give ann called doily", "hand ann doily ann", "already has it"),
        ("give ann called doily", "ready ann doily", "cannot be wielded"),
    ],
)
def test_a_refusal_names_its_cause(before, line, why):
    table = after(before)
    with pytest.raises(Refusal, match=why):
        table.do(line)


@pytest.mark.parametrize(("taken", "left"), [("", []), ("1", [2]), ("2", [1]), ("3", []), ("4", [])])
def test_taking_part_of_a_stack_leaves_the_rest(taken, left):
    table = after(f"give ann 3 called doily; take ann doily {taken}")
    assert [item.count for item in table["ann"].items.values() if item.name == "doily"] == left


@pytest.mark.parametrize(("other", "left"), [("random Cy", 3), ("random Cy npc", 5), ("spawn zombie", 5)])
def test_only_survivors_eat_from_the_stores(other, left):
    assert after(f"stock food 9; {other}; sleep meals 2").state.stores["food"] == left


@pytest.mark.parametrize(("line", "fighting"), [("fight cy", True), ("spawn zombie", False)])
def test_a_latecomer_joins_only_when_named(line, fighting):
    assert ("cy" in after(f"random Cy; fight ann bo; {line}").state.fight.initiative) == fighting


def test_a_store_may_be_emptied():
    assert after("stock food 2; stock food -2").state.stores["food"] == 0


@pytest.mark.parametrize(
    ("pool", "down", "up"), [("blood", DamageTaken, Healed), ("spirit", SpiritLost, SpiritRestored)]
)
def test_a_pool_is_set_up_to_its_maximum_and_logged_as_what_it_is(pool, down, up):
    table = after("", "zombocalypse")
    most = table["ann"].pools[pool].max
    for number, kind in ((most - 1, down), (most, up)):
        table.do(f"set ann {pool} {number} why")
        assert table.all(kind)[-1].after == number
    for line, why in ((f"{pool} {most + 1}", f"goes up to {most}"), (f"max {pool} -1", "below 0")):
        with pytest.raises(Refusal, match=why):
            table.do(f"set ann {line} why")

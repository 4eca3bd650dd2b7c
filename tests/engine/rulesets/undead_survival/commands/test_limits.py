import pytest

from deadlog.events.errors import Refusal
from tests.engine.rulesets.undead_survival.support import now, play


@pytest.mark.parametrize(
    ("line", "last", "beyond"),
    [
        ("set ines str {} a test", 1, 0),
        ("set ines str {} a test", 99, 100),
        ("set ines tech {} a test", 0, -1),
        ("set ines tech {} a test", 200, 201),
        ("set ines sp {} a test", 0, -1),
        ("check ines tech mod {} @ 50", 100, 101),
        ("check ines tech mod {} @ 50", -100, -101),
        ("attack ines z1 mod {} @ 50", 100, 101),
        ("attack ines z1 mod {} @ 50", -100, -101),
        ("check ines tech takes {}h @ 50", 24, 25),
        ("san ines infected {} @ 50", 1, 0),
        ("sync ines {}", -99, -100),
    ],
)
def test_the_last_value_allowed(table, line, last, beyond):
    table.do("spawn zombie")
    with pytest.raises(Refusal):
        table.do(line.format(beyond))
    table.do(line.format(last))


@pytest.mark.parametrize(("san", "fate"), [(1, ""), (0, "broken")])
def test_san_set_to_nothing_is_a_breakdown(table, san, fate):
    table.do(f"set ines san {san} a test")
    assert table["ines"].fate == fate


def test_hp_set_by_hand_start_and_end_dying(table):
    play(table, "hurt ines 12 arm", "set ines hp 0 a test")
    table.decline()
    assert "dying" in table["ines"].conditions
    table.do("set ines hp 1 a test")
    assert (now(table), "dying" in table["ines"].conditions) == (1, False)

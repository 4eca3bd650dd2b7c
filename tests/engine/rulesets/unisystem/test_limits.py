import pytest

from deadlog.engine.rulesets.unisystem import sheets
from deadlog.events.errors import Refusal
from tests.engine.rulesets.unisystem.support import now, play


@pytest.mark.parametrize(
    ("line", "last", "beyond"),
    [
        ("set theo strength {} a test", 1, 0),
        ("set theo stealth {} a test", 0, -1),
        ("set theo endurance {} a test", 0, -1),
        ("set theo essence {} a test", 0, -1),
        ("check theo stealth mod {}", 20, 21),
        ("check theo stealth mod {}", -20, -21),
        ("award theo {}", 1, 0),
        ("award theo {}", 99, 100),
        ("exert theo {}", 1, 0),
    ],
)
def test_the_last_value_allowed(table, line, last, beyond):
    with pytest.raises(Refusal):
        table.do(line.format(beyond))
    table.do(line.format(last))


@pytest.mark.parametrize(("what", "top", "cost"), [("stealth", 20, 3), ("strength", 6, 6)])
def test_experience_buys_the_top_level_and_no_more(table, what, top, cost):
    play(table, f"set theo {what} {top - 1} a test", f"award theo {cost}", f"improve theo {what}")
    assert table["theo"].scores["experience"] == 0
    play(table, "award theo 99", "set theo willpower 6 a test")
    for line in (f"improve theo {what}", "improve theo willpower"):
        with pytest.raises(Refusal):
            table.do(line)


def test_life_points_set_by_hand_call_for_the_survival_roll(table):
    table.do("set theo life -10 a test @ 5")
    assert (now(table), table["theo"].fate) == (-10, "dead")


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ({"skills": {"guns": 1}}, "bought by type"),
        ({"skills": {"dodge (left)": 1}}, "no types"),
        ({"skills": {"running (away)": 1}}, "either marathon or dash"),
        ({"skills": {"guns (pistols)": 1, "gun (handgun)": 1}}, "given twice"),
        ({"skills": {"dodge": -1}}, "outside 0 to 20"),
        ({"qualities": ["Hard to Kill (a) 1", "Hard to Kill (b) 1"]}, "given twice"),
        ({"drawbacks": ["Lazy", "Lazy"]}, "given twice"),
        ({"drawbacks": ["Lazy 3"]}, "worth 2, not 3"),
        ({"drawbacks": ["Cruel 4"]}, "worth 1 to 3, not 4"),
        ({"qualities": ["Lazy"]}, "is a drawback"),
        ({"experience": -1}, "outside 0 to 9999"),
        ({"skills": {"dodge": 14}}, r"\(2 for skills beyond the 30 skill points\), and has 0$"),
        ({"skills": {"dodge": 14}, "experience_spent": 1}, "has 0 and 1 experience"),
        ({"qualities": ["Contacts 5", "Status 1"]}, r"\(1 for qualities beyond the 5 quality points\)"),
    ],
)
def test_a_sheets_fault_is_named(theo, more, fault):
    with pytest.raises(Refusal, match=fault):
        sheets.read({**theo, **more})

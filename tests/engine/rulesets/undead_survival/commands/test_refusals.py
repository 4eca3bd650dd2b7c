import pytest

from deadlog.events.errors import Refusal
from tests.engine.rulesets.undead_survival.support import make_dying, play

COLLAPSED = ["hurt ines 11", "hurt ines 11", "hurt ines 3"]


@pytest.mark.parametrize(
    ("lines", "refused"),
    [
        *(([], f"check ines san {more}") for more in ("mod 5", "once", "anew", "takes 1m")),
        ([], "check ines tech takes 25h"),
        ([], "secret check ines tech takes 1m"),
        (["fight"], "check ines tech takes 1m"),
        ([], "san ines severe lose 2"),
        *((COLLAPSED, line) for line in ("check ines tech", "san ines", "door ines")),
        (["give ines GeneTech pill", *COLLAPSED], "pill ines"),
        (["san ines lose 1", *COLLAPSED], "relax ines"),
        (["fight", *COLLAPSED], "minor ines groans"),
        *(([], f"{verb} ines") for verb in ("relax", "fortune", "stress", "pill", "cover", "reload")),
        (["san ines lose 1", "fight"], "relax ines"),
        (["fight"], "rest ines"),
        (["awaken ines flinch"], "awaken ines flinch"),
        ([], "sync ines 1"),
        ([], "legacy"),
        ([], "minor ines waves"),
        ([], "aid kit ines"),
        ([], "attack ines ines"),
        ([], "attack ines kit dodge fight-back"),
        (["give ines pistol"], "attack ines kit dodge"),
        (["spawn zombie"], "attack ines z1 dodge"),
        (["give ines axe", "give ines knife", "fight"], "attack ines kit with knife"),
        (["give ines axe"], "draw ines axe"),
        (["give ines bottle"], "draw ines bottle"),
        (["fight", "cover ines", "next", "next"], "cover ines"),
        (["awaken ines mending touch"], "use ines mending touch"),
        (["awaken ines mending touch", "hurt ines 1"], "use ines mending touch kit"),
        (["awaken ines mending touch", "hurt ines 1", "hurt kit 1"], "use ines mending touch ines kit"),
        (["awaken ines bone spur", "secret spawn zombie"], "use ines bone spur"),
    ],
)
def test_what_is_refused(pair, lines, refused):
    play(pair, *lines)
    with pytest.raises(Refusal):
        pair.do(refused)


def test_the_dying_cannot_rest_or_spend_fortune_that_is_gone(table):
    table.do("set ines fortune 0 a test")
    make_dying(table)
    for line in ("rest ines", "fortune ines"):
        with pytest.raises(Refusal):
            table.do(line)


def test_drawing_puts_the_other_weapon_away(table):
    play(table, "give ines axe", "give ines knife", "draw ines knife")
    assert [item.name for item in table["ines"].items.values() if item.ready] == ["knife"]

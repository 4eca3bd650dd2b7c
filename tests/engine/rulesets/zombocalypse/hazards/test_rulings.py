"""What the audit lists as the GM's word, and hazards that befall several at once."""

import pytest

from tests.cli.prompt import Prompt
from tests.engine.rulesets.zombocalypse.support import Scene

TABLE = ("random Kit", "random Lou", "give kit pistol", "spawn average")


@pytest.mark.parametrize(
    ("line", "ruled"),
    [
        ("hazard kit fall 1", True),
        ("hazard kit drown", True),
        ("sicken kit", True),
        ("fit kit pistol scope", True),
        ("march 1h every 10", True),
        ("attack z1 kit bonus -9", True),
        ("attack z1 kit unaware @ 1", True),
        ("attack kit z1 free @ 1", True),
        ("act kit aim free", True),
        ("move kit free", True),
        ("treat kit lou free", True),
        ("treat kit lou tn 3", True),
        ("wake lou noise 5", True),
        ("wake lou chosen", True),
        *((line, False) for line in ("attack kit z1 @ 1", "act kit aim", "move kit", "treat kit lou")),
        *((line, False) for line in ("march 1h", "rest kit", "wake lou by kit")),
    ],
)
def test_the_audit_lists_the_gms_word_and_nothing_else(line, ruled):
    report = Prompt(*TABLE, "rest lou asleep", line).report()
    assert [one.what for one in report.overrides.kept] == [line] * ruled


@pytest.mark.rule("zomb.falling")
def test_several_fall_at_once_and_the_height_may_be_rolled():
    scene = Scene().play("hazard ann bob fall 1 @ 2 8 3 8")
    assert (scene.now("ann"), scene.now("bob")) == (18, 17)
    assert Scene().play("hazard ann fall 1d4 @ 2 5 6").now("ann") == 9

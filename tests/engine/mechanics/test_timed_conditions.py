"""Under every rulebook, a timed condition never cuts a longer one short."""

import pytest

from deadlog.engine.mechanics.changes import afflict
from deadlog.events.records import Condition
from tests.engine.rulesets.zombocalypse.support import Scene

SOON, LATER = 10**6, 10**7


@pytest.mark.parametrize(
    ("first", "second", "sooner", "until", "brief"),
    [
        (LATER, SOON, False, LATER, False),
        (SOON, LATER, False, LATER, True),
        (None, SOON, False, None, False),
        (LATER, None, False, None, True),
        (LATER, SOON, True, SOON, True),
    ],
)
def test_the_later_end_stands(first, second, sooner, until, brief):
    def twice(play):
        afflict(play, "ann", Condition("groggy", level=1, until=first), rule="")
        again = Condition("groggy", level=2, until=second, ends_with_fight=True)
        afflict(play, "ann", again, rule="", sooner=sooner)

    scene = Scene()
    scene.run(twice)
    assert scene["ann"].conditions["groggy"] == Condition("groggy", "", 2, "", until, brief)


def test_a_gm_may_shorten_a_mark():
    scene = Scene().play("mark ann wet for 2h", "mark ann wet for 1h", "wait 1h")
    assert not scene["ann"].conditions

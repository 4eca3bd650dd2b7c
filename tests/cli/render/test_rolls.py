"""Each shape of roll, as the prompt and as Lonelog write it."""

import pytest

from deadlog.cli.exports.shorthand import meta, roll_line
from deadlog.cli.render.narration.rolls import word_roll
from deadlog.events.records import Modifier
from deadlog.events.rolls import Rolled


def rolled(sides, faces, total, **more):
    return Rolled(sides=sides, faces=faces, counter=0, purpose="aim", total=total, **more)


@pytest.mark.parametrize(
    ("roll", "told", "noted"),
    [
        (rolled((6,), (4,), 4, reroll=True), "Aim again d6:4", "Aim again d6=4"),
        (rolled((6, 6), (6, 2), 8, exploded=(1,)), "Aim d6!:6,2 = 8", "Aim d6![6, 2]=8"),
        (rolled((6, 6), (5, 2), 5, dropped=(1,)), "Aim 2d6:5,(2) = 5", "Aim 2d6kh1[5, 2d]=5"),
        (rolled((6, 8), (5, 2), 2, dropped=(0,)), "Aim d6:(5) d8:2 = 2", "Aim {d6, d8}kl1[5d, 2]=2"),
        (rolled((6,) * 3, (1, 2, 3), 4, dropped=(1,)), "Aim 3d6:1,(2),3 = 4", "Aim 3d6[1, 2d, 3]=4"),
        (
            rolled((6,), (4,), 4, modifiers=(Modifier("Wits", 1), Modifier("luck", 0), Modifier("dark", -1))),
            "Aim d6:4 +0 = 4",
            "Aim +[Wits 1] -[dark 1] d6=4",
        ),
    ],
)
def test_a_roll_shows_how_its_total_came_about(roll, told, noted):
    assert (word_roll(roll), roll_line(roll, "")) == (f"[{told}]", f"d: {noted}")


@pytest.mark.parametrize(("text", "kept"), [("a (b)", "a (b)"), ("a (b", "a （b"), (") (", "） （")])
def test_only_parentheses_that_pair_up_stay_in_a_note(text, kept):
    assert meta("note", text) == f"(note: {kept})"

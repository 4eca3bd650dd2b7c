"""Typed faces, histograms and exit statuses at their limits."""

import click
import pytest

from deadlog.cli.commands import roll
from deadlog.scenarios.bots.careful import HABITS
from tests.cli.shell import deadlog
from tests.cli.stories import printed


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [("d6", "1", 1), ("d6", "6", 6), ("d10", "0", 10), ("d100", "00", 100), ("d100", "40,7", 47),
     ("2d100", "40,7", 47), ("dF", "-", -1), ("dF", "−1", -1), ("dF", "0", 0), ("dF", "+", 1), ("dF", "1", 1),
     ("dF", "+1", 1)],
)  # fmt: skip
def test_a_face_is_read_as_the_die_shows_it(dice, faces, total):
    assert deadlog("roll", dice, f"--faces={faces}", "--json").json["total"] == total


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("roll d6 --faces=0", "1 to 6, not 0."),
        ("roll d6 --faces=7", "1 to 6, not 7."),
        ("roll d10 --faces=x", "1 to 10, not x."),
        (f"roll d6 --faces={'9' * 21}", f"not {'9' * 20}."),
        ("roll dF --faces=2", "-1, 0 or 1, not 2."),
        ("roll d20 --faces=10,7", "7 would be left over"),
        ("roll d6 --faces=,", "needs the faces"),
        ("roll d6 --jsno", "deadlog roll --help"),
        ("simulate any --games 0", "1<=x<=1000000"),
        ("simulate any --jobs 257", "1<=x<=256"),
        ("simulate any --policy reckless --deny {habit}", "careful bot only"),
    ],
)
def test_a_refusal_names_its_cause(arguments, why):
    assert why in printed(*arguments.format(habit=next(iter(HABITS))).split(), status=2)


@pytest.mark.parametrize(("pick", "total"), [(min, -3), (max, 3)])
def test_fudge_dice_that_nobody_typed_run_from_minus_one_to_one(pick, total, monkeypatch):
    monkeypatch.setattr(roll.SystemRandom, "randint", lambda _, low, high: pick(low, high))
    rolled = deadlog("roll", "4dF", "--faces=0", "--json").json
    assert rolled["total"] == total
    assert rolled["readings"] == ["The typed faces ran out, so deadlog rolled the last 3."]


@pytest.mark.parametrize(
    ("dice", "bars", "first"), [("d20", 20, "1"), ("d21", 11, "1 to 2"), ("d40", 20, "1 to 2")]
)
def test_a_histogram_has_twenty_bars_at_most(dice, bars, first):
    rows = [row for row in printed("odds", dice).splitlines() if "#" in row]
    assert (len(rows), rows[0].strip().split("  ")[0]) == (bars, first)


@pytest.mark.parametrize(
    ("dice", "chance"),
    [("4d10 vs 40", "0.01%"), ("4d10 vs 5", "99.99%"), ("6d6 vs 36", "<0.01%"), ("6d6 vs 7", ">99.99%"),
     ("d6 vs 7", "0.00%"), ("d6 vs 1", "100.00%"), ("d32 vs 32", "3.13%")],
)  # fmt: skip
def test_only_what_is_certain_is_shown_as_certain(dice, chance):
    assert f" is {chance}." in printed("odds", dice)


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [
        (SystemExit(), 0, ""),
        (SystemExit(1), 1, ""),
        (SystemExit("Gone."), 2, "Gone.\n"),
        (click.ClickException("No."), 2, "No.\n"),
        (click.Abort(), 2, "Stopped. Every finished action is saved.\n"),
        (OSError(5, "Broken", "a"), 2, "The system refused: Broken (a). Saved campaigns are safe.\n"),
        (OSError("Odd"), 2, "The system refused: Odd. Saved campaigns are safe.\n"),
    ],
)
def test_each_way_of_stopping_has_its_status(error, status, said, monkeypatch):
    def stop(_):
        raise error

    monkeypatch.setattr(roll, "repeated", stop)
    assert deadlog("roll", "d6") == (status, "", said)

"""The report, from games whose results are given."""

import pytest
from attrs import evolve

from deadlog.cli.commands import simulate
from deadlog.scenarios.bots.simulation import Result, summarise
from deadlog.scenarios.setups import new_setup
from tests.cli.shell import deadlog

WON = Result("a", won=True, days=2, decisions=8, deaths=("bite",), ending="boat")
LOST = Result("b", won=False, days=1, decisions=4, deaths=(), ending="wiped")


def squeezed(lines):
    return [" ".join(line.split()) for line in lines]


def report(*results, scored=False):
    return squeezed(simulate._report(summarise(results), scored=scored))


@pytest.fixture
def run(monkeypatch):
    def run(results, *flags):
        monkeypatch.setattr(simulate, "play_games", lambda *_: results)
        return deadlog("simulate", new_setup(seed="1").scenario, "--games", len(results), *flags)

    return run


def test_the_report_gives_wins_pace_and_bars():
    half, whole = "#" * 15 + "." * 15, "#" * 30
    assert report(WON, LOST) == [
        "Won 1 (50%; 95% interval 10% to 91%); 1 of those cost a life.",
        "Lasted 1.5 days on average, with 4.0 decisions a day.",
        *("", "Still going", f"day 1 {whole} 100%", f"day 2 {half} 50%"),
        *("", "Endings", f"boat {half} 1 (50%)", f"wiped {half} 1 (50%)"),
        *("", "Causes of death", f"bite {whole} 1 (100%)"),
    ]


@pytest.mark.parametrize(
    ("result", "scored", "first"), [(LOST, False, "Won 0"), (LOST, True, "Lasted"), (WON, True, "Won 1")]
)
def test_an_endless_game_is_not_said_to_be_never_won(result, scored, first):
    assert report(result, scored=scored)[0].startswith(first)


@pytest.mark.parametrize(("days", "step"), [(15, 1), (16, 2), (30, 2), (31, 3)])
def test_the_curve_has_fifteen_rows_at_most(days, step):
    shown = [int(line.split()[1]) for line in report(evolve(LOST, days=days)) if line.startswith("day ")]
    assert shown == list(range(1, days + 1, step))


def test_stuck_games_fail_the_run_and_five_are_named(run):
    result = run([evolve(LOST, seed=str(n), fault="it did not end") for n in range(6)])
    named = [f"seed {n}: it did not end" for n in range(5)]
    assert (result.status, squeezed(result.out.splitlines())[-6:]) == (1, ["Stuck or crashed: 6", *named])


def test_coverage_lists_the_commonest_first_and_what_was_never_reached():
    covered = {
        "events": {"dog": 1, "dogs": 4, "van": 0},
        "options": {"dog.1": 0, "dog.2": 1, "dogs.1": 4},
        "endings": {"boat": 0, "wiped": 4},
        "weapons": {"axe": 2, "bow": 0},
    }
    assert squeezed(simulate._covered(covered, 4)) == [
        *(
            "",
            "Events reached: 2 of 3. Games, and with each option",
            "dogs 4 100% 1: 4",
            "dog 1 25% 1: 0 2: 1",
        ),
        *("", "Weapons that turned up: 1 of 2."),
        *("", "Events never reached: van", "", "Endings never reached: boat"),
    ]


@pytest.mark.parametrize("flags", [(), ("--coverage",)])
def test_coverage_is_shown_when_asked_for(run, flags):
    text = run([LOST], *flags)
    assert (text.status, "Won 0" in text.out, "Events reached: 0" in text.out) == (0, True, bool(flags))
    assert ("coverage" in run([LOST], "--json", *flags).json) == bool(flags)


def test_only_the_careful_bot_can_be_denied(run):
    assert run([LOST], "--deny", "first-aid").status == 0
    assert "careful bot only" in run([LOST], "--deny", "first-aid", "--policy", "reckless").err


@pytest.mark.parametrize(
    ("flag", "number", "accepted"),
    [("--jobs", 0, False), ("--jobs", 256, True), ("--jobs", 257, False), ("--games", 1_000_001, False)],
)
def test_the_limits_of_games_and_jobs(run, flag, number, accepted):
    assert (run([LOST], flag, number).status == 0) == accepted

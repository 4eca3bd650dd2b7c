import json

import pytest

from deadlog.cli.main import run
from deadlog.scenarios.bots.policies import POLICIES, policy
from deadlog.scenarios.bots.simulation import Result, Trial, play_game, play_out, summarise, wilson
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.script.library import shipped
from deadlog.scenarios.setups import new_setup

OFFERED = [(listing.id, rules) for listing in shipped() for rules in listing.rules]


@pytest.mark.parametrize(("scenario", "rules"), OFFERED)
def test_every_scenario_plays_to_an_ending_under_every_rulebook_it_offers(scenario, rules):
    campaign = in_memory(new_setup(scenario=scenario, rules=rules, seed="ends"))
    assert play_out(campaign, policy("careful", "ends"), most=25)
    play_out(campaign, policy("random", "ends"))
    assert campaign.state.ending


def simulate(capsys, *flags):
    assert run(["simulate", "last-days", "--games", "2", "--json", *flags]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_result_is_the_same_for_any_number_of_jobs(capsys):
    assert simulate(capsys, "--jobs", "1", "--policy", "reckless") == simulate(
        capsys, "--jobs", "2", "--policy", "reckless"
    )


@pytest.mark.parametrize("policy", POLICIES)
def test_kept_games_pass_the_audit(policy, capsys, tmp_path):
    report = simulate(capsys, "--games", "1", "--policy", policy, "--keep", str(tmp_path / "kept"))
    assert {"games", "wins", "wins_with_a_loss", "stuck", "mean_days", "mean_decisions", "deaths"} <= set(
        report
    )
    (log,) = (tmp_path / "kept").iterdir()
    assert run(["audit", str(log), "--strict"]) == 0


def test_kept_games_are_never_overwritten(capsys, tmp_path):
    flags = ["--games", "1", "--policy", "idle", "--keep", str(tmp_path)]
    simulate(capsys, *flags)
    assert run(["simulate", "last-days", *flags]) == 2
    assert "never overwritten" in capsys.readouterr().err


def test_the_interval_is_wilsons():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_results_add_up():
    summary = summarise(
        [
            Result("a", True, 3, 30, (), "out"),
            Result("b", True, 3, 20, ("a bite",), "out"),
            Result("c", False, 1, 5, ("a bite", "despair"), "lost"),
            Result("d", False, 2, 5, (), "", "it did not end"),
        ]
    )
    assert (summary.wins, summary.wins_with_a_loss, summary.stuck, summary.mean_days) == (2, 1, 1, 2.25)
    assert (summary.deaths, summary.survival) == ({"a bite": 2, "despair": 1}, [1, 0.75, 0.5])


def test_a_bot_that_is_denied_first_aid_switches_tending_off(tmp_path):
    setup = new_setup(rules="d6", seed="aid")
    result = play_game(Trial(setup, "reckless", ("first-aid",), tmp_path), 1)
    (log,) = tmp_path.iterdir()
    commands = [json.loads(line).get("command", {}) for line in log.read_bytes().splitlines()]
    chosen = [one["name"] for one in commands if one.get("name") not in (None, "step", "answer")]
    assert (result.fault, chosen[0], commands[1]["args"]) == ("", "tending", {"step": "opening"})

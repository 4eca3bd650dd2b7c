"""The tables of docs/balance.md: `python -m tests.benchmarks.balance [GAMES] [SCENARIO...]`."""

import os
import sys
from functools import cache
from itertools import product

from deadlog.scenarios.bots.policies import POLICIES
from deadlog.scenarios.bots.simulation import Trial, play_games, summarise
from deadlog.scenarios.script.library import load, shipped
from deadlog.scenarios.setups import STARTS, new_setup
from tests.benchmarks import dealt, fights, sieges

SEED = "final"  # no scenario is tuned on it
GAMES = int(sys.argv[1]) if sys.argv[1:] else 400
WEAK = ("reckless", "idle", "random")
# Where each habit counts for most.
DENIALS = {
    "sneaking": "the-long-road",
    "fleeing": "the-long-road",
    "scouting": "last-days",
    "first-aid": "long-winter",
    "armour": "long-winter",
}


@cache
def games_of(scenario, rules, policy, denied, start):
    trial = Trial(new_setup(scenario=scenario, rules=rules, seed=SEED, start=start), policy, denied)
    most = 40 if policy in WEAK else GAMES if (policy, start) == ("careful", "classic") else 100
    return list(play_games(trial, min(GAMES, most), os.cpu_count()))


def played(scenario, rules, policy, denied=(), start="classic"):
    return summarise(games_of(scenario, rules, policy, denied, start))


def score(scenario, summary):
    return f"{summary.mean_days:.1f} days" if scenario == "endless" else f"{summary.wins / summary.games:.0%}"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main():
    chosen = [one for one in shipped() if one.id in sys.argv[2:] or not sys.argv[2:]]
    row("Scenario", "Rulebook", *POLICIES, "Stuck")
    for listing in chosen:
        starts = STARTS if load(listing.id).get("piles") else STARTS[:1]
        for start, rules in product(starts, listing.rules):
            results = [played(listing.id, rules, policy, start=start) for policy in POLICIES]
            row(
                listing.id + ", dealt" * (start == "dealt"),
                rules,
                *(score(listing.id, one) for one in results),
                sum(one.stuck for one in results),
            )
    row("Rulebook", "Wins that cost a life", "Commonest cause of death", "Decisions a day")
    for rules in (rules for listing in chosen if listing.id == "fourteen-days" for rules in listing.rules):
        careful = played("fourteen-days", rules, "careful")
        cause, deaths = next(iter(careful.deaths.items()))
        commonest = f"{cause}, {deaths / sum(careful.deaths.values()):.0%}"
        pace = f"{careful.mean_decisions / careful.mean_days:.1f}"
        row(rules, f"{careful.wins_with_a_loss / careful.wins:.0%}", commonest, pace)
    if "fourteen-days" in (listing.id for listing in chosen):
        setup = new_setup(scenario="fourteen-days", rules="zombocalypse", seed=SEED)
        for figure in fights.rows(GAMES, SEED, os.cpu_count()):
            row(*figure)
        row("Sieges and gear", "Fourteen Days, Zombocalypse")
        for figure in sieges.figures(setup, games_of(setup.scenario, setup.rules, "careful", (), "classic")):
            row(*figure)
        dealt.table(min(GAMES, 200), SEED)
    row("Denied", "Scenario", "With it", "Without it")
    for habit, scenario in DENIALS.items():
        if scenario in (listing.id for listing in chosen):
            both = (
                played(scenario, "zombocalypse", "careful"),
                played(scenario, "zombocalypse", "careful", (habit,)),
            )
            row(habit, scenario, *(score(scenario, one) for one in both))


if __name__ == "__main__":
    main()

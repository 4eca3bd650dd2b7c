"""The tables of docs/balance.md: `python -m tests.benchmarks.balance [GAMES] [SCENARIO...]`."""

import os
import sys
from functools import cache

from deadlog.scenarios.bots.policies import POLICIES
from deadlog.scenarios.bots.simulation import Trial, play_games, summarise
from deadlog.scenarios.script.library import shipped
from deadlog.scenarios.setups import new_setup
from tests.benchmarks import dealt, fights, sieges

SEED = "final"  # no scenario is tuned on it
GAMES = int(sys.argv[1]) if sys.argv[1:] else 400
# Where each habit counts for most.
DENIALS = {
    "sneaking": "the-long-road",
    "fleeing": "the-long-road",
    "scouting": "last-days",
    "first-aid": "long-winter",
    "armour": "long-winter",
}


@cache
def games_of(scenario, rules, policy, denied):
    trial = Trial(new_setup(scenario=scenario, rules=rules, seed=SEED), policy, denied)
    return list(play_games(trial, GAMES, os.cpu_count()))


def played(scenario, rules, policy, denied=()):
    return summarise(games_of(scenario, rules, policy, denied))


def score(scenario, summary):
    return f"{summary.mean_days:.1f} days" if scenario == "endless" else f"{summary.wins / summary.games:.0%}"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main():
    chosen = [one for one in shipped() if one.id in sys.argv[2:] or not sys.argv[2:]]
    row("Scenario", "Rulebook", *POLICIES, "Stuck")
    for listing in chosen:
        for rules in listing.rules:
            results = [played(listing.id, rules, policy) for policy in POLICIES]
            row(
                listing.id,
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
        for figure in sieges.figures(setup, games_of(setup.scenario, setup.rules, "careful", ())):
            row(*figure)
        dealt.table(GAMES, SEED)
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

"""The figures for a dealt Fourteen Days: `python -m tests.benchmarks.dealt [PLAYERS] [SEED] [JOBS]`.

Each player is the careful bot, with a chronicle, for three games. The figures share those games. An answer to
the finale is denied only in the first games that used it, since no other would go differently.
"""

import os
import re
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from statistics import mean

from attrs import evolve, frozen

from deadlog.cli.library.chronicle import page_of
from deadlog.engine.rulesets import ruleset
from deadlog.events.campaign import Tallied
from deadlog.events.log import seal_all
from deadlog.scenarios.bots.policies import policy
from deadlog.scenarios.bots.simulation import play_out, withheld
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.script.model import script_from
from deadlog.scenarios.setups import new_setup
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.conditions import holds

ANSWERS = (
    *("speedway", "moorings", "trench"),
    *("weir", "sidings", "tangle"),
    *("quarry", "gun-pit", "decoy"),
    "the-siren",
)
CITING, EARLY = 30, 11


@frozen
class Game:
    seed: str
    won: bool
    ending: str
    days: int
    decisions: int
    seen: frozenset
    recruited: bool
    early: bool  # every goal was met before day 11
    gains: tuple  # of each survivor
    answers: frozenset
    cited: frozenset

    def of(self, kind):
        return {one.partition(":")[2] for one in self.seen if one.startswith(f"{kind}:")}


@cache
def setup():
    return new_setup(scenario="fourteen-days", start="dealt")


def goals_met(state):
    """Any one answer to the finale will do."""
    last = [goal for card in facts.hand(state).values() if card.pile == "finale" for goal in card.goals]
    rest = [goal for goal in facts.goals(state) if goal not in last]
    return any(holds(state, goal.done) for goal in last) and all(holds(state, goal.done) for goal in rest)


def play(seed, bot="careful", seen=None, denied=()):
    campaign = in_memory(evolve(withheld(setup(), denied), seed=seed, seen=seen or {}))
    choose, early = policy(bot, seed), []

    def watched(view, prompt):
        early.append(view.day < EARLY and goals_met(view))
        return choose(view, prompt)

    decisions = play_out(campaign, watched)
    state, log = campaign.state, seal_all(list(campaign.log.entries()), "")[1]
    events = (event for entry in campaign.log.entries() for event in entry.events)
    grown = Counter(one.who for one in events if isinstance(one, Tallied) and one.tally == keys.GROWN.name)
    used = {key for key, place in state.places.items() if place.visits}
    used |= {key for key in ANSWERS if state.sanctuary.get(key) or state.count(keys.BUILT.of(key))}
    used |= {
        key for key in ANSWERS if any(flag.startswith(f"{keys.RECALL}{key}:") for flag in state.memories)
    }
    return Game(
        seed,
        won=bool(state.ending and state.ending.won),
        ending=state.ending.id if state.ending else "stuck",
        days=min(state.day, 14),
        decisions=decisions,
        seen=frozenset(page_of(state, "").seen),
        recruited=any(facts.marked(state, who, keys.NEWCOMER) for who in state.characters.values()),
        early=any(early),
        gains=tuple(grown[who.id] for who in state.survivors),
        answers=frozenset(used.intersection(ANSWERS)),
        cited=frozenset(rule.decode() for rule in re.findall(rb'"rule":"([^"]+)"', log)),
    )


def three_games(seed):
    games, seen = [], Counter()
    for number in (1, 2, 3):
        games.append(play(f"{seed}.{number}", seen=dict(seen)))
        seen.update(games[-1].seen)
    return games


def wins_without(answer, seed):
    return play(seed, denied=(answer,)).won


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def share(flags):
    flags = list(flags)
    return f"{mean(flags):.0%} of {len(flags)}" if flags else "none"


def table(players, seed, jobs=None):
    script = script_from(setup().script)
    stories = {key for key, story in script.events.items() if story.at not in ("pastime", "growth")}
    with ProcessPoolExecutor(jobs or os.cpu_count()) as pool:
        runs = list(pool.map(three_games, [f"{seed}-{n}" for n in range(players)]))
        first, every = [run[0] for run in runs], [game for run in runs for game in run]
        half = max(1, players // 2)
        erratic = list(pool.map(partial(play, bot="random"), [f"{seed}-r{n}" for n in range(half)]))
        wins = [game for game in first if game.won]
        again = [
            key in one.of("event") | two.of("event")
            for one, two, three in runs
            for key in three.of("event") & stories
        ]
        reached = set().union(*(game.of("event") for game in first[:half] + erratic))
        cited = set().union(*(game.cited for game in first[:CITING] + erratic[:CITING]))
        rules = {rule.id for rule in ruleset("zombocalypse").reference()}
        row("Measure", "Result")
        row("Careful wins", share(game.won for game in first))
        row("Story events in a third game that were met before", share(again))
        row(
            f"Events reached in {half} careful and {half} random games",
            share(key in reached for key in script.events),
        )
        row(
            f"Zombocalypse's rules cited in {min(CITING, half)} of each",
            f"{len(cited & rules)} of {len(rules)}",
        )
        row("Careful games with a recruit", share(game.recruited for game in first))
        row(
            "Lasting gains for each survivor of a win",
            f"{mean([n for game in wins for n in game.gains] or [0]):.1f}",
        )
        row(f"Careful wins with every goal met before day {EARLY}", share(game.early for game in wins))
        row(
            "Decisions a day",
            f"{sum(game.decisions for game in first) / sum(game.days for game in first):.1f}",
        )
        row("Stuck", sum(game.ending == "stuck" for game in every + erratic))
        for key, card in script.cards.items():
            if card.pile in ("home", "opening"):
                row(
                    f"Careful wins, {card.pile}: {card.name}",
                    share(one.won for one in every if key in one.of("card")),
                )
        for answer in ANSWERS:
            using = [game for game in first if answer in game.answers]
            without = sum(pool.map(partial(wins_without, answer), [game.seed for game in using]))
            lost = 100 * (sum(game.won for game in using) - without) / players
            row(f"Wins lost without {answer}, used in {len(using)} games", f"{lost:.0f} points")
    repeats = Counter(
        key
        for one, two, three in runs
        for key in three.of("event") & stories & (one.of("event") | two.of("event"))
    )
    print("Most repeated:", ", ".join(f"{key} {n}" for key, n in repeats.most_common(40)))
    print("Never reached:", ", ".join(sorted(script.events.keys() - reached)))


if __name__ == "__main__":
    given = dict(enumerate(sys.argv[1:]))
    table(int(given.get(0, 200)), given.get(1, "final"), int(given.get(2, 0)))

"""The tables of docs/balance.md: `python -m tests.benchmarks.balance --help`.

The tables share their games, and game N is the one that `deadlog simulate` plays on the same seed.
"""

import os
import pickle
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from hashlib import sha256
from itertools import product
from math import sqrt
from pathlib import Path
from statistics import mean, stdev
from tempfile import TemporaryDirectory

from attrs import evolve

from deadlog.engine.rulesets import ruleset
from deadlog.scenarios.bots.simulation import wilson
from deadlog.scenarios.script.library import shipped
from deadlog.scenarios.script.model import script_from
from deadlog.scenarios.setups import STARTS, new_setup
from tests.benchmarks.played import EARLY, Deal, play

MAIN, ENDLESS, RULES = "fourteen-days", "endless", "zombocalypse"
ANSWERS = (
    "speedway",
    "moorings",
    "trench",
    "weir",
    "sidings",
    "tangle",
    "quarry",
    "gun-pit",
    "decoy",
    "the-siren",
)
CITING, ARMING = 30, 100  # the most games that the targets for rules and for weapons allow
# Where each habit counts for most.
HABITS = {
    "sneaking": "the-long-road",
    "fleeing": "the-long-road",
    "scouting": "last-days",
    "first-aid": "long-winter",
    "armour": "long-winter",
}
SIZES = {
    "main": (200, "careful games of each start of Fourteen Days under Zombocalypse"),
    "careful": (100, "careful games in any other row"),
    "enter": (100, "games with only Enter"),
    "weak": (40, "reckless games, and idle ones"),
    "endless": (40, "the most games of Endless for any bot"),
    "reach": (100, "careful games, and random ones, that events are counted in"),
    "thirds": (100, "players who go on to a second and a third game"),
}


class Bench:
    """Plays each game once, and keeps it in a folder."""

    def __init__(self, args, folder, mapper):
        self.args, self.folder, self.mapper = args, folder, mapper

    def _path(self, deal):
        return self.folder / sha256(repr(deal).encode()).hexdigest()

    def play(self, deals):
        for game in self.mapper(play, [deal for deal in deals if not self._path(deal).exists()]):
            self._path(game.deal).write_bytes(pickle.dumps(game))
        return [pickle.loads(self._path(deal).read_bytes()) for deal in deals]

    def games(self, bot, scenario=MAIN, rules=RULES, start="classic"):
        careful = "main" if (scenario, rules) == (MAIN, RULES) else "careful"
        size = {"careful": careful, "default": "enter", "random": "reach"}.get(bot, "weak")
        number = getattr(self.args, size)
        number = min(number, self.args.endless) if scenario == ENDLESS else number
        return self.play(
            [Deal(scenario, rules, start, bot, f"{self.args.seed}-{n + 1}") for n in range(number)]
        )

    def without(self, denied, games):
        return self.play([evolve(game.deal, denied=(denied,)) for game in games])

    def next_games(self, games):
        """Each player's chronicle has what they saw."""
        deals = ((game.deal, game.seen) for game in games)
        return self.play([evolve(deal, seed=f"{deal.seed}+", seen=deal.seen + seen) for deal, seen in deals])


def tally(flags):
    flags = list(flags)
    return f"{sum(flags)}/{len(flags)}"


def share(flags):
    """With its 95% interval."""
    if not (flags := list(flags)):
        return "none"
    low, high = wilson(sum(flags), len(flags))
    return f"{tally(flags)} ({100 * low:.0f}-{high:.0%})"


def average(numbers):
    """Give or take two standard errors."""
    numbers = list(numbers)
    return f"{mean(numbers):.1f} ±{2 * stdev(numbers) / sqrt(len(numbers)):.1f}" if numbers[1:] else "too few"


def wins(games):
    return [game.won for game in games]


def bands(bench):
    yield "Scenario", "careful", "Enter", "reckless", "idle"
    for listing in (one for one in shipped() if one.id != ENDLESS):
        for rules, start in product(listing.rules, STARTS if listing.id == MAIN else STARTS[:1]):
            careful, *weak = (
                wins(bench.games(bot, listing.id, rules, start))
                for bot in ("careful", "default", "reckless", "idle")
            )
            yield f"{rules}, {start}" if listing.id == MAIN else listing.id, share(careful), *map(tally, weak)


def endless(bench):
    yield "Endless, mean days", "careful", "Enter"
    for rules in next(one.rules for one in shipped() if one.id == ENDLESS):
        yield (
            rules,
            *(
                average(game.days for game in bench.games(bot, ENDLESS, rules))
                for bot in ("careful", "default")
            ),
        )


def _script():
    return script_from(new_setup(scenario=MAIN, start="dealt").script)


def _reached(bench):
    """The careful games that count towards coverage, and the random ones."""
    return bench.games("careful", start="dealt")[: bench.args.reach], bench.games("random", start="dealt")


def _repeats(bench):
    """Each story event of each third game, and whether its player had met it."""
    stories = {key for key, story in _script().events.items() if story.at not in ("pastime", "growth")}
    thirds = bench.next_games(bench.next_games(bench.games("careful", start="dealt")[: bench.args.thirds]))
    return [(key, f"event:{key}" in game.deal.seen) for game in thirds for key in game.met("event") & stories]


def _worst_denial(bench, games):
    """An answer is denied only in the games that used it. Any other is taken to end as it did."""
    lost = {}
    for answer in ANSWERS:
        using = [game for game in games if answer in game.used]
        lost[answer] = sum(wins(using)) - sum(wins(bench.without(answer, using)))
    worst = max(lost, key=lost.__getitem__)
    return f"{lost[worst]}/{len(games)}, {worst}"


def dealt(bench):
    script, games, (careful, erratic) = _script(), bench.games("careful", start="dealt"), _reached(bench)
    won = [game for game in games if game.won]
    events = set().union(*(game.met("event") for game in careful + erratic))
    cited = set().union(*(game.cited for game in careful[:CITING] + erratic[:CITING]))
    rules = {rule.id for rule in ruleset(RULES).reference()}
    yield "Measure", "Result"
    yield (
        f"Events met before, in {min(len(games), bench.args.thirds)} third games",
        share(met for _, met in _repeats(bench)),
    )
    yield (
        f"Events reached, {len(careful)} careful and {len(erratic)} random games",
        tally(key in events for key in script.events),
    )
    yield f"Rules cited, {min(CITING, len(erratic))} of each", tally(rule in cited for rule in rules)
    yield "Weapons found", len(set().union(*(game.weapons for game in games[:ARMING])))
    yield "Games with a recruit", share(game.recruited for game in games)
    yield "Gains for each winning survivor", average(mean(game.gains) for game in won)
    yield f"Wins with every goal before day {EARLY}", share(game.early for game in won)
    yield "Wins with a breach", share(game.breached for game in won)
    yield "The same, classic", share(game.breached for game in bench.games("careful") if game.won)
    yield "Most wins lost to one denied finale answer", _worst_denial(bench, games)
    yield "Decisions a day", average(game.decisions / game.days for game in games)
    for pile in ("home", "opening"):
        cards = [key for key, card in script.cards.items() if card.pile == pile]
        each = (f"{key} {tally(game.won for game in games if key in game.met('card'))}" for key in cards)
        yield f"Wins by {pile}", ", ".join(each)


def habits(bench):
    yield "Denied", "Scenario", "With it", "Without it"
    for habit, scenario in HABITS.items():
        games = bench.games("careful", scenario)
        yield habit, scenario, share(wins(games)), share(wins(bench.without(habit, games)))


def gaps(bench):
    """What to mend."""
    games = [game for some in _reached(bench) for game in some]
    repeated = Counter(key for key, met in _repeats(bench) if met).most_common(20)
    rules = {rule.id for rule in ruleset(RULES).reference()}
    yield "Gap", "Ids"
    yield "Most repeated", ", ".join(f"{key} {times}" for key, times in repeated)
    yield (
        "Never reached",
        " ".join(sorted(set(_script().events).difference(*(one.met("event") for one in games)))),
    )
    yield "Never cited", " ".join(sorted(rules.difference(*(one.cited for one in games))))


TABLES = {table.__name__: table for table in (bands, endless, dealt, habits, gaps)}


def main(words=None):
    parser = ArgumentParser(description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter)
    parser.add_argument("tables", nargs="+", choices=TABLES)
    for name, (usual, meaning) in SIZES.items():
        parser.add_argument(f"--{name}", type=int, default=usual, metavar="N", help=meaning)
    parser.add_argument("--seed", default="held-out", help="one that nothing was tuned on")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    parser.add_argument(
        "--resume", type=Path, metavar="DIR", help="keeps the games; empty it after any change"
    )
    args = parser.parse_args(words)
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(args.jobs) as pool:
        folder = args.resume or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        bench = Bench(args, folder, pool.map if args.jobs > 1 else map)
        for table in args.tables:
            for number, cells in enumerate(TABLES[table](bench)):
                print("|", " | ".join(map(str, cells)), "|", flush=True)
                if not number:
                    print("|---" * len(cells) + "|")
            print()
        print("Stuck:", tally(not pickle.loads(path.read_bytes()).ending for path in folder.iterdir()))


if __name__ == "__main__":
    main()

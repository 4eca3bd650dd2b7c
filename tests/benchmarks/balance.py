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

from deadlog.engine.rulesets import RULESET_IDS, ruleset
from deadlog.scenarios.bots.simulation import wilson
from deadlog.scenarios.script.library import shipped
from deadlog.scenarios.script.model import script_from
from deadlog.scenarios.setups import STARTS, new_setup
from tests.benchmarks.played import EARLY, Deal, bad_first_day, play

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
    "main": (200, "careful games of dealt Fourteen Days under Zombocalypse, and first days with only Enter"),
    "careful": (100, "careful games in any other row"),
    "weak": (40, "games with only Enter, reckless games, and idle ones"),
    "endless": (20, "games of Endless, for each bot in each row"),
    "reach": (100, "careful games, and random ones, that events are counted in"),
    "thirds": (200, "players who go on to a second and a third game"),
    "orders": (200, "games of the tactician, and the careful ones that they are set against"),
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

    def games(self, bot, scenario=MAIN, rules=RULES, start="classic", size=None):
        careful = "main" if (scenario, rules, start) == (MAIN, RULES, "dealt") else "careful"
        usual = "endless" if scenario == ENDLESS else {"careful": careful, "random": "reach"}.get(bot, "weak")
        seeds = self.seeds(size or usual)
        return self.play([Deal(scenario, rules, start, bot, seed) for seed in seeds])

    def seeds(self, size):
        return [f"{self.args.seed}-{n + 1}" for n in range(getattr(self.args, size))]

    def rows(self):
        """Each scenario, rulebook and start that was asked for."""
        asked = self.args.scenario, self.args.rules, self.args.start
        for one in shipped():
            for row in product([one.id], one.rules, STARTS if one.id in (MAIN, ENDLESS) else STARTS[:1]):
                if all(not names or name in names for name, names in zip(row, asked, strict=True)):
                    yield row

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
    for scenario, rules, start in (row for row in bench.rows() if ENDLESS not in row):
        bots = ("careful", "default", "reckless", "idle")
        careful, *weak = (wins(bench.games(bot, scenario, rules, start)) for bot in bots)
        yield f"{rules}, {start}" if scenario == MAIN else scenario, share(careful), *map(tally, weak)


def endless(bench):
    yield "Endless, mean days", "careful", "Enter"
    for row in (row for row in bench.rows() if ENDLESS in row):
        days = (average(game.days for game in bench.games(bot, *row)) for bot in ("careful", "default"))
        yield ", ".join(row[1:]), *days


def orders(bench):
    """The careful bot is the tactician without its orders."""
    good, plain = (bench.games(bot, size="orders") for bot in ("tactician", "careful"))
    kinds = sum((game.orders for game in good), Counter())
    kind, times = kinds.most_common(1)[0]
    first_days = [Deal(MAIN, RULES, "classic", "default", seed) for seed in bench.seeds("main")]
    yield "Measure", "Result"
    yield "Wins of the tactician, and of the careful bot", f"{tally(wins(good))}, {tally(wins(plain))}"
    yield "The commonest order", f"{kind}, {times / kinds.total():.0%}"
    yield "Only Enter: somebody infected or dead on day 1", tally(bench.mapper(bad_first_day, first_days))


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


TABLES = {table.__name__: table for table in (bands, endless, dealt, orders, habits, gaps)}


def main(words=None):
    parser = ArgumentParser(description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter)
    parser.add_argument("tables", nargs="+", choices=TABLES)
    for name, (usual, meaning) in SIZES.items():
        parser.add_argument(f"--{name}", type=int, default=usual, metavar="N", help=meaning)
    for part, names in {
        "scenario": [one.id for one in shipped()],
        "rules": RULESET_IDS,
        "start": STARTS,
    }.items():
        parser.add_argument(
            f"--{part}", nargs="+", choices=names, help="only those rows of bands and endless"
        )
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

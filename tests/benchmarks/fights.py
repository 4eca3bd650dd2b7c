"""What orders are worth, and how safe Enter is: `python -m tests.benchmarks.fights [GAMES] [SEED] [JOBS]`."""

import gc
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import quantiles
from time import perf_counter

from deadlog.cli import api
from deadlog.cli.repl.interpreter import Interpreter
from deadlog.scenarios.bots.policies import policy
from deadlog.scenarios.bots.simulation import play_out
from deadlog.scenarios.games import in_memory, reopen
from deadlog.scenarios.setups import new_setup
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.fight import orders

SCENARIO = "fourteen-days"
_ALIKE = {"close": "attack"}  # orders that differ only by the distance


def _campaign(seed, number):
    gc.set_threshold(50_000)
    return in_memory(new_setup(scenario=SCENARIO, rules="zombocalypse", seed=f"{seed}-{number}"))


def _game(bot, seed, number):
    """Whether it is won, and the orders that stood in each round that the bot was asked about."""
    campaign, choose, kinds = _campaign(seed, number), policy(bot, seed), Counter()

    def counting(view, prompt):
        key = choose(view, prompt)
        if key == "go" and view.fight:
            given = filter(None, (orders.standing(view, who) for who in orders.yet_to_act(view)))
            kinds.update(_ALIKE.get(order.key, order.key) for order in given)
        return key

    play_out(campaign, counting)
    return bool(campaign.state.ending and campaign.state.ending.won), kinds


def _bad_first_day(seed, number):
    campaign = _campaign(seed, number)
    campaign.resume()
    while campaign.prompt and campaign.state.day <= 1:
        campaign.choose(campaign.prompt.default)
    state = campaign.state
    return bool(facts.lost(state)) or any(facts.vitals(state, who).infected for who in state.survivors)


def rows(games, seed, jobs):
    """Of a table in docs/balance.md. The careful bot is the tactician without its orders."""
    with ProcessPoolExecutor(jobs) as pool:
        numbers = range(1, games + 1)
        good, plain = (list(pool.map(partial(_game, bot, seed), numbers)) for bot in ("tactician", "careful"))
        bad_days = sum(pool.map(partial(_bad_first_day, seed), numbers))
    wins = [sum(won for won, _ in results) / games for results in (good, plain)]
    kinds = sum((kinds for _, kinds in good), Counter())
    kind, times = kinds.most_common(1)[0]
    yield "Measure", "Figure", "Target"
    yield (
        "Wins with good orders, and accepting every proposal",
        f"{wins[0]:.0%}, {wins[1]:.0%}",
        "15 points more",
    )
    yield "The commonest kind of order", f"{kind}, {times / kinds.total():.0%}", "at most half"
    yield "Only Enter: somebody infected or dead on day 1", f"{bad_days / games:.1%}", "at most 2%"


def slow_keypress(scratch, games=5):
    """The 99th percentile, in seconds, from a line to the next prompt, with forecasts and the disk."""
    times = []
    for number in range(games):
        path = scratch / f"keypresses-{number}.jsonl"
        api.create(path, scenario=SCENARIO, seed=f"keypress-{number}").close()
        campaign, bot = reopen(path), policy("tactician", "")
        interpreter = Interpreter(campaign, path, lambda *_, **__: None)
        interpreter.resume()
        while prompt := campaign.prompt:
            keys, key = [option.key for option in prompt.options], bot(campaign.view, prompt)
            start = perf_counter()
            interpreter.feed(str(keys.index(key) + 1) if keys else "")
            interpreter.prompt_lines()
            interpreter.toolbar("")
            times.append(perf_counter() - start)
        campaign.close()
    return quantiles(times, n=100)[-1]


if __name__ == "__main__":
    games, seed, jobs = (*sys.argv[1:], *(400, "final", os.cpu_count())[len(sys.argv) - 1 :])
    for row in rows(int(games), seed, int(jobs)):
        print("|", " | ".join(row), "|")

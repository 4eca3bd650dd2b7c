"""How long a keypress takes, in games that are fought by orders."""

from statistics import quantiles
from time import perf_counter

from deadlog.cli import api
from deadlog.cli.repl.interpreter import Interpreter
from deadlog.scenarios.bots.policies import policy
from deadlog.scenarios.games import reopen

SCENARIO = "fourteen-days"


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

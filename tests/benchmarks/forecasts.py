"""Fits the forecast of a fight: `python -m tests.benchmarks.forecasts [FIGHTS] [RULEBOOK...]`.

It takes the fights of some games, resizes most of them, and plays each out on the proposals. It writes
the weights, and prints how they do on the fights of other games. Run it when a rulebook's fights change.
"""

import gc
import sys
import tomllib
from functools import partial
from itertools import pairwise
from math import exp
from random import Random
from statistics import fmean

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.homebrew import behaviours
from deadlog.engine.mechanics import cast, turn_order
from deadlog.engine.rulesets import RULESET_IDS, ruleset
from deadlog.events.entry import Command
from deadlog.scenarios.bots import careful
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.setups import new_setup
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.fight import encounters, forecast, grips, parley, turns
from deadlog.scenarios.solo.siege import assault

GAMES, HELD_OUT = 24, 10
BANDS = (0, forecast.SLIGHT, 0.125, 0.3, forecast.LIKELY, 1)
SHRINKING = 0.5  # of each weight towards 0, for signs that are seldom seen


def _openings(rules, games):
    """As each fight first stops for orders."""
    for number in games:
        setup = new_setup(scenario="fourteen-days", rules=rules, seed=f"forecast-{number}", start="dealt")
        campaign = in_memory(setup)
        campaign.resume()
        while prompt := campaign.prompt:
            state = campaign.state
            if state.fight and not state.question and state.fight.round == 1 and facts.able(state):
                yield state
            campaign.choose(careful.choose(campaign.view, prompt))


def _after(state, act):
    act(play := Play(ruleset(state.setup.rules), state, Command("forecast"), assume_defaults=True))
    behaviours.react(play)
    return play.state


def _is_costly(before, after):
    for who in before.survivors:
        then, now = facts.vitals(before, who), facts.vitals(after, after.characters[who.id])
        if not after.characters[who.id].in_play or now.infected > then.infected or now.down > then.down:
            return True
    return False


def _resize(luck, play):
    """The fights that stop to ask are mostly even ones and crowds, and the formula must know the rest."""
    foes, size = play.state.foes, luck.randint(1, 4 * len(facts.able(play.state)))
    for foe in [foe for foe in foes[size:] if foe not in grips.holders(play.state)]:
        cast.remove(play, foe, quiet=True)
    encounters.start(play, max(0, size - len(foes)))
    play.set(keys.WAITING, luck.randint(1, size) * (luck.random() < 0.25))


def _rounds(state, luck):
    """The signs at each round of one fight, with what came of it. Health is counted until it is costly."""
    options = () if luck.random() < 0.1 else state.setup.options
    state = evolve(state, setup=evolve(state.setup, seed=str(luck.random()), options=options))
    if luck.random() < 0.8 and all(foe.side == "zombie" for foe in state.foes):
        state = _after(state, partial(_resize, luck))
    seen, costly = {}, False
    while not (costly or parley.yielding(state)):
        step, who = assault.relief(state) or turns.next_step(state), turn_order.acting(state)
        if step.name not in ("turn", "second-wave", "relief"):
            break
        if step.name == "turn" and who in facts.able(state):
            seen.setdefault(state.fight.round, state)
        before, state = state, _after(state, step.act)
        costly = _is_costly(before, state)
    pool = ruleset(state.setup.rules).health.pool
    for then in seen.values():
        left = sum(max(0, state.characters[who.id].pools[pool].now) for who in facts.present(then))
        lost = max(0, 1 - left / max(1, forecast.health_of(then)))
        yield forecast.signs(then), {"risk": costly, "lost": lost}


def sample(rules, games, fights):
    openings, luck = list(_openings(rules, games)), Random(rules)
    return [row for number in range(fights) for row in _rounds(openings[number % len(openings)], luck)]


def fit(rows, what):
    """Logistic regression, one weight at a time, on signs that are measured from their means."""
    means = {sign: fmean(seen[sign] for seen, _ in rows) * (sign != "base") for sign in rows[0][0]}
    columns = {sign: [seen[sign] - mean for seen, _ in rows] for sign, mean in means.items()}
    weights, sums = dict.fromkeys(means, 0.0), [0.0] * len(rows)
    for _ in range(40):
        for sign, column in columns.items():
            slope, curve = -SHRINKING * weights[sign], SHRINKING
            for value, total, (_, came) in zip(column, sums, rows, strict=True):
                chance = 1 / (1 + exp(-total))
                slope += value * (came[what] - chance)
                curve += value * value * chance * (1 - chance)
            weights[sign] += (step := max(-1, min(1, slope / curve)))
            sums = [total + step * value for total, value in zip(sums, column, strict=True)]
    weights["base"] -= sum(weights[sign] * mean for sign, mean in means.items())
    return {sign: round(weight, 2) for sign, weight in weights.items()}


def bands(weights, rows):
    """What was forecast and what came, in each band of risk."""
    pairs = [(forecast.share(weights, seen), came["risk"]) for seen, came in rows]
    for low, high in pairwise(BANDS):
        if within := [pair for pair in pairs if low <= pair[0] < high]:
            said, came = map(fmean, zip(*within, strict=True))
            yield f"{said:.0%} said, {came:.0%} came ({len(within)} rounds)"


def write(rules, fitted):
    books = {**tomllib.loads(forecast.WEIGHTS.read_text("utf-8")), rules: fitted}
    lines = ["# Written by `python -m tests.benchmarks.forecasts`."]
    for book, parts in books.items():
        lines += ["", f"[{book}]"]
        for what, weights in parts.items():
            lines.append(f"{what} = {{ {', '.join(f'{sign} = {by}' for sign, by in weights.items())} }}")
    forecast.WEIGHTS.write_text("\n".join([*lines, ""]), "utf-8")


if __name__ == "__main__":
    gc.set_threshold(50_000)
    fights = int(sys.argv[1]) if sys.argv[1:] else 450
    for rules in sys.argv[2:] or RULESET_IDS:
        rows = sample(rules, range(GAMES), fights)
        write(rules, fitted := {what: fit(rows, what) for what in ("risk", "lost")})
        others = sample(rules, range(GAMES, GAMES + HELD_OUT), fights // 3)
        print("|", " | ".join([rules, *bands(fitted["risk"], others)]), "|", flush=True)

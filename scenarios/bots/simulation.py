"""Bots playing many games, and what the results add up to."""

import gc
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from math import sqrt
from pathlib import Path

from attrs import evolve

from deadlog.engine.campaign import Campaign
from deadlog.engine.text.names import fresh_id
from deadlog.events.classes import record
from deadlog.events.entry import Command
from deadlog.events.errors import DeadlogError
from deadlog.events.log import seal_all
from deadlog.events.records import Json, Setup
from deadlog.events.writer import write_new
from deadlog.scenarios.bots.careful import HABITS
from deadlog.scenarios.bots.coverage import Reached, reached
from deadlog.scenarios.bots.policies import Policy, policy
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.solo import facts, keys

MAX_DECISIONS = 5000
_MOST_WORKERS = 61  # that Windows allows
_WITHHELD = ("places", "works", "events")
_NEVER = "survivors > 9000"
_Z = 1.96  # for a 95% interval


@record
class Trial:
    setup: Setup
    policy: str = "careful"
    denied: tuple[str, ...] = ()
    keep: Path | None = None


@record
class Result:
    seed: str
    won: bool
    days: int
    decisions: int
    deaths: tuple[str, ...]
    ending: str
    fault: str = ""  # why the game stuck or crashed
    reached: Reached = frozenset()
    breached: bool = False  # in a siege at several posts


def play_out(campaign: Campaign, bot: Policy, most: int = MAX_DECISIONS, *, tending: bool = True) -> int:
    """Play until the ending, or for `most` decisions. Gives how many were made."""
    campaign.resume()
    if not tending:
        campaign.decline_offers()
        campaign.submit(Command("tending", {"setting": "off"}, line="tending off"))
        campaign.resume()
    decisions = 0
    while decisions < most and (prompt := campaign.prompt):
        campaign.choose(bot(campaign.view, prompt))
        decisions += 1
    return decisions


def kept_as(trial: Trial, number: int) -> str:
    return f"{fresh_id(trial.setup.scenario, ())}-{trial.setup.rules}-{trial.policy}-{number:04}.jsonl"


def deniable(script: Json) -> list[str]:
    return [*HABITS, *(key for part in _WITHHELD for key in script.get(part, ()))]


def withheld(setup: Setup, denied: Collection[str]) -> Setup:
    """With each place, work and event of those ids shut for good."""
    shut = {
        part: {
            key: {**one, "when": [_NEVER]} if key in denied else one
            for key, one in setup.script[part].items()
        }
        for part in _WITHHELD
        if not setup.script.get(part, {}).keys().isdisjoint(denied)
    }
    return evolve(setup, script={**setup.script, **shut}) if shut else setup


def play_game(trial: Trial, number: int) -> Result:
    gc.set_threshold(300_000)  # a game makes many small records and next to no cycles
    seed = f"{trial.setup.seed}-{number}"
    campaign = in_memory(evolve(withheld(trial.setup, trial.denied), seed=seed))
    decisions, fault = 0, ""
    try:
        bot = policy(trial.policy, seed, trial.denied)
        decisions = play_out(campaign, bot, tending="first-aid" not in trial.denied)
    except Exception as error:  # one broken game must not hide the other results
        fault = f"{type(error).__name__}: {error}"
    state = campaign.state
    if trial.keep:
        write_new(trial.keep / kept_as(trial, number), seal_all(list(campaign.log.entries()), "")[1])
    return Result(
        seed,
        won=bool(state.ending and state.ending.won),
        days=min(state.day, trial.setup.script.get("days") or state.day),
        decisions=decisions,
        deaths=tuple(who.cause for who in facts.lost(state)),
        ending=state.ending.id if state.ending else "",
        fault=fault or ("" if state.ending else "it did not end"),
        reached=reached(campaign.log),
        breached=bool(state.count(keys.BREACHES)),
    )


def play_games(trial: Trial, games: int, jobs: int) -> Iterator[Result]:
    """In order. Each game's seed comes from its number alone, so `jobs` changes nothing but the time."""
    play: Callable[[int], Result] = partial(play_game, trial)
    if min(jobs, games) == 1:
        yield from map(play, range(1, games + 1))
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children

    pool = ProcessPoolExecutor(min(jobs, games, _MOST_WORKERS), initializer=_leave_interrupts_to_the_parent)
    try:
        yield from pool.map(play, range(1, games + 1), chunksize=max(1, games // (100 * jobs)))
    except BrokenProcessPool:
        raise DeadlogError("One of the processes that play was killed, so there are no results.") from None
    finally:
        for worker in active_children():
            worker.kill()
        pool.shutdown(cancel_futures=True)


def _leave_interrupts_to_the_parent() -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def wilson(wins: int, games: int) -> tuple[float, float]:
    rate, spread = wins / games, _Z**2 / games
    margin = _Z * sqrt(rate * (1 - rate) / games + spread / (4 * games))
    return max(0.0, (rate + spread / 2 - margin) / (1 + spread)), min(
        1.0, (rate + spread / 2 + margin) / (1 + spread)
    )


@record
class Summary:
    games: int
    wins: int
    wins_with_a_loss: int
    wins_with_a_breach: int
    stuck: int
    mean_days: float
    mean_decisions: float
    deaths: dict[str, int]
    interval: tuple[float, float]
    survival: list[float]  # the share of games still going on day 1, day 2 and so on
    endings: dict[str, int]
    faults: dict[str, str]  # by seed


def summarise(results: Sequence[Result]) -> Summary:
    games, wins = len(results), [result for result in results if result.won]
    last = max(result.days for result in results)
    low, high = wilson(len(wins), games)
    return Summary(
        games=games,
        wins=len(wins),
        wins_with_a_loss=sum(bool(result.deaths) for result in wins),
        wins_with_a_breach=sum(result.breached for result in wins),
        stuck=sum(bool(result.fault) for result in results),
        mean_days=round(sum(result.days for result in results) / games, 2),
        mean_decisions=round(sum(result.decisions for result in results) / games, 2),
        deaths=dict(Counter(cause for result in results for cause in result.deaths).most_common()),
        interval=(round(low, 3), round(high, 3)),
        survival=[
            round(sum(r.won or r.days >= day for r in results) / games, 3) for day in range(1, last + 1)
        ],
        endings=dict(Counter(result.ending for result in results if result.ending).most_common()),
        faults={result.seed: result.fault for result in results if result.fault},
    )

"""Speed, as ratios within one run: `python -m tests.benchmarks [FOLDER]`. Needs the `bench` extra and Linux.

The logs take a few minutes to make. With FOLDER they are kept there for the next run.
"""

import gc
import os
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from deadlog.cli.main import GC_THRESHOLD
from deadlog.cli.repl.parsing import parse_command
from deadlog.engine.core.timeline import fold
from deadlog.events.log import LogFile
from deadlog.scenarios.games import reopen
from tests.benchmarks.fights import slow_keypress
from tests.benchmarks.long_log import write_long_log
from tests.benchmarks.peers import eventsourcing_store, read_hash_and_parse
from tests.benchmarks.processes import replay_cost, time_to_finish, time_to_prompt
from tests.benchmarks.redraws import redraws

BIN = Path(sys.executable).parent
UNDO_EVERY = 12  # commands, which makes about 1 event in 100 an undo


def timed(work):
    def run():
        start = perf_counter()
        work()
        return perf_counter() - start

    return run


def best(*runs, times=5):
    """The least of several tries of each, taken in turn so that a busy spell falls on all alike."""
    return [min(column) for column in zip(*([run() for run in runs] for _ in range(times)), strict=True)]


def command_and_undo(logs, scratch):
    campaigns = [reopen(Path(shutil.copy(log, scratch / f"playing-{log.name}"))) for log in logs]
    commands, undos = ([[] for _ in logs] for _ in range(2))
    for _ in range(200):
        for campaign, command_times, undo_times in zip(campaigns, commands, undos, strict=True):
            command = parse_command("spawn zombie", campaign.game, campaign.state)
            command_times.append(timed(lambda: campaign.submit(command))())  # noqa: B023
            undo_times.append(timed(campaign.undo)())
    for campaign in campaigns:
        campaign.close()
    return [median(times) for times in commands], [median(times) for times in undos]


def measure(folder, scratch):
    def log(events, undo_every=0):
        path = folder / f"{events}-{undo_every}.jsonl"
        return path if path.exists() else write_long_log(path, events, undo_every=undo_every)

    def prompt_of(*args):
        return lambda: time_to_prompt([BIN / args[0], *args[1:]], scratch)

    def first_prompt():
        (scratch / "first.jsonl").unlink(missing_ok=True)
        return prompt_of("deadlog", "new", scratch / "first.jsonl", "--seed", "1", "--start", "classic")()

    long, short = log(100_000), log(100)
    peer = eventsourcing_store(long, scratch / "events.sqlite")
    ours, theirs, floor = best(
        timed(lambda: fold(LogFile(long))), timed(peer), timed(lambda: read_hash_and_parse(long)), times=9
    )
    yield "eventsourcing against a verified replay, 100,000 events", theirs, ours, "s", ">=", 2.5
    yield "that replay against reading, hashing and parsing", ours, floor, "s", "<=", 10

    tries = [[replay_cost(log(events, UNDO_EVERY)) for events in (1_000_000, 100_000)] for _ in range(3)]
    for index, (what, unit, target) in enumerate((("time", "s", 12), ("memory", "MB", 1.3))):
        million, tenth = (min(one[size][index] for one in tries) for size in (0, 1))
        yield f"1,000,000 events against 100,000, with undos: {what}", million, tenth, unit, "<=", target

    resumed = [shutil.copy(one, scratch / f"resumed-{one.name}") for one in (long, log(1))]
    yield (
        "resuming 100,000 events against a new campaign",
        *best(*(prompt_of("deadlog", "play", one) for one in resumed)),
        "s",
        "<=",
        1.5,
    )

    for what, times in zip(("a command", "an undo"), command_and_undo([long, short], scratch), strict=True):
        yield f"{what} at 100,000 events against at 100", *(1000 * time for time in times), "ms", "<=", 1.5

    for what, times in redraws([long, short], scratch).items():
        yield f"{what} at 100,000 events against at 100", *(1000 * time for time in times), "ms", "<=", 1.5

    starts = {
        "a new solo game": first_prompt,
        "resuming it": prompt_of("deadlog", "play", scratch / "first.jsonl"),
        "the menu": prompt_of("deadlog"),
    }
    litecli, *prompts = best(prompt_of("litecli", scratch / "empty.sqlite"), *starts.values(), times=25)
    for what, took in zip(starts, prompts, strict=True):
        yield f"first prompt against litecli's: {what}", took, litecli, "s", "<=", 1.4

    yield (
        "a slow keypress (99th percentile) against start-up",
        slow_keypress(scratch),
        prompts[0],
        "s",
        "<=",
        0.5,
    )

    homes = {count: scratch / f"home-{count}" for count in (200, 2)}
    for count, home in homes.items():
        home.mkdir()
        for number in range(count):
            shutil.copy(scratch / "first.jsonl", home / f"{number}.jsonl")
    for what, took in (("the menu", time_to_prompt), ("list", time_to_finish)):
        command = [BIN / "deadlog", *["list"] * (what == "list")]
        times = best(*(partial(took, command, home) for home in homes.values()), times=15)
        yield f"{what} with 200 campaigns against with two", *times, "s", "<=", 1.5


def main():
    gc.set_threshold(GC_THRESHOLD)  # as the command does, and for the peers too
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        folder = Path(sys.argv[1]) if sys.argv[1:] else scratch
        folder.mkdir(parents=True, exist_ok=True)
        missed = 0
        print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores")
        for what, one, other, unit, sign, target in measure(folder, scratch):
            met = one / other >= target if sign == ">=" else one / other <= target
            missed += not met
            verdict = f"{sign} {target}{'' if met else ', MISSED'}"
            print(f"{what}: {one:.3g} / {other:.3g} {unit} = {one / other:.2f} ({verdict})")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())

"""`deadlog simulate`."""

import os
from pathlib import Path

import click
from attrs import asdict

from deadlog.cli.terminal import output
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.names import counted, match
from deadlog.engine.text.words import percent
from deadlog.events.errors import Refusal
from deadlog.scenarios.bots.careful import HABITS
from deadlog.scenarios.bots.coverage import coverage
from deadlog.scenarios.bots.policies import POLICIES
from deadlog.scenarios.bots.simulation import Summary, Trial, deniable, kept_as, play_games, summarise
from deadlog.scenarios.script.model import script_from
from deadlog.scenarios.setups import DIFFICULTIES, STARTS, new_setup

_BAR = 30
_ROWS = 15


@click.command("simulate")
@click.argument("scenario")
@click.option("--rules", metavar="ID", help="The rulebook.")
@click.option(
    "--policy", type=click.Choice(POLICIES, case_sensitive=False), default="careful", show_default=True
)
@click.option("--games", type=click.IntRange(1, 1_000_000), default=100, show_default=True, metavar="N")
@click.option("--seed", default="simulate", metavar="TEXT", help="Game N is seeded TEXT-N.")
@click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes; one for each core unless given."
)
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each game's log here.",
)
@click.option("--difficulty", type=click.Choice(DIFFICULTIES, case_sensitive=False), default="normal")
@click.option(
    "--start", type=click.Choice(STARTS, case_sensitive=False), default="classic", show_default=True
)
@click.option("--by-the-book", is_flag=True, help="Switch every house option off.")
@click.option(
    "--deny",
    metavar="HABIT|ID",
    multiple=True,
    help=f"Something the careful bot must do without: {', '.join(HABITS)}, or a place, work or event.",
)
@click.option(
    "--coverage",
    "covering",
    is_flag=True,
    help="Count the games that reach each event, option, ending and weapon.",
)
@click.option("--at", metavar="EVENT", help="Start each game at this event.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(
    scenario: str,
    rules: str | None,
    policy: str,
    games: int,
    seed: str,
    jobs: int | None,
    keep: Path | None,
    difficulty: str,
    start: str,
    by_the_book: bool,
    deny: tuple[str, ...],
    covering: bool,
    at: str | None,
    as_json: bool,
) -> None:
    """Let bots play a scenario, and report how they fared."""
    if deny and policy != "careful":
        raise Refusal("--deny applies to the careful bot only.")
    setup = new_setup(
        scenario=scenario,
        rules=rules,
        seed=seed,
        difficulty=difficulty,
        by_the_book=by_the_book,
        at=at,
        start=start,
    )
    denied = tuple(match(name, deniable(setup.script), "habit, place, work or event") for name in deny)
    trial = Trial(setup, policy, denied, keep)
    for number in range(1, games + 1) if keep else ():
        if keep and (taken := keep / kept_as(trial, number)).exists():
            raise Refusal(
                f"{taken} already exists, and a log is never overwritten. Give --keep another folder."
            )
    results = []
    with output.progress("Playing", games) as update:
        for result in play_games(trial, games, jobs or os.cpu_count() or 1):
            results.append(result)
            update(len(results))
    summary = summarise(results)
    covered = coverage(
        script_from(setup.script), ruleset(setup.rules), (result.reached for result in results)
    )
    if as_json:
        output.show_json(asdict(summary) | ({"coverage": covered} if covering else {}))
    else:
        title = f"{setup.title}, {setup.rules}, {difficulty}: the {policy} bot, {counted(games, 'game')}"
        output.show([("heading", title)], *_report(summary, scored=not setup.script.get("days")))
        if covering:
            output.show(*_covered(covered, games), hang=4)
    if summary.stuck:
        raise SystemExit(1)


def _bars(rows: list[tuple[str, float, str]]) -> list[str]:
    return output.aligned(
        ([name, f"{'#' * round(share * _BAR):.<{_BAR}}", figure] for name, share, figure in rows), "  "
    )


def _covered(covered: dict[str, dict[str, int]], games: int) -> list[str]:
    events, lines = covered["events"], [""]
    lines.append(
        f"Events reached: {sum(map(bool, events.values()))} of {len(events)}. Games, and with each option"
    )
    rows = []
    for key, count in sorted(events.items(), key=lambda pair: -pair[1]):
        taken = [
            f"{one.rpartition('.')[2]}: {n}"
            for one, n in covered["options"].items()
            if one.startswith(f"{key}.")
        ]
        rows += [(key, str(count), percent(count / games), "  ".join(taken))] * bool(count)
    lines += output.aligned(rows, "  ")
    weapons = covered["weapons"]
    lines += ["", f"Weapons that turned up: {sum(map(bool, weapons.values()))} of {len(weapons)}."]
    for section in ("events", "endings"):
        if never := [key for key, count in covered[section].items() if not count]:
            lines += ["", f"{section.capitalize()} never reached: {', '.join(never)}"]
    return lines


def _report(summary: Summary, *, scored: bool) -> list[str]:
    low, high = summary.interval
    pace = summary.mean_decisions / summary.mean_days
    interval = f"95% interval {percent(low)} to {percent(high)}"
    lines = [f"Lasted {summary.mean_days} days on average, with {pace:.1f} decisions a day."]
    if summary.wins or not scored:
        wins = f"Won {summary.wins} ({percent(summary.wins / summary.games)}; {interval})"
        lines.insert(0, f"{wins}; {summary.wins_with_a_loss} of those cost a life.")
    if summary.wins_with_a_breach:
        share = percent(summary.wins_with_a_breach / summary.wins)
        lines.append(f"A siege was breached in {summary.wins_with_a_breach} of the wins ({share}).")
    curve = list(enumerate(summary.survival, 1))[:: -(-len(summary.survival) // _ROWS)]
    lines += ["", "Still going", *_bars([(f"day {day}", share, percent(share)) for day, share in curve])]
    for title, counts in (("Endings", summary.endings), ("Causes of death", summary.deaths)):
        total = sum(counts.values())
        if total:
            lines += [
                "",
                title,
                *_bars([(name, n / total, f"{n} ({percent(n / total)})") for name, n in counts.items()]),
            ]
    if summary.stuck:
        lines += ["", f"Stuck or crashed: {summary.stuck}"]
        lines += [f"  seed {seed}: {fault}" for seed, fault in list(summary.faults.items())[:5]]
    return lines

"""`deadlog new`."""

import os
from pathlib import Path

import click

from deadlog.cli import paths
from deadlog.cli.commands.starting import ask_start, with_library
from deadlog.cli.repl.loop import play
from deadlog.cli.screen.launch import open_screen
from deadlog.engine.gm.people import load_sheet
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.scenarios.games import create
from deadlog.scenarios.setups import DEFAULT_SCENARIO, DIFFICULTIES, STARTS, new_setup


@click.command("new")
@click.argument("log")
@click.option("--scenario", metavar="ID|FILE", help=f"What to play. [default: {DEFAULT_SCENARIO}]")
@click.option("--rules", metavar="ID", help=f"The rulebook: {', '.join(RULESET_IDS)}. [default: the first]")
@click.option("--seed", metavar="TEXT", help="The same seed and choices give the same game.")
@click.option("--gm", is_flag=True, help="Be the game master. With no scenario, the table starts empty.")
@click.option("--by-the-book", is_flag=True, help="Switch every house option off.")
@click.option(
    "--dice",
    type=click.Choice(["seeded", "typed", "players"], case_sensitive=False),
    default="seeded",
    help="With typed, you roll real dice and are asked for the faces. With players, only the survivors'.",
)
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    default="normal",
    help="Of a scenario. [default: normal]",
)
@click.option(
    "--start",
    type=click.Choice(STARTS, case_sensitive=False),
    help="With dealt, the people, the home and the story vary. [default: asked on a terminal, else classic]",
)
@click.option("--with", "on", metavar="OPTION", multiple=True, help="Switch an option on. Repeatable.")
@click.option("--without", "off", metavar="OPTION", multiple=True, help="Switch an option off. Repeatable.")
@click.option("--party", metavar="SHEET", multiple=True, help="Play your own survivor. Repeatable.")
@click.option("--no-legacies", is_flag=True, help="Take nothing from earlier campaigns.")
@click.option("--at", metavar="EVENT", help="For an author: start at this event of the scenario.")
@click.option("--plain", is_flag=True, help="A scrolling prompt, in place of the full screen.")
def command(
    log: str,
    scenario: str | None,
    rules: str | None,
    seed: str | None,
    gm: bool,
    by_the_book: bool,
    dice: str,
    difficulty: str,
    start: str | None,
    on: tuple[str, ...],
    off: tuple[str, ...],
    party: tuple[str, ...],
    no_legacies: bool,
    at: str | None,
    plain: bool,
) -> None:
    """Create a campaign and start playing.

    LOG is a name, or a path that ends in .jsonl. Nothing is ever overwritten.
    """
    if both := set(on) & set(off):
        raise click.UsageError(f"{both.pop()} is given to both --with and --without.")
    path = paths.resolve(log)
    setup = new_setup(
        scenario=scenario,
        rules=rules,
        seed=seed,
        gm=gm,
        by_the_book=by_the_book,
        typed_dice=dice == "typed",
        players_dice=dice == "players",
        difficulty=difficulty,
        switches=dict.fromkeys(on, True) | dict.fromkeys(off, False),
        party=[load_sheet(Path(sheet)) for sheet in party],
        cache_folder=paths.cache_folder(),
        at=at,
        start=start or "classic",
    )
    console = open_screen(plain=plain)
    if not (start or os.path.lexists(path)):  # a name that is taken is refused before any question
        setup = ask_start(console, setup)
    if not no_legacies:
        setup = with_library(setup)
    raise SystemExit(play(create(path, setup), path, console, new=True))

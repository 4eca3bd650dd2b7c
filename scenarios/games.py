"""Putting a game together from a campaign's setup."""

from functools import cache, partial
from pathlib import Path
from sys import modules

from deadlog import engine, scenarios
from deadlog.engine.campaign import Campaign, first_entry
from deadlog.engine.game import Game
from deadlog.engine.rules import Rule, read_rules
from deadlog.engine.ruleset import Ruleset
from deadlog.engine.rulesets import ruleset
from deadlog.engine.snapshots import Snapshots
from deadlog.engine.table import combat, days, gear, overrides, people
from deadlog.events.frame import seal
from deadlog.events.log import MemoryLog, Watcher
from deadlog.events.records import Setup
from deadlog.events.writer import LogWriter, write_new
from deadlog.scenarios.freeform.verbs import VERBS as FREEFORM_VERBS
from deadlog.scenarios.solo.director import DayLoop
from deadlog.scenarios.solo.verbs import VERBS as SOLO_VERBS


@cache
def _sources(rules: Ruleset) -> list[Path]:
    """Every file that has a say in what a command does. A scenario's own text is in the log."""
    core, director = Path(engine.__path__[0]), Path(scenarios.__path__[0])
    book = Path(str(modules[type(rules).__module__].__file__)).parent
    folders = [
        book,
        core / "table",
        core / "notation",
        *(director / name for name in ("solo", "script", "freeform", "tables")),
    ]
    files = [path for folder in folders for path in folder.rglob("*") if path.suffix in (".py", ".toml")]
    return sorted([*core.glob("*.py"), *files], key=Path.as_posix)


def game_for(setup: Setup) -> Game:
    rules = ruleset(setup.rules)
    common = [verb for part in (people, gear, combat, days, overrides) for verb in part.verbs(rules)]
    verbs = [*SOLO_VERBS, *common, *FREEFORM_VERBS, *rules.verbs()]
    return Game(rules, DayLoop() if setup.scenario else None, verbs, _sources(rules))


def reference(rules: Ruleset) -> list[Rule]:
    """Every rule that holds in a campaign under this rulebook, and so every one that an event may cite."""
    ours = (Path(scenarios.__path__[0]) / part / "rules.toml" for part in ("solo", "freeform"))
    return [*rules.reference(), *read_rules(*ours)]


def in_memory(setup: Setup) -> Campaign:
    return Campaign(MemoryLog([first_entry(game_for(setup), setup)]), game_for)


def create(path: Path, setup: Setup) -> Campaign:
    write_new(path, seal(first_entry(game_for(setup), setup), "")[1])
    return reopen(path)


def reopen(path: Path, cache_folder: Path | None = None, watcher: Watcher | None = None) -> Campaign:
    """With a cache folder, a long campaign resumes from a snapshot and leaves a new one."""
    log = LogWriter(path, watcher)
    try:
        if cache_folder is None:
            return Campaign(log, game_for)
        snapshots = Snapshots(log.file, cache_folder)
        campaign = Campaign(log, game_for, snapshots.fold())
    except BaseException:
        log.close()
        raise
    snapshots.keep(campaign.timeline)
    campaign.on_close = partial(snapshots.keep, campaign.timeline)
    return campaign

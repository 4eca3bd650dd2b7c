"""Putting a game together from a campaign's setup."""

from functools import partial
from pathlib import Path

from deadlog import scenarios
from deadlog.engine import homebrew
from deadlog.engine.campaign import Campaign, first_entry
from deadlog.engine.core.verbs import Verb
from deadlog.engine.game import Game
from deadlog.engine.rulebook.reference import Rule, read_rules
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.rulesets import ruleset
from deadlog.engine.storage.snapshots import Snapshots
from deadlog.events.frame import seal
from deadlog.events.log import MemoryLog, Watcher
from deadlog.events.records import Setup
from deadlog.events.writer import LogWriter, write_new
from deadlog.scenarios.solo.director import DayLoop


def game_for(setup: Setup) -> Game:
    rules = ruleset(setup.rules)
    return Game(rules, DayLoop() if setup.scenario else None, partial(_verbs, rules))


def _verbs(rules: Ruleset) -> list[Verb]:
    from deadlog.engine.gm import attendance, combat, days, gear, overrides, people, reveals
    from deadlog.scenarios.freeform.verbs import VERBS as FREEFORM_VERBS
    from deadlog.scenarios.prep.verbs import VERBS as PREP_VERBS
    from deadlog.scenarios.solo.verbs import VERBS as SOLO_VERBS

    parts = (people, attendance, reveals, gear, combat, days, overrides)
    common = [verb for part in parts for verb in part.verbs(rules)]
    return [*SOLO_VERBS, *common, *PREP_VERBS, *FREEFORM_VERBS, *rules.verbs()]


def reference(rules: Ruleset) -> list[Rule]:
    """Every rule that holds in a campaign under this rulebook, and so every one that an event may cite."""
    ours = (Path(scenarios.__path__[0]) / part / "rules.toml" for part in ("solo", "freeform"))
    return [*rules.reference(), *read_rules(*ours, Path(homebrew.__path__[0]) / "rules.toml")]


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

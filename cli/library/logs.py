"""Opening a log for a person: with a progress display when it is long, and from a snapshot to play."""

from pathlib import Path

from deadlog.cli import paths
from deadlog.cli.terminal.output import Progress
from deadlog.engine.campaign import Campaign
from deadlog.events.log import LogFile
from deadlog.scenarios.games import reopen


def to_read(path: Path) -> LogFile:
    return LogFile(path, Progress(f"Reading {path.name}").update)


def to_play(path: Path) -> Campaign:
    return reopen(path, paths.cache_folder(), Progress(f"Opening {path.name}").update)

"""Forking, and saying what came of it."""

from pathlib import Path

from deadlog.cli import paths
from deadlog.cli.terminal.output import Progress
from deadlog.engine.history.fork import fork
from deadlog.scenarios.games import game_for


def fork_as(
    parent: Path, new: str, *, day: int | None, at: int | None, session: int | None = None
) -> list[str]:
    child = paths.resolve(new)
    point = fork(parent, child, game_for, day=day, at=at, session=session, watcher=Progress("Forking").update)
    today = point.position.state.day
    return [
        f"Forked {paths.name_of(parent)} after entry {point.seq}, on day {today}. To play on from there:",
        f"  deadlog play {paths.spelled(child)}",
    ]

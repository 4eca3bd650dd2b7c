"""The campaigns in the data folder."""

from datetime import datetime
from pathlib import Path
from typing import Any

from attrs import frozen

from deadlog.cli import paths
from deadlog.cli.library.corruption import explain
from deadlog.engine.core.state import State
from deadlog.engine.storage.snapshots import Snapshots
from deadlog.events.log import LogFile


@frozen
class Saved:
    path: Path
    view: State | None  # the players'; none when the file cannot be read
    problem: str = ""

    @property
    def playable(self) -> bool:
        return self.view is not None and self.view.ending is None

    @property
    def played(self) -> datetime:
        return datetime.fromtimestamp(paths.last_played(self.path)).astimezone()

    @property
    def summary(self) -> str:
        view = self.view
        if view is None:
            return f"cannot be read: {self.problem}"
        result = f"{len(view.survivors)} alive" if not view.ending else "won" if view.ending.won else "lost"
        return f"{view.setup.title or 'A table'}, {view.setup.rules}, day {view.day}, {result}"

    @property
    def label(self) -> str:
        return f"{self.path.stem} ({self.summary})"

    def to_json(self) -> dict[str, Any]:
        view = self.view
        return {
            "name": self.path.stem,
            "path": str(self.path),
            "played": self.played.isoformat(timespec="seconds"),
            "rules": view and view.setup.rules,
            "scenario": view and (view.setup.scenario or None),
            "day": view and view.day,
            "ending": view and view.ending and {"won": view.ending.won, "reason": view.ending.reason},
            "error": self.problem or None,
        }


def look_at(path: Path) -> Saved:
    try:
        return Saved(path, Snapshots(LogFile(path), paths.cache_folder()).fold().position.seen)
    except Exception as error:  # one bad file must not hide the others
        return Saved(path, None, explain(error, path))

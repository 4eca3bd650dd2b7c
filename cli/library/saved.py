"""The campaigns in the data folder. What was learned of each is cached, until its file changes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from deadlog.cli import paths
from deadlog.cli.library.corruption import explain
from deadlog.engine.storage.caches import fetch, stow
from deadlog.engine.storage.revisions import revision


class Saved(NamedTuple):
    path: Path
    summary: str
    facts: dict[str, Any]  # as the players know them

    @property
    def name(self) -> str:
        return paths.name_of(self.path)

    @property
    def problem(self) -> str:
        return str(self.facts["error"] or "")

    @property
    def playable(self) -> bool:
        return not (self.problem or self.facts["ending"])

    @property
    def played(self) -> datetime:
        return datetime.fromtimestamp(paths.last_played(self.path)).astimezone()

    @property
    def label(self) -> str:
        return f"{self.name} ({self.summary})"

    def to_json(self) -> dict[str, Any]:
        played = self.played.isoformat(timespec="seconds")
        return {"name": self.name, "path": str(self.path), "played": played, **self.facts}


def look_at(logs: Sequence[Path]) -> Iterator[Saved]:
    index = paths.cache_folder() / "campaigns"
    known = (fetch(index, revision()) or {}) if logs else {}
    for path in logs:
        stamp = _stamp(path)
        if (found := known.get(path.name)) and found[0] == stamp:
            yield Saved(path, *found[1:])
            continue
        saved = _read(path)
        if not saved.problem:  # a problem may pass, as a lack of permission does
            known[path.name] = [stamp, saved.summary, saved.facts]
            stow(index, revision(), known)
        yield saved


def _stamp(path: Path) -> str:
    with suppress(OSError):
        now = path.stat()
        return f"{now.st_size} {now.st_mtime_ns} {now.st_ctime_ns}"
    return ""


def _read(path: Path) -> Saved:
    from deadlog.engine.storage.snapshots import Snapshots
    from deadlog.events.log import LogFile

    try:
        view = Snapshots(LogFile(path), paths.cache_folder()).fold().position.seen
    except Exception as error:  # one bad file must not hide the others
        problem, unknown = explain(error, path), dict.fromkeys(("rules", "scenario", "day", "ending"))
        return Saved(path, f"cannot be read: {problem}", {**unknown, "error": problem})
    setup, ending = view.setup, view.ending
    living = [who for who in view.characters.values() if who.side == "survivor" and not who.fate]
    result = f"{len(living)} alive" if not ending else "won" if ending.won else "lost"
    facts = {
        "rules": setup.rules,
        "scenario": setup.scenario or None,
        "day": view.day,
        "ending": ending and {"won": ending.won, "reason": ending.reason},
        "error": None,
    }
    return Saved(path, f"{setup.title or 'A table'}, {setup.rules}, day {view.day}, {result}", facts)

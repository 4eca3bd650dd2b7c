"""deadlog from Python: create, play, read and audit a campaign. See docs/reference/api.md."""

import os
from pathlib import Path
from typing import Any, Self

from deadlog.cli import paths
from deadlog.cli.render.views.state import Standing, standing
from deadlog.cli.repl.interpreter import Interpreter
from deadlog.cli.terminal import output
from deadlog.engine.campaign import Campaign
from deadlog.engine.history.audit.verdict import audit as _audit
from deadlog.events.errors import DeadlogError, Refusal
from deadlog.events.log import LogFile
from deadlog.scenarios import games
from deadlog.scenarios.setups import new_setup

__all__ = ["DeadlogError", "OpenCampaign", "Refusal", "audit", "create", "resume", "state"]

# A string is read as the shell commands read LOG; a Path is always a path.
LogName = str | os.PathLike[str]


class OpenCampaign:
    """A campaign that is being played. It holds the file's lock until it is closed."""

    def __init__(self, campaign: Campaign, path: Path) -> None:
        self.path = path
        self._campaign = campaign
        self._printed: list[str] = []
        self._interpreter = Interpreter(campaign, path, self._print)
        try:
            self._interpreter.resume()
        except BaseException:
            self.close()
            raise
        self.opening = self._take()

    def send(self, line: str) -> list[str]:
        """Do what typing `line` would, and give what would be printed. A Refusal writes nothing."""
        try:
            self._interpreter.feed(line)
        except BaseException:
            self._printed.clear()
            raise
        return self._take()

    def state(self, *, gm: bool = False) -> dict[str, Any]:
        """As `deadlog state --json`."""
        campaign, timeline = self._campaign, self._campaign.timeline
        now = Standing(campaign.game, campaign.position, timeline.entries, timeline.events, timeline.seal)
        return now.to_json(gm=gm)

    def close(self) -> None:
        self._campaign.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _print(self, line: output.Styled, _hang: int | None = None) -> None:
        self._printed += output.neutralise(output.plain(line)).split("\n")

    def _take(self) -> list[str]:
        for line in self._interpreter.prompt_lines():
            self._print(line)
        if self._interpreter.wants_faces and not self._interpreter.session.players_looking:
            self._print(self._interpreter.label.rstrip())
        printed, self._printed = self._printed, []
        return printed


def create(
    log: LogName,
    *,
    scenario: str | None = None,
    rules: str | None = None,
    seed: str | None = None,
    gm: bool = False,
    by_the_book: bool = False,
    difficulty: str = "normal",
    start: str = "classic",
) -> OpenCampaign:
    """As `deadlog new`. It never overwrites, and leaves the legacy library alone."""
    path = paths.resolve(log) if isinstance(log, str) else Path(log)
    setup = new_setup(
        scenario=scenario,
        rules=rules,
        seed=seed,
        gm=gm,
        by_the_book=by_the_book,
        difficulty=difficulty,
        start=start,
    )
    return OpenCampaign(games.create(path, setup), path)


def resume(log: LogName) -> OpenCampaign:
    """As `deadlog play`."""
    path = _existing(log)
    return OpenCampaign(games.reopen(path, paths.cache_folder()), path)


def state(log: LogName, *, day: int | None = None, at: int | None = None, gm: bool = False) -> dict[str, Any]:
    """As `deadlog state --json`. It only reads."""
    return standing(LogFile(_existing(log)), day=day, at=at).to_json(gm=gm)


def audit(log: LogName, *, seal: str | None = None, strict: bool = False) -> dict[str, Any]:
    """As `deadlog audit --json`. It only reads."""
    return _audit(LogFile(_existing(log)), games.game_for, seal=seal, strict=strict).to_json()


def _existing(log: LogName) -> Path:
    return paths.existing(log) if isinstance(log, str) else Path(log)

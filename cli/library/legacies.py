"""The user's library: what the dead and the retired leave to later campaigns."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import islice
from pathlib import Path
from urllib.parse import quote

import orjson

from deadlog.cli import paths
from deadlog.cli.library.tail import last_entries
from deadlog.cli.terminal import output
from deadlog.engine.campaign import Campaign
from deadlog.engine.core.timeline import Step, walk
from deadlog.engine.text.files import read_text
from deadlog.events.base import Event
from deadlog.events.campaign import Bequeathed, Inherited
from deadlog.events.errors import Refusal
from deadlog.events.log import LogFile
from deadlog.events.records import Json, Setup

MAX_LEGACIES = 20  # the newest; each is copied into a new log's first entry


def available(setup: Setup) -> dict[str, Json]:
    """What was left under the same seed stays out, so that playing a seed again gives the same game."""
    found: dict[str, Json] = {}
    files = sorted(paths.library_folder(setup.rules).glob("*.json"), key=paths.last_played, reverse=True)
    for path in files:
        try:
            filed = orjson.loads(read_text(path, what="legacy"))
            key, legacy = str(filed["key"]), dict(filed["legacy"])
        except (Refusal, ValueError, KeyError, TypeError):
            output.show(
                [("warning", f"{path} is not a legacy that can be read, so it is left out.")], err=True
            )
            continue
        if filed.get("campaign") != _mark(setup) and len(found) < MAX_LEGACIES:
            found[key] = legacy
    return dict(sorted(found.items()))


def keep(campaign: Campaign, log: Path, steps: Sequence[Step]) -> None:
    """Bring the library into line with what was just written. An undo takes a bequest back."""
    setup = campaign.state.setup
    try:
        for step in steps:
            first = step.entry.withdraws
            if first is None:
                _file(setup, step.entry.events)
            else:
                entries = last_entries(log, first)
                _unfile(setup, (event for entry in reversed(entries) for event in reversed(entry.events)))
                if (start := min((entry.withdraws or first for entry in entries), default=first)) < first:
                    # An undo was withdrawn, so what it had taken back stands again.
                    later = (one for one in islice(walk(LogFile(log)), start, None) if not one.withdrawn)
                    _file(setup, (event for one in later for event in one.entry.events))
    except OSError as error:
        output.show([("warning", f"The legacy library could not be updated: {error.strerror}.")], err=True)


def _file(setup: Setup, events: Iterable[Event]) -> None:
    for event in events:
        if isinstance(event, Bequeathed):
            _write(setup, _key(setup, event), event.legacy, _mark(setup))
        elif isinstance(event, Inherited) and event.used_up:
            _path(setup, event.key).unlink(missing_ok=True)


def _unfile(setup: Setup, events: Iterable[Event]) -> None:
    for event in events:
        if isinstance(event, Bequeathed):
            _path(setup, _key(setup, event)).unlink(missing_ok=True)
        elif isinstance(event, Inherited) and event.used_up and event.key in setup.legacies:
            _write(setup, event.key, setup.legacies[event.key], "")


def _mark(setup: Setup) -> str:
    return sha256(setup.seed.encode()).hexdigest()[:6]


def _key(setup: Setup, event: Bequeathed) -> str:
    return event.key or f"{event.who}-{_mark(setup)}"


def _path(setup: Setup, key: str) -> Path:
    name = quote(key, safe="")
    if paths.unfit(name):
        name = sha256(key.encode()).hexdigest()[:16]
    return paths.library_folder(setup.rules) / f"{name}.json"


def _write(setup: Setup, key: str, legacy: Json, campaign: str) -> None:
    path = _path(setup, key)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    filed = {"key": key, "campaign": campaign, "legacy": legacy}
    draft.write_bytes(orjson.dumps(filed, option=orjson.OPT_INDENT_2 | orjson.OPT_NON_STR_KEYS))
    draft.replace(path)

"""Finding a scenario, shipped or the user's own, and reading it with the packs that it includes."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from deadlog import scenarios
from deadlog.engine.rulesets import RULESET_IDS
from deadlog.engine.storage.caches import fetch, stow
from deadlog.engine.storage.revisions import revision
from deadlog.engine.text.data import read_data
from deadlog.engine.text.files import read_toml
from deadlog.engine.text.names import match
from deadlog.events.classes import record
from deadlog.events.errors import Faults, did_you_mean
from deadlog.events.records import Json
from deadlog.scenarios.script.model import Script, script_from
from deadlog.scenarios.script.passages import named

DEFAULT_SCENARIO = "fourteen-days"

_CONTENT = Path(scenarios.__path__[0]) / "content"
# Every scenario stands on these: prices, missions, features, works, troubles and the stock lines.
_ALWAYS = ("basics", "lines", "troubles")


@record
class Listing:
    id: str
    title: str
    summary: str
    rules: tuple[str, ...]


def _shipped_paths() -> dict[str, Path]:
    paths = sorted(_CONTENT.glob("[!.]*.toml"), key=lambda path: (path.stem != DEFAULT_SCENARIO, path.stem))
    return {path.stem: path for path in paths}


def shipped() -> list[Listing]:
    listings = []
    for key, path in _shipped_paths().items():
        head = read_data(path)
        listings.append(Listing(key, head["title"], head["summary"], tuple(head.get("rules", RULESET_IDS))))
    return listings


def load(scenario: str, cache_folder: Path | None = None) -> Json:
    """A checked scenario as plain values, ready for a log. `scenario` is a shipped id or a path."""
    path = Path(scenario)
    if (
        path.suffix.casefold() == ".toml"
        or len(path.parts) > 1
        or (scenario not in _shipped_paths() and os.access(path, os.F_OK) and path.is_file())
    ):
        return load_file(path)
    key = match(scenario, _shipped_paths().keys(), "scenario")
    return _load_cached(key, cache_folder / f"{key}.scenario") if cache_folder else _load_shipped(key)


def _load_cached(key: str, stored: Path) -> Json:
    """Reading the packs would be a third of the wait for a new game."""
    script: Json | None = fetch(stored, revision())
    if script is None:
        stow(stored, revision(), script := _load_shipped(key))
    return script


def load_file(path: Path) -> Json:
    return assemble(read_toml(path, what="scenario"), path)


@cache
def _load_shipped(key: str) -> Json:
    """The tests check these, so that starting a game need not."""
    path = _shipped_paths()[key]
    return assemble(read_data(path), path, check=False)


def faults_of(logged: Json) -> list[str]:
    """Of the assembled scenario that a log carries."""
    from deadlog.scenarios.script.checks import faults_in

    script = script_from(logged)
    # Any other stock line is passed over when it is absent, as one added since the log began would be.
    missing = [key for key in ("street", "zombie-look", "raider-look") if key not in script.lines]
    return [*faults_in(script, script.lines), *(f"lines.{key}: it is missing" for key in missing)]


def assemble(written: dict[str, Any], path: Path, *, check: bool = True) -> Json:
    from deadlog.scenarios.script.includes import PACKS, Includes
    from deadlog.scenarios.script.shape import drop_incomplete, to_id

    faults: list[str] = []
    includes = Includes(Script, path, faults, _ALWAYS)
    plain: Json = includes.merged(
        {"id": to_id(path.stem), **written} if "id" not in map(to_id, written) else written
    )
    plain = _leaving_out(plain, faults)
    if check:
        from deadlog.scenarios.script.checks import faults_in
        from deadlog.scenarios.script.homebrew_checks import with_fallbacks

        plain = with_fallbacks(drop_incomplete(plain, Script, "", faults))
        faults += faults_in(script_from(plain), includes.parts[PACKS / "lines.toml"]["lines"])
    if faults:
        raise Faults(path.name, dict.fromkeys(faults))
    return plain


def _leaving_out(plain: Json, faults: list[str]) -> Json:
    """With an event go those that only it led to."""
    events, gone = dict(plain["events"]), list(dict.fromkeys(plain.get("without", ())))
    for key in gone:
        if key not in events:
            faults.append(f'without: there is no event called "{key}".{did_you_mean(key, events)}')
            continue
        led_to = _leads_to([events.pop(key)]) - _leads_to(events.values())
        gone += [one for one in sorted(led_to) if one not in gone and events.get(one, {}).get("at") == "then"]
    return {**plain, "events": events}


def _leads_to(events: Iterable[Json]) -> set[str]:
    parts = [part for event in events for part in (event, *event.get("options", ()))]
    return named(
        [text for part in parts for key in ("effects", "fail_effects") for text in part.get(key, ())], "event"
    )

"""From what a person asks for at the start to the setup that a new log begins with."""

import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path

from deadlog.engine.rulebook.reference import SOLO_SWITCHES
from deadlog.engine.rulesets import RULESET_IDS, ruleset
from deadlog.engine.text.files import clean_text
from deadlog.engine.text.names import listed, match
from deadlog.events.errors import Refusal
from deadlog.events.records import Json, Setup
from deadlog.scenarios.script.library import DEFAULT_SCENARIO, load
from deadlog.scenarios.script.model import AWAY, DIFFICULTIES, STARTS

__all__ = ["DEFAULT_SCENARIO", "DIFFICULTIES", "STARTS", "new_setup"]


def new_setup(
    *,
    scenario: str | None = None,
    rules: str | None = None,
    seed: str | None = None,
    gm: bool = False,
    by_the_book: bool = False,
    typed_dice: bool = False,
    players_dice: bool = False,
    difficulty: str = "normal",
    switches: Mapping[str, bool] | None = None,
    party: Sequence[Json] = (),
    cache_folder: Path | None = None,
    at: str | None = None,
    start: str = "classic",
) -> Setup:
    """`scenario` is a shipped id or a path. A GM who names none gets an empty table."""
    script = {} if gm and not scenario else load(scenario or DEFAULT_SCENARIO, cache_folder)
    offered = script.get("rules") or RULESET_IDS
    book = ruleset(match(rules or offered[0], RULESET_IDS, "rulebook"))
    if book.id not in offered:
        raise Refusal(f"{script['title']} is played under {listed(offered, 'or')}, not {book.id}.")
    if party and not script:
        raise Refusal("An empty table has no party to replace. Use `add FILE` once it has begun.")
    start = match(start, STARTS, "start")
    if start == "dealt" and not script.get("piles"):
        raise Refusal(f"{script.get('title', 'An empty table')} has no cards to deal. Use the classic start.")
    on = {switch.id: switch.house and not gm and not by_the_book for switch in book.switches}
    for switch in SOLO_SWITCHES * bool(script):
        on[switch.id] = script.get("switches", {}).get(switch.id, False) and not (
            switch.house and by_the_book
        )
    on |= {match(name, on, f"option of {book.title}"): value for name, value in (switches or {}).items()}
    return Setup(
        rules=book.id,
        seed=secrets.token_hex(4) if seed is None else clean_text(seed),
        gm=gm,
        typed_dice=typed_dice or players_dice,
        players_dice=players_dice,
        options=tuple(name for name, value in on.items() if value),
        scenario=script.get("id", ""),
        title=script.get("title", ""),
        script=script,
        difficulty=match(difficulty, DIFFICULTIES, "difficulty"),
        party=tuple(party),
        rehearsal=_event_of(script, at) if at else "",
        start=start,
    )


def _event_of(script: Json, name: str) -> str:
    key = match(name, list(script.get("events", ())), "event in this scenario")
    if script["events"][key]["at"] in AWAY and not script.get("places"):
        raise Refusal(f"{key} happens on a mission, and this scenario has no place to go to.")
    return key

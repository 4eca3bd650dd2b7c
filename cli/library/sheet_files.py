"""Character sheets outside a campaign: trying one on an empty table, and writing one out."""

import os
from pathlib import Path

import tomli_w

from deadlog.engine.campaign import Campaign
from deadlog.engine.gm.people import export_sheet
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.events.errors import LogError, Refusal
from deadlog.events.records import Character, Json
from deadlog.events.writer import write_new
from deadlog.scenarios.games import in_memory
from deadlog.scenarios.setups import new_setup


def scratch_table(rules: str | None, seed: str | None) -> Campaign:
    return in_memory(new_setup(rules=rules, seed=seed, gm=True))


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} already exists, and a sheet is never written over. Pick another name.")


def save_sheet(rules: Ruleset, who: Character, path: Path) -> None:
    save_toml(export_sheet(rules, who), path)


def save_toml(document: Json, path: Path) -> None:
    refuse_existing(path)
    try:
        write_new(path, tomli_w.dumps(document).encode())
    except LogError as error:
        raise Refusal(str(error)) from error

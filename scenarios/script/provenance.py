"""Whether the scenario that a log carries is one that deadlog shipped."""

from hashlib import sha256
from pathlib import Path

import orjson

from deadlog.events.records import Json
from deadlog.scenarios.script.library import load, shipped


def digest(script: Json) -> str:
    return sha256(orjson.dumps(script)).hexdigest()[:32]


def provenance(script: Json) -> str:
    key = str(script.get("id"))
    if key not in (listing.id for listing in shipped()):
        return f'The scenario "{key:.60}" is not a shipped one, so its figures are its author\'s.'
    released = Path(__file__).with_name("released.txt").read_text("utf-8").split()
    if digest(script) in (*released, digest(load(key))):
        return ""
    return f'The scenario calls itself "{key}", and is not a shipped version of that. It has been altered.'

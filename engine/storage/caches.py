"""Disposable files that save time. One that is stale, spoiled or cannot be written is simply absent."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import orjson

_DIGITS = 64


def _digest(version: str, data: bytes) -> bytes:
    return sha256(version.encode() + data).hexdigest().encode()


def stow(path: Path, version: str, value: object) -> None:
    with suppress(OSError, orjson.JSONEncodeError):
        data = orjson.dumps(value)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_digest(version, data) + data)


def fetch(path: Path, version: str) -> Any:
    """What was stowed under the same version, or None."""
    with suppress(OSError, ValueError):
        stored = path.read_bytes()
        if stored[:_DIGITS] == _digest(version, stored[_DIGITS:]):
            return orjson.loads(stored[_DIGITS:])
    return None

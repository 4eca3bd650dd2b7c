"""The TOML files that ship with deadlog. A user's own go through files.py."""

from importlib import import_module
from pathlib import Path
from typing import Any

import tomli  # tomllib's compiled original, and three times as quick


def read_data(path: Path) -> dict[str, Any]:
    return tomli.loads(path.read_text(encoding="utf-8"))


def read_beside(package: str, name: str) -> dict[str, Any]:
    return read_data(Path(import_module(package).__path__[0], name))

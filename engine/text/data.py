"""The TOML files that ship with deadlog. A user's own go through files.py."""

from pathlib import Path
from typing import Any

import tomli  # tomllib's compiled original, and three times as quick


def read_data(path: Path) -> dict[str, Any]:
    return tomli.loads(path.read_text(encoding="utf-8"))

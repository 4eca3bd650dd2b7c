"""The TOML tables in data/."""

from functools import cache
from pathlib import Path
from typing import Any

from deadlog.engine.text.data import read_data

FOLDER = Path(__file__).parent


@cache
def table(name: str) -> dict[str, Any]:
    return read_data(FOLDER / "data" / f"{name}.toml")

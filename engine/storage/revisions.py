"""A version for the rules that nobody can forget to bump."""

import os
from functools import cache
from importlib.util import find_spec
from io import FileIO
from pathlib import Path
from zlib import crc32

_DECIDING = ("events", "engine", "scenarios")


def fingerprint(folders: list[Path]) -> str:
    """The same on every platform. Files that start with a dot are an editor's or macOS's own."""
    checksum = 0
    for folder in folders:
        for parent, inner, names in os.walk(folder):
            inner[:] = sorted(name for name in inner if name[0] not in "._")
            for name in sorted(name for name in names if name[0] != "." and name.endswith((".py", ".toml"))):
                with FileIO(f"{parent}/{name}") as file:
                    checksum = crc32(file.readall().replace(b"\r", b""), checksum)
    return f"{checksum:08x}"


@cache  # the code that is running does not change, whatever its files do
def revision() -> str:
    """Of every file that can have a say in what a command does, or in what a log folds into."""
    specs = (find_spec(f"deadlog.{name}") for name in _DECIDING)
    return fingerprint([Path(spec.origin).parent for spec in specs if spec and spec.origin])


def is_known(named: str) -> bool:
    """The list has no say in a decision, so it is no part of the revision that it lists."""
    return named == revision() or named in Path(__file__).with_name("released.txt").read_text("utf-8").split()

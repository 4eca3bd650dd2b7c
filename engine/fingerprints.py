"""A version for code that nobody can forget to bump."""

from collections.abc import Iterable
from io import FileIO
from pathlib import Path
from zlib import crc32


def fingerprint(sources: Iterable[Path]) -> str:
    """The same on every platform, whichever line ends git gave the files. It is taken at every start."""
    checksum = 0
    for path in sources:
        with FileIO(path) as file:
            source = file.readall()
        checksum = crc32(source.replace(b"\r\n", b"\n") if b"\r" in source else source, checksum)
    return f"{checksum:08x}"

"""A version for code that nobody can forget to bump."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path


def fingerprint(sources: Iterable[Path]) -> str:
    """The same on every platform, whichever line ends git gave the files."""
    digest = sha256()
    for path in sources:
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]

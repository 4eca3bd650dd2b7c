"""Seeded dice. Python's `random` promises no stable stream, so each die is a hash."""

from hashlib import sha256
from itertools import count

_SPAN = 1 << 64


def seeded_die(seed: str, stream: str, counter: int, sides: int) -> int:
    """One die uses one counter. Values that would favour low faces are rejected and hashed again."""
    fair = _SPAN - _SPAN % sides
    hashes = (sha256(f"{seed}:{stream}:{counter}:{attempt}".encode()).digest() for attempt in count())
    values = (int.from_bytes(digest[:8], "big") for digest in hashes)
    return next(value for value in values if value < fair) % sides + 1


def half_up(numerator: int, denominator: int = 2) -> int:
    """Divide, rounding halves up. Python's `round` sends them to the even number."""
    return (2 * numerator + denominator) // (2 * denominator)


def percent(chance: float) -> str:
    """Never 0% or 100% for something that is merely very unlikely or very likely."""
    rounded = int(chance * 100 + 0.5)
    return f"{min(99, max(1, rounded)) if 1e-9 < chance < 1 - 1e-9 else rounded}%"

"""Dice, seeded or typed. Python's `random` promises no stable stream, so each seeded die is a hash."""

from collections import deque
from collections.abc import Callable
from hashlib import sha256
from typing import Any

from deadlog.events.base import Stream
from deadlog.events.entry import Kept
from deadlog.events.records import Setup

_SPAN = 1 << 64


def seeded_die(seed: str, stream: str, counter: int, sides: int) -> int:
    """One die uses one counter. Values that would favour low faces are rejected and hashed again."""
    fair, attempt = _SPAN - _SPAN % sides, 0
    while True:
        value = int.from_bytes(sha256(f"{seed}:{stream}:{counter}:{attempt}".encode()).digest()[:8], "big")
        if value < fair:
            return value % sides + 1
        attempt += 1


class Cup:
    """The dice of one roll, drawn one by one and then handed to the event that records them.

    `ask` takes the sides and how many are wanted, and gives a physical die's face or None.
    Without it, every die is seeded, but for those that an amendment has `kept`.
    """

    def __init__(
        self,
        setup: Setup,
        stream: Stream,
        counter: int,
        ask: Callable[[int, int], int | None] | None,
        kept: deque[Kept] | None = None,
    ) -> None:
        self._setup, self._ask = setup, ask
        self._stream, self._counter = stream, counter
        self._sides: list[int] = []
        self._typed: list[int] = []
        self._old, self._seeded = kept, 0
        self._kept: list[int] = []
        self.faces: list[int] = []

    def draw(self, sides: int, wanted: int = 1) -> int:
        """`wanted` is how many such dice to ask a person for, counting this one."""
        face = self._ask(sides, wanted) if self._ask else None
        if face is None and self._old and 1 <= (old := self._old.popleft()).face <= sides:
            face = old.face
            self._kept.append(len(self.faces))
            self._typed += [len(self.faces)] * old.typed
        elif face is None:
            if self._setup.typed_dice:
                self._ask = None  # they left this roll to us
            face = seeded_die(self._setup.seed, self._stream, self._counter + self._seeded, sides)
            self._seeded += 1
        else:
            self._typed.append(len(self.faces))
        self._sides.append(sides)
        self.faces.append(face)
        return face

    @property
    def sides(self) -> tuple[int, ...]:
        return tuple(self._sides)

    def move_on(self, dice: int, secret_dice: int) -> None:
        """To these counters, before it has drawn a seeded die."""
        self._counter = secret_dice if self._stream == "secret" else dice

    def fields(self) -> dict[str, Any]:
        """The fields of a DiceEvent."""
        return {
            "sides": tuple(self._sides),
            "faces": tuple(self.faces),
            "typed": tuple(self._typed),
            "kept": tuple(self._kept),
            "stream": self._stream,
            "counter": self._counter,
            "secret": self._stream.startswith("secret"),
        }


def half_up(numerator: int, denominator: int = 2) -> int:
    """Divide, rounding halves up. Python's `round` sends them to the even number."""
    return (2 * numerator + denominator) // (2 * denominator)


def is_percentile_pair(tens: int, units: int) -> bool:
    return tens in range(0, 100, 10) and units in range(10)

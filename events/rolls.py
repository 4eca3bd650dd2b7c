"""Rolls that the rules call for."""

from collections import Counter
from functools import lru_cache
from math import prod
from typing import Literal

from deadlog.events.base import DiceEvent, event
from deadlog.events.records import Modifier, Told

Outcome = Literal["success", "failure", "partial", "critical", "fumble"]
PASSING = ("success", "critical", "partial")
_MOST_SIDES = 1000  # in one check. Only a damaged log has more, and counting its throws might never end


@lru_cache(maxsize=256)
def throws(sides: tuple[int, ...], best: bool) -> Counter[int]:
    """In how many ways these dice make each sum, or with `best` each highest face."""
    ways = Counter([0])
    for die in sides:
        before, ways = ways, Counter()
        for made, count in before.items():
            for face in range(1, die + 1):
                ways[max(made, face) if best else made + face] += count
    return ways


@lru_cache(maxsize=1024)
def plain_ways(sides: tuple[int, ...], best: bool, added: int, target: int, *, under: bool) -> int:
    """How many throws pass by the numbers alone."""
    made = throws(sides, best).items()
    return sum(count for total, count in made if (total <= target if under else total + added >= target))


@event("rolled")
class Rolled(DiceEvent):
    """`total` is the sum of the faces that were not dropped and of the modifiers."""

    purpose: Told[str]
    total: int
    who: str = ""
    modifiers: tuple[Modifier, ...] = ()
    dropped: tuple[int, ...] = ()  # indexes into `faces`
    exploded: tuple[int, ...] = ()  # indexes of the faces that earned the die after them
    reroll: bool = False  # it takes the place of an earlier roll
    quiet: Told[bool] = False  # the story passes over it; `why` and a detailed replay do not

    @property
    def natural(self) -> int:
        return sum(face for index, face in enumerate(self.faces) if index not in self.dropped)


@event("checked")
class Checked(Rolled):
    """A roll against a target. When rolling `under`, the modifiers add up to the target instead."""

    target: int
    outcome: Outcome
    under: bool = False
    note: Told[str] = ""  # why the outcome is not plain from the numbers, or the row of a table
    # How many throws would have passed, when a fumble or a table makes that other than the numbers say.
    ways: Told[int | None] = None

    @property
    def plain_ways(self) -> int:
        return plain_ways(
            self.sides, bool(self.dropped), self.total - self.natural, self.target, under=self.under
        )

    @property
    def chance(self) -> float | None:
        """Of passing, before the dice fell. None when a total was only amended."""
        if not self.sides or min(self.sides) < 1 or sum(self.sides) > _MOST_SIDES:
            return None
        return (self.plain_ways if self.ways is None else self.ways) / prod(self.sides)

    @property
    def passed(self) -> bool:
        return self.outcome in PASSING

    @property
    def failed(self) -> bool:
        return not self.passed

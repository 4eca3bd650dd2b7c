"""Rolls that the rules call for."""

from typing import Literal

from deadlog.events.base import DiceEvent, event
from deadlog.events.records import Modifier, Told

Outcome = Literal["success", "failure", "partial", "critical", "fumble"]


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

    @property
    def passed(self) -> bool:
        return self.outcome in ("success", "critical", "partial")

    @property
    def failed(self) -> bool:
        return not self.passed

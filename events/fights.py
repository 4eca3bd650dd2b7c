"""The course of a fight."""

from collections.abc import Mapping

from deadlog.events.base import Change, Event, event
from deadlog.events.records import Range


@event("fight_began")
class FightBegan(Event):
    range: Range
    surprised: tuple[str, ...] = ()


@event("initiative_set")
class InitiativeSet(Event):
    """Everyone in the fight, each with the numbers that rank them. Higher goes first."""

    initiative: Mapping[str, tuple[int, ...]]


@event("reordered")
class Reordered(Event):
    """Somebody acts straight after another, or else first, whatever their rank."""

    who: str
    after: str = ""
    delayed: bool = False  # for this round alone, and their turn is still to come


@event("round_began")
class RoundBegan(Event):
    round: int


@event("turn_began")
class TurnBegan(Event):
    who: str


@event("left_fight")
class LeftFight(Event):
    who: str


@event("moved")
class Moved(Event):
    """The new distance between two characters, in the ruleset's own unit."""

    who: str
    other: str
    distance: int


@event("attacked")
class Attacked(Event):
    """An attack is declared. Its rolls and its damage follow."""

    who: str
    target: str
    weapon: str = ""


@event("shot_fired")
class ShotFired(Event):
    """Gunfire, or anything as loud. The day loop remembers it at nightfall."""

    who: str
    weapon: str


@event("zombies_drawn")
class ZombiesDrawn(Change):
    """How many are on their way toward the noise."""


@event("fight_ended")
class FightEnded(Event):
    outcome: str

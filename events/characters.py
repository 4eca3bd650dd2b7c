"""What happens to a character."""

from deadlog.events.base import Change, Event, event
from deadlog.events.records import Character, Condition, Fate, Item, Part, Side, Told


@event("joined")
class Joined(Event):
    character: Character

    @property
    def who(self) -> str:
        return self.character.id


@event("revealed")
class Revealed(Event):
    """The players are shown a character as they really are."""

    character: Character
    shown: Told[tuple[str, ...]] = ()  # what had been secret about them
    first_sight: Told[bool] = True


@event("disclosed")
class Disclosed(Event):
    """The players learn one fact: a key in one part of a character, as `known` has it or lacks it."""

    who: str
    part: Part
    key: str
    known: Character
    label: Told[str]


@event("removed")
class Removed(Event):
    """Off the table altogether, as a destroyed zombie is when its fight ends."""

    who: str
    quiet: Told[bool] = False


@event("changed_sides")
class ChangedSides(Event):
    who: str
    side: Side


@event("died")
class Died(Event):
    """For a zombie, being destroyed."""

    who: str
    cause: Told[str]
    cause_id: str = ""
    killer: str = ""


@event("left_play")
class LeftPlay(Event):
    """Lost some other way than by dying."""

    who: str
    fate: Fate
    cause: Told[str]
    cause_id: str = ""


@event("rose")
class Rose(Event):
    who: str


@event("attendance_changed")
class AttendanceChanged(Event):
    """Time stands still for the absent: on their return, each `until` is later by the time away."""

    who: str
    absent: bool


@event("renamed")
class Renamed(Event):
    who: str
    name: str
    was: str


@event("revived")
class Revived(Event):
    who: str
    quiet: Told[bool] = False


@event()
class PoolChange(Change):
    who: str
    pool: str


@event("damage_taken")
class DamageTaken(PoolChange):
    """One hit may drain a location's pool and then overall health, as two of these."""

    location: str = ""
    attacker: str = ""


@event("healed")
class Healed(PoolChange):
    pass


@event("spirit_lost")
class SpiritLost(PoolChange):
    """Whatever the rulebook calls morale: Spirit, SAN."""


@event("spirit_restored")
class SpiritRestored(PoolChange):
    pass


@event("exerted")
class Exerted(PoolChange):
    """Whatever the rulebook calls stamina: Breath, Endurance."""


@event("rested")
class Rested(PoolChange):
    pass


@event("points_spent")
class PointsSpent(PoolChange):
    """From a pool such as Karma or Fortune, or from a score such as unspent CP."""


@event("points_gained")
class PointsGained(PoolChange):
    pass


@event("maximum_changed")
class MaximumChanged(Change):
    """A pool that the character lacks counts as 0 of 0, so this can also open one."""

    who: str
    pool: str


@event("score_changed")
class ScoreChanged(Change):
    who: str
    score: str


@event("attribute_changed")
class AttributeChanged(Change):
    who: str
    attribute: str


@event("skill_changed")
class SkillChanged(Change):
    who: str
    skill: str


@event("bond_changed")
class BondChanged(Change):
    """One way only. A mutual bond is two of these."""

    who: str
    other: str


@event("trait_gained")
class TraitGained(Event):
    who: str
    trait: str
    label: Told[str]
    subject: str = ""


@event("trait_lost")
class TraitLost(Event):
    who: str
    trait: str
    label: Told[str]


@event("described")
class Described(Event):
    who: str
    detail: str
    text: str


@event("condition_gained")
class ConditionGained(Event):
    """It replaces a condition of the same id."""

    who: str
    condition: Condition


@event("condition_ended")
class ConditionEnded(Event):
    who: str
    condition: str
    label: Told[str] = ""


@event("item_gained")
class ItemGained(Event):
    who: str
    item: Item
    quiet: Told[bool] = False


@event("item_changed")
class ItemChanged(Event):
    """Worn down, loaded, drawn, modified."""

    who: str
    before: Item
    after: Item
    cause: Told[str] = ""
    cause_id: str = ""


@event("item_lost")
class ItemLost(Event):
    who: str
    item: Item
    cause: Told[str] = ""
    cause_id: str = ""
    quiet: Told[bool] = False


@event("ability_used")
class AbilityUsed(Event):
    """A perk, a move or a capability was called on. Its cost and effect are events of their own."""

    who: str
    name: Told[str]
    judged: Told[str] = ""  # what is left for the story to decide


@event("infection_checked")
class InfectionChecked(Event):
    who: str
    infected: bool


@event("ate")
class Ate(Event):
    who: str
    meals: int
    needed: int


@event("slept")
class Slept(Event):
    who: str
    hours: int

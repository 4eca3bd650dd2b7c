"""The terms in which the day loop and the shell talk to a rulebook. None belongs to any one game."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from attrs import Factory

from deadlog.engine.text.words import Words
from deadlog.events.classes import record
from deadlog.events.records import Pool

if TYPE_CHECKING:
    from deadlog.engine.core.play import Play

Task = Literal[
    "sneak", "notice", "search", "leads", "build", "repair", "electronics", "traps", "force",
    "climb", "locks", "drive", "medicine", "persuade", "deceive", "intimidate", "endure",
]  # fmt: skip

# These yield points when they pass: about 5 from a competent survivor and about 2 from a novice,
# on the scale of the price list.
YIELDING: tuple[Task, ...] = ("search", "leads", "build", "repair", "electronics", "traps")

TASK_NAMES: Mapping[Task, str] = {
    "sneak": "sneaking", "notice": "keeping watch", "search": "searching", "leads": "finding a lead",
    "build": "building", "repair": "repairing", "electronics": "wiring", "traps": "setting traps",
    "force": "forcing a way", "climb": "climbing", "locks": "working a lock", "drive": "driving",
    "medicine": "doctoring", "persuade": "persuading", "deceive": "lying", "intimidate": "threatening",
    "endure": "holding out",
}  # fmt: skip

# Scratch and bite are a zombie's and may infect. Blow and fall hurt; a gunshot may kill.
Harm = Literal["scratch", "bite", "blow", "fall", "gunshot", "illness", "cold"]
Horror = Literal["ambush", "horde", "feeding", "gruesome", "friend-risen", "child", "bad-news"]
Comfort = Literal["hope", "reading", "music", "comfort", "drink"]
Deed = Literal[
    "murder", "kill-infected", "robbery", "vile", "cannibalism", "abandon",
    "burial", "rescue", "sharing", "lay-to-rest", "guardian",
]  # fmt: skip
GOOD_DEEDS: tuple[Deed, ...] = ("burial", "rescue", "sharing", "lay-to-rest", "guardian")
# Club and spear are modest weapons; blade is a good one and axe a heavy one.
Gear = Literal[
    "knife", "club", "spear", "blade", "axe", "handgun", "long-gun", "padding", "leathers",
    "riot-gear", "helmet",
]  # fmt: skip
Role = Literal["builder", "scout", "medic", "mechanic", "fighter", "talker", "ward"]


@record
class Concept:
    """A person as a scenario describes them. Each rulebook has a sheet for each role.

    Builder: strong, builds, good with a blade. Scout: sneaks, searches, finds leads, shoots.
    Medic: treats, notices, lifts spirits. Mechanic: repairs, wires, drives. Fighter: fights.
    Talker: persuades, cooks, finds leads. Ward: a child or an invalid, good for little.
    """

    name: str
    role: Role
    trade: str = ""
    pronoun: Literal["she", "he", "they"] = "they"
    grudge: str = ""  # a kind of people, such as "looters"
    ready_made: bool = False  # the same capable numbers every time; otherwise rolled, and a little weaker
    gear: tuple[str, ...] = ()  # what they come with


class Rank(NamedTuple):
    """The part of a sheet that a task goes by. Level 0 is `least`, and each level adds `step`."""

    part: Literal["skills", "attributes", "traits"]
    key: str
    least: int = 0
    step: int = 1
    top: int = 5


class Call(NamedTuple):
    """A trait's special use, and the dial that calling on it would move."""

    rule: str
    dial: Literal["complications", "karma"]
    by: int


@record
class Attempt:
    passed: bool
    points: int = 0


@record
class Move:
    """Something a survivor could do now, in a fight or with a shift."""

    key: str  # the same for the same move, such as "attack" or "treat"
    label: Words  # with its odds: "Dev uses the pipe (53% to free her)"
    act: Callable[["Play"], None]
    kind: Literal["melee", "shoot", "rescue", "aid", "other"] = "other"
    worth: float = 0.5  # from 0 to 1: how good an idea it is, leaving noise and ammunition aside


@record(slots=True)
class Vitals:
    health: float = 1.0  # from 0 to 1
    morale: float = 1.0
    down: bool = False  # cannot act or walk
    held: bool = False
    infected: bool = False
    ill: bool = False
    hungry: bool = False


@record
class Night:
    """What the day and the night gave the party."""

    meals: Mapping[str, int]  # eaten today, for everyone who is passing this night
    improvements: int = 0  # reasons for hope
    progress: bool = True  # false on a day when nothing at all got better
    beds: bool = False
    hours: int = 8
    wakings: int = 0


@record
class Portrait:
    """A character as a sheet shows them, derived values included."""

    pools: Mapping[str, Pool]
    scores: Mapping[str, float]
    conditions: Sequence[str]
    headline: str  # at most 40 columns: "Blood 21  Spirit 10  Karma 3"
    locations: Sequence[str] = ()  # those of the pools that are parts of the body
    sections: Mapping[str, Sequence[str]] = Factory(dict)  # "Skills": ["Blades 3", ...]

"""The frozen values that events carry and state is made of. One vocabulary serves all five rulebooks."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from attrs import Factory, evolve

from deadlog.events.classes import record

_T = TypeVar("_T")

# How a thing was worded or shown, which is no part of what happened. See wording.py.
TOLD = "told"
Told = Annotated[_T, TOLD]
Json = Mapping[str, Any]
Side = Literal["survivor", "npc", "animal", "zombie", "raider"]
# Why somebody is out of play. "broken" gave up or lost their mind; "gone" walked away.
Fate = Literal["", "dead", "risen", "turned", "broken", "gone"]
Slot = Literal["", "melee", "gun", "armour", "helmet"]
# When a tally goes back to zero.
Scope = Literal["turn", "round", "fight", "day", "session", "campaign"]
Part = Literal["conditions", "items", "traits", "pools", "scores", "attributes", "skills", "bonds"]
Range = Literal["close", "near", "far"]
# The plain sense of an option's label, so that a bot can tell caution from bravado.
Tone = Literal["", "careful", "bold", "idle"]

_PRONOUNS = {"she": ("her", "her"), "he": ("him", "his"), "they": ("them", "their")}


@record
class Modifier:
    """One labelled part of a sum."""

    label: Told[str]
    amount: int
    rule: str = ""


@record(slots=True)
class Pool:
    now: int
    max: int


@record
class Condition:
    """Something that is true of a character for a while: held, infected, groggy, aiming."""

    id: str
    label: Told[str] = ""  # as a sheet shows it; without one it is bookkeeping and is never shown
    level: int = 0
    subject: str = ""  # who or what it concerns: the survivor a zombie holds, a wounded limb
    until: int | None = None  # on the campaign's clock
    ends_with_fight: bool = False
    secret: bool = False


@record(slots=True)
class Item:
    id: str  # unique within one character's gear
    name: str
    kind: str = ""  # its row in the ruleset's tables
    slot: Slot = ""
    ready: bool = False  # in hand, or worn
    count: int = 1
    stats: Mapping[str, int] = Factory(dict)
    tags: tuple[str, ...] = ()


@record
class Character:
    """Anybody in the story, living or dead. What the keys mean is the ruleset's business."""

    id: str
    name: str
    side: Side = "survivor"
    kind: str = ""  # a foe's or an animal's template; a survivor's trade
    pronoun: Literal["she", "he", "they"] = "they"
    attributes: Mapping[str, int] = Factory(dict)
    skills: Mapping[str, int] = Factory(dict)
    pools: Mapping[str, Pool] = Factory(dict)
    scores: Mapping[str, int] = Factory(dict)
    traits: Mapping[str, str] = Factory(dict)  # trait id to what was chosen with it, if anything
    conditions: Mapping[str, Condition] = Factory(dict)
    items: Mapping[str, Item] = Factory(dict)
    bonds: Mapping[str, int] = Factory(dict)
    details: Mapping[str, str] = Factory(dict)  # words on the sheet: a prejudice, a bio, a want
    rolls: Mapping[str, tuple[int, ...]] = Factory(dict)  # faces rolled at creation, by formula
    fate: Fate = ""
    cause: Told[str] = ""
    cause_id: str = ""
    hidden: bool = False  # the players have not been shown them
    absent_since: int | None = None  # on the campaign's clock: their player is not at the table

    @property
    def absent(self) -> bool:
        return self.absent_since is not None

    @property
    def in_play(self) -> bool:
        return not self.fate and self.absent_since is None

    @property
    def hostile(self) -> bool:
        return self.side in ("zombie", "raider")

    @property
    def breed(self) -> str:
        """Their kind, as it is told."""
        return self.details.get("breed", self.kind)

    @property
    def them(self) -> str:
        return "it" if self.side == "zombie" else _PRONOUNS[self.pronoun][0]

    @property
    def their(self) -> str:
        return "its" if self.side == "zombie" else _PRONOUNS[self.pronoun][1]

    def back_at(self, clock: int) -> "Character":
        """As they were when they left: every timed condition has as long to run as it had then."""
        if self.absent_since is None:
            return self
        conditions = {
            key: held if held.until is None else evolve(held, until=held.until + clock - self.absent_since)
            for key, held in self.conditions.items()
        }
        return evolve(self, absent_since=None, conditions=conditions)

    def readied(self, slot: Slot) -> Item | None:
        for item in self.items.values():
            if item.ready and item.slot == slot:
                return item
        return None


@record
class Place:
    """Somewhere the survivors have heard of."""

    id: str
    name: str
    mission: str
    stock: int = 0  # Scavenging Points left; players see it only once they have been there or scouted
    feature: str = ""
    lead: bool = False  # they know enough to go
    scouted: bool = False
    secured: bool = False
    visits: int = 0


@record
class Stake:
    """Something that an option costs or wins."""

    id: str
    amount: int = 0


@record
class Option:
    """Its label was made from its chance and its stakes, so that nothing need read it."""

    key: str
    label: Told[str]
    tone: Told[Tone] = ""
    who: Told[str] = ""
    chance: Told[float | None] = None
    stakes: Told[tuple[Stake, ...]] = ()


@record
class Die:
    """One that a player is asked to roll."""

    who: str
    purpose: Told[str]
    sides: int


@record
class Question:
    """An interruption. Its answer is an option's key, a die's faces or a line of text."""

    text: Told[str]
    kind: Literal["choice", "offer", "dice", "text"] = "choice"
    options: tuple[Option, ...] = ()
    default: Told[str] = ""  # advice: the answer is logged by its key
    words: Told[tuple[str, ...]] = ()  # completions for a text question
    who: str = ""
    topic: Told[str] = ""  # such as "story"
    dice: tuple[Die, ...] = ()  # where those of several rolls are asked for at once


@record
class Returner:
    """Somebody from an earlier campaign."""

    person: str
    alive: bool
    home: str  # where they were known


@record(slots=True)
class Setup:
    """Everything from outside that a campaign starts with."""

    rules: str = ""
    seed: str = ""
    gm: bool = False
    typed_dice: bool = False
    players_dice: bool = False  # with typed_dice: only the survivors' are asked for, and play is brisk
    options: tuple[str, ...] = ()
    scenario: str = ""  # its id; none at an empty table
    title: str = ""
    difficulty: str = "normal"
    script: Json = Factory(dict)  # the whole scenario, so that a later edit changes no campaign
    party: tuple[Json, ...] = ()  # the player's own sheets, in place of the scenario's party
    legacies: Mapping[str, Json] = Factory(dict)  # what earlier campaigns left in the user's library
    rehearsal: str = ""  # an author starts at this event
    start: str = "classic"  # or "dealt"
    company: tuple[str, ...] = ()  # people whom the player picked, in place of a dealt party
    homebrew: Json = Factory(dict)  # people whom the scenario lacks: the player, and those who return
    seen: Mapping[str, int] = Factory(dict)  # in how many earlier campaigns the player met each thing
    returning: tuple[Returner, ...] = ()

"""What a scenario holds. The shipped ones and users' own are the same TOML, read into these records.

Each is read once and shared, and is equal only to itself.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, get_args

from attrs import Factory

from deadlog.engine.homebrew.model import Encounter, FoeSpec, GearSpec, Handout, Lines, Person, read_once
from deadlog.engine.rulebook.vocabulary import Harm, Task
from deadlog.events.classes import record
from deadlog.events.codec import from_plain
from deadlog.events.records import Json, Range, Tone

# "shift", "pastime" and "growth" are options on a menu; "then" is reached only from another event.
Moment = Literal[
    "dawn", "road", "arrive", "search", "evening", "night", "shift", "pastime", "talk", "growth", "then"
]
AWAY: tuple[Moment, ...] = ("road", "arrive", "search")

DIFFICULTIES = ("easy", "normal", "hard")
STARTS = ("classic", "dealt")
MAX_CROWD = 60
MAP_ROWS, MAP_COLUMNS = 8, 4

Clauses = tuple[str, ...]  # conditions or effects, in the language of language.py


@record(eq=False)
class Start:
    party: tuple[str, ...] = ()
    companions: tuple[str, ...] = ()  # they join even a player's own party
    leads: tuple[str, ...] = ()
    sanctuary: Mapping[str, int] = Factory(dict)
    effects: Clauses = ()
    dealt: Clauses = ()  # further effects, in a dealt start
    cards: tuple[str, ...] = ()  # those that a classic start comes to, each on its pile's day


@record(eq=False)
class Pressure:
    threat: int = 3
    threat_every: int = 3  # days; 0 keeps it level
    hordes: Mapping[str, int] = Factory(dict)  # night to size
    horde_every: int = 0  # nights between hordes after the last that is listed
    horde_growth: int = 0
    walls: bool = True
    most_survivors: int = 6
    swarm: int = 0  # added to Threat, and to the dead of each place, in the district where it stands
    news: int = 0  # the most Rumor that a day's looking finds; 0 is no limit
    stale: int = 0  # half of any Rumor over this is lost at dawn; 0 keeps it all
    specials: int = 0  # chances in 6 of one of the special dead at a place, or in a wave after the first
    specials_every: int = 0  # days that add 1 to those chances at a place; 0 keeps them level
    stories: Mapping[str, int] = Factory(dict)  # chances in 6 of an event at each moment


@record(eq=False)
class Tuning:
    """Added to the scenario's figures, for a difficulty, a rulebook, a start, or one rulebook's start."""

    threat: int = 0
    zombies: int = 0
    crowd: int = 0  # to a feature's, where it has one
    throng: int = 0  # to the whole of such a crowd, for a finer step
    horde: int = 0
    food: int = 0
    wall: int = 0


@record(eq=False)
class Store:
    label: str = ""
    start: int = 0
    shown: bool = False  # on the status line
    most: int = 0  # makes it a gauge, which stops at 0 and at this, and is never a price


@record(eq=False)
class Good:
    """What Scavenging Points buy: some of a store, or a piece of gear."""

    name: str
    price: int
    plural: str = ""
    store: str = ""
    amount: int = 1
    gear: str = ""


@record(eq=False)
class MissionKind:
    label: str
    rumor: int
    die: int = 4
    zombies: int = 0
    stock: int = 0
    # Shopping lists: one of each good that is wanted and affordable, then all that is left on the last.
    bundles: tuple[tuple[str, ...], ...] = ()
    known: int = 1  # how many such places are heard of at a time
    wants: str = ""  # a store: the further it is under `enough`, the more such a mission is needed
    enough: int = 10
    call: bool = False  # no dead and no search: only the urgent events at "arrive"
    finds: int = 0  # chances in 6 that a search turns up a weapon, before 1 is added for each search
    heavy: bool = False  # each Scavenging Point takes a slot of Encumbrance, where the rulebook has it


@record(eq=False)
class Feature:
    """What makes one approach right at a place. Task figures are difficulties; the rest are added."""

    label: str
    hint: str = ""
    sneak: int = 0
    notice: int = 0
    search: int = 0
    zombies: int = 0
    lurking: int = 0  # more of them, unseen until the fight unless it was scouted
    risk: int = 0  # on the draw after each search
    halves: bool = False
    crowd: int = 0  # dead for each of the party, up to four. They cannot be scouted, and are no surprise
    range: Range = "near"
    hazard: Literal[Harm, ""] = ""  # risked by each search after the first


@record(eq=False)
class Work:
    name: str
    cost: int  # Build Points for each unit
    most: int = 1
    task: Task = "build"
    materials: bool = True  # one covers two Build Points
    fragile: bool = False  # lost when the sanctuary is abandoned
    priority: int = 0  # of those left to the program, the highest is built first
    shown: bool = False  # on the status line
    hint: str = ""
    when: Clauses = ()
    text: Lines = ()
    effects: Clauses = ()


@record(eq=False)
class District:
    name: str
    row: int = 0  # on the map
    column: int = 0
    home: Clauses = ()  # the party lives in the last district whose conditions hold, or else in the first


@record(eq=False)
class Route:
    between: tuple[str, ...]
    name: str = ""
    when: Clauses = ()  # it is open while these hold
    one_way: bool = False
    blocked: int = 0  # chances in 6 that it is shut, at the start and after each horde


@record(eq=False, slots=True)
class PlaceSpec:
    name: str
    mission: str
    district: str = ""  # any, unless given
    outdoors: bool = False
    wants: str = ""  # the store that neighbours take
    sells: tuple[str, ...] = ()  # and those that they give for it
    features: tuple[str, ...] = ()  # one is picked
    stock: int = -1  # the mission's own unless given
    zombies: int = 0
    bundles: tuple[tuple[str, ...], ...] = ()
    key: bool = False  # heard of as soon as its conditions hold
    repeat: bool = False  # a pattern for many places, with {street} in its name
    when: Clauses = ()
    rumor: Lines = ()
    arrive: Lines = ()
    deeper: str = ""  # the label for searching again
    looks: tuple[str, ...] = ()  # what its dead are called
    foe: str = ""  # what they are, if they are not the usual dead
    special: str = ""  # one that is always among them
    secret: str = ""  # for a GM
    person: str = ""  # who is trapped there
    text: Lines = ()  # when it is secured or its people are reached
    effects: Clauses = ()


@record(eq=False)
class Post:
    """A way into the home."""

    name: str
    share: int = 1  # of the Wall; 0 leaves out a pack's post
    trait: Literal["", "narrow", "overlooked", "brittle", "cramped", "tight"] = ""
    inner: int = 0  # the strength of one that is there to fall back to, and has no share
    home: str = ""  # the name of the home that has it


@record(eq=False)
class Defence:
    """Something to spend at a post, once a wave."""

    label: str
    when: Clauses = ()
    destroys: int = 0  # the sides of the die for how many fewer there are
    shores: int = 0
    later: int = 0  # how many fewer there are in the waves to come
    once: bool = False  # in the whole game
    outside: bool = False  # out of reach after falling back
    home: str = ""  # the name of the only home that has it
    text: Lines = ()
    effects: Clauses = ()


@record(eq=False)
class Special:
    """One of the scenario's foes, of the same id, that turns up among the ordinary dead."""

    seen: str  # what gives it away at the door
    day: int = 1  # the first that it may come on
    sneak: int = 0  # added to the difficulty of creeping past
    brings: int = 0  # more of the ordinary dead, at a place


@record(eq=False)
class Find:
    like: tuple[str, ...]  # a rulebook that has none of these goes without
    missions: tuple[str, ...]
    name: str = ""
    weight: int = 1
    where: str = "at the back"


@record(eq=False)
class Scar:
    name: str = ""
    hinders: tuple[Task, ...] = ()  # each falls by a level


@record(eq=False)
class Branch:
    """One option of a story event."""

    label: str
    when: Clauses = ()
    tone: Tone = ""
    check: Literal[Task, ""] = ""
    difficulty: int = 0
    blind: bool = False  # a surprise: its effects are not foreseen
    by: Literal["best", "who", "other"] = "best"  # who rolls the check
    text: Lines = ()
    effects: Clauses = ()
    recall: str = ""  # how the epilogue remembers it
    fail_text: Lines = ()
    fail_effects: Clauses = ()


@record(eq=False, slots=True)
class Story:
    at: Moment
    text: Lines = ()
    when: Clauses = ()
    who: str = ""
    other: str = ""
    weight: int = 1
    urgent: bool = False  # happens as soon as it can, with no roll
    repeat: Literal["never", "each", "daily"] = "never"  # "each": once for each survivor cast as who
    cost: int = 0  # Complication Points; such an event is a trouble that the GM buys
    label: str = ""  # for one on a menu
    usual: bool = False  # for one at "shift": Enter takes it in place of staying home
    tone: Tone = ""
    effects: Clauses = ()
    recall: str = ""
    options: tuple[Branch, ...] = ()


@record(eq=False)
class Goal:
    text: str
    done: Clauses = ()


@record(eq=False)
class Card:
    """One part of a dealt game. Whatever else belongs to it has the condition `dealt ID`."""

    pile: str
    name: str
    when: Clauses = ()
    home: str = ""
    text: Lines = ()
    goals: tuple[Goal, ...] = ()
    effects: Clauses = ()
    hordes: Mapping[str, int] = Factory(dict)  # night to how many more come


@record(eq=False)
class EndingSpec:
    reason: str
    won: bool = False
    text: Lines = ()
    when: Clauses = ()  # checked each dawn, and when nobody is left; with none, only an effect reaches it


@record(eq=False)
class Epilogue:
    text: Lines
    when: Clauses = ()
    won: bool = False  # told only after a win


@record(eq=False)
class Script:
    id: str
    title: str
    summary: str = ""
    rules: tuple[str, ...] = ()  # all of them unless given
    include: tuple[str, ...] = ()
    without: tuple[str, ...] = ()  # events of the packs that are left out
    days: int = 0  # 0 goes on until everyone is lost
    home: str = "the shelter"
    pace: Literal["orders", "auto"] = "auto"  # of its fights. The basics pack says "orders"
    rota: bool = False  # jobs are shared out as a shift is chosen. The basics pack says true
    credit: Literal["roller", "cast"] = "cast"  # for a story's check. The basics pack says "roller"
    switches: Mapping[str, bool] = Factory(dict)  # the day loop's options that start on
    intro: Lines = ()
    start: Start = Factory(Start)
    piles: Mapping[str, int] = Factory(dict)  # the dawn at which each is dealt; 0 is the opening
    cards: Mapping[str, Card] = Factory(dict)
    pressure: Pressure = Factory(Pressure)
    tuning: Mapping[str, Tuning] = Factory(dict)
    stores: Mapping[str, Store] = Factory(dict)
    goods: Mapping[str, Good] = Factory(dict)
    missions: Mapping[str, MissionKind] = Factory(dict)
    features: Mapping[str, Feature] = Factory(dict)
    works: Mapping[str, Work] = Factory(dict)
    districts: Mapping[str, District] = Factory(dict)
    routes: Mapping[str, Route] = Factory(dict)
    places: Mapping[str, PlaceSpec] = Factory(dict)
    people: Mapping[str, Person] = Factory(dict)
    foes: Mapping[str, FoeSpec] = Factory(dict)
    gear: Mapping[str, GearSpec] = Factory(dict)
    posts: Mapping[str, Post] = Factory(dict)
    defences: Mapping[str, Defence] = Factory(dict)
    specials: Mapping[str, Special] = Factory(dict)
    finds: Mapping[str, Find] = Factory(dict)
    quirks: Mapping[str, str] = Factory(dict)  # what is said of a find that has that tag
    scars: Mapping[str, Scar] = Factory(dict)
    encounters: Mapping[str, Encounter] = Factory(dict)
    handouts: Mapping[str, Handout] = Factory(dict)
    events: Mapping[str, Story] = Factory(dict)
    goals: tuple[Goal, ...] = ()
    endings: Mapping[str, EndingSpec] = Factory(dict)
    epilogues: Mapping[str, Epilogue] = Factory(dict)
    lines: Mapping[str, Lines] = Factory(dict)
    tables: tuple[Json, ...] = ()

    @cached_property
    def events_at(self) -> Mapping[Moment, Mapping[str, Story]]:
        events = self.events.items()
        return {at: {key: one for key, one in events if one.at == at} for at in get_args(Moment)}

    def is_spent(self, name: str) -> bool:
        """A store that pays for things, as a gauge does not."""
        return name in self.stores and not self.stores[name].most


# The scenario that a log carries.
script_from = read_once(lambda plain: from_plain(plain, Script))

"""What homebrew holds. A scenario and a prep file write it alike, and a campaign has both.

Each record is read once and shared, and is equal only to itself.
"""

from collections.abc import Callable, Mapping
from typing import Literal, TypeVar

from attrs import Factory, fields_dict

from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.vocabulary import Role
from deadlog.events.classes import record
from deadlog.events.codec import from_plain
from deadlog.events.errors import LogError
from deadlog.events.records import Json

Behaviour = Literal["screams", "armoured", "bursts", "lurks", "spits", "leads"]
# Every rulebook has these.
FOE_WORDS = ("zombie", "weak", "average", "strong", "fast", "raider")

Lines = tuple[str, ...]  # variants of one passage
Numbers = Mapping[str, Json]  # for each rulebook, values by the names that `set` or `alter` takes

_T = TypeVar("_T")


@record(eq=False)
class FoeSpec:
    like: tuple[str, ...]  # the first that the rulebook has
    name: str = ""
    looks: Lines = ()  # what each is called in a story
    behaviours: tuple[Behaviour, ...] = ()
    gear: tuple[str, ...] = ()
    set: Numbers = Factory(dict)


@record(eq=False)
class GearSpec:
    like: tuple[str, ...]
    name: str = ""
    set: Numbers = Factory(dict)


@record(eq=False)
class Person:
    name: str
    role: Role
    trade: str = ""
    pronoun: Literal["she", "he", "they"] = "they"
    want: str = ""
    grudge: str = ""
    wears: str = ""
    gear: tuple[str, ...] = ()
    meet: Lines = ()  # those who have this can be met by chance
    skills: Mapping[str, int] = Factory(dict)  # a level from 0 to 5 at each task
    traits: tuple[str, ...] = ()  # each under the rulebooks that have it
    dealt: tuple[str, ...] = ()  # further traits, in a dealt start
    groups: tuple[str, ...] = ()  # what somebody's grudge could hold against them
    set: Numbers = Factory(dict)
    secret: str = ""


@record(eq=False)
class Site:
    """A place, as far as a GM needs one."""

    name: str
    arrive: Lines = ()
    secret: str = ""


@record(eq=False)
class Encounter:
    foes: tuple[str, ...]  # such as "5 average" or "1d4 bloater"
    place: str = ""
    text: str = ""
    range: Literal["close", "near", "far"] = "close"
    surprise: bool = False


@record(eq=False)
class Handout:
    text: str
    title: str = ""


@record(eq=False)
class Homebrew:
    include: tuple[str, ...] = ()
    foes: Mapping[str, FoeSpec] = Factory(dict)
    gear: Mapping[str, GearSpec] = Factory(dict)
    people: Mapping[str, Person] = Factory(dict)
    places: Mapping[str, Site] = Factory(dict)
    encounters: Mapping[str, Encounter] = Factory(dict)
    handouts: Mapping[str, Handout] = Factory(dict)
    tables: tuple[Json, ...] = ()


def read_once(read: Callable[..., _T]) -> Callable[..., _T]:
    """Every state of one campaign shares the same plain values."""

    def readable(*plain: Json) -> _T:
        try:
            return read(*plain)
        except ValueError as error:
            raise LogError(f"This log's scenario cannot be read ({error}). Upgrade deadlog.") from error

    return remembered(readable, most=16)


def gathered(*sources: Json) -> Homebrew:
    """Where two give one id, the later stands."""
    sections = ("foes", "gear", "people", "places", "encounters", "handouts")
    plain = {name: {k: v for one in sources for k, v in one.get(name, {}).items()} for name in sections}
    plain["places"] = {
        key: {field: place[field] for field in fields_dict(Site) if field in place}
        for key, place in plain["places"].items()
    }
    tables = [table for one in sources for table in one.get("tables", ())]
    return from_plain({**plain, "tables": tables}, Homebrew)


_gathered_once = read_once(gathered)


def homebrew_of(state: State) -> Homebrew:
    return _gathered_once(state.setup.script, state.setup.homebrew, *state.prep.values())

"""Typed commands as data. One table feeds parsing, completion and deciding; help.toml has the words.

These records hold functions, so each is equal only to itself.
"""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from attrs import field

from deadlog.engine.core.state import State
from deadlog.events.classes import record
from deadlog.events.records import Character, Json


@record(eq=False)
class Param:
    """One argument. Its `name` is the keyword that the verb's function receives it under.

    A `keyed` one is typed after its own name and may come anywhere after the required ones, as
    in `check mara search tn 9 with dev june`. One that is left out is not passed at all, so the
    function's own default applies. A `many` one arrives as a list.
    """

    name: str
    optional: bool = field(default=False, kw_only=True)
    many: bool = field(default=False, kw_only=True)
    keyed: bool = field(default=False, kw_only=True)
    ruling: bool = field(default=False, kw_only=True)  # giving it is the GM's word, and the audit says so

    @property
    def keyword(self) -> str:
        """A trailing underscore keeps `with_` clear of Python's keyword."""
        return self.name.rstrip("_").replace("_", "-")

    @property
    def required(self) -> bool:
        return not (self.optional or self.keyed)


# Whom a `Who` may name.


def anyone(_: Character) -> bool:
    return True


def _in_play(who: Character) -> bool:
    return who.in_play


def is_friend(who: Character) -> bool:
    return who.in_play and not who.hostile


def in_party(who: Character) -> bool:
    return who.in_play and who.side == "survivor" and not who.hidden


def is_living(who: Character) -> bool:
    return who.in_play and who.side != "zombie"


@record(eq=False)
class Who(Param):
    """A character. The log holds the id; the function receives the Character.

    With `each`, several may be named, and the verb is run for one after another.
    """

    among: Callable[[Character], bool] = _in_play
    each: bool = field(default=False, kw_only=True)
    # Whom `all` stands for. None where a wrong guess would be grave.
    everyone: Callable[[Character], bool] | None = field(default=in_party, kw_only=True)


@record(eq=False)
class Number(Param):
    low: int = 0
    high: int = 9999
    dice: bool = field(default=False, kw_only=True)  # such as 1d6, which the log holds as text


@record(eq=False)
class Word(Param):
    """One of a set of words or phrases, fixed or worked out from state and the arguments so far.

    A mapping gives each spelling's value.
    """

    words: Iterable[str] | Callable[[State, Json], Iterable[str] | Mapping[str, str]]
    by_any_word: bool = field(default=False, kw_only=True)  # "flats" will do for "the new flats"

    def spellings(self, state: State, args: Json) -> Mapping[str, str]:
        words = self.words(state, args) if callable(self.words) else self.words
        return words if isinstance(words, Mapping) else {word: word for word in words}


@record(eq=False)
class Flag(Param):
    """Its own name, typed or not."""

    keyed: bool = field(default=True, kw_only=True)


class Name(Param):
    """Any one word, or several in double quotes."""


class Text(Param):
    """The rest of the line."""


class Duration(Param):
    """Such as `15m`, `2 hours` or `3d`. It arrives in seconds."""


@record(eq=False)
class File(Param):
    """A path. What `load` makes of the file goes into the log, so deciding never reads one."""

    load: Callable[[Path], Any]


@record(eq=False)
class Verb:
    name: str
    run: Callable[..., object]  # given the Play, then the arguments by name
    params: tuple[Param, ...] = ()
    # One for "solo" play stands in for the table's command of that name while the program is the GM.
    where: Literal["table", "scenario", "solo", "anywhere"] = "table"
    aside: bool = False
    takes_faces: bool = True  # false where a trailing "@ 5" is just part of the text
    open_only: bool = False  # it cannot be done in secret
    # For the audit: it lays down what no rule gave, or it only puts somebody or something on the table.
    word: Literal["", "ruling", "setup"] = ""

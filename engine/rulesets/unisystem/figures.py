"""The rulebook's numbers, read when they are first needed."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal

from deadlog.engine.rulesets.unisystem import keys
from deadlog.engine.text.data import read_data
from deadlog.events.classes import record

TARGET = 9


@record
class Skill:
    name: str
    attribute: str
    special: bool
    typed: bool
    only_types: Sequence[str]


@record
class Quality:
    """A quality, a drawback, or something that can be either."""

    name: str
    group: str
    side: Literal["quality", "drawback", "either"]
    points: Sequence[int]  # the least and the most
    variable: bool = False
    life: int = 0  # for each level
    acts_first: bool = False


@record
class Weapon:
    name: str
    skill: str
    die: int
    times: int = 0  # Strength when there is none
    slashing: bool = False

    @property
    def gun(self) -> bool:
        return self.skill.startswith("guns")

    @property
    def ranged(self) -> bool:
        return self.gun or self.skill == keys.THROWING


@cache
def _tables() -> dict[str, dict[str, Any]]:
    return read_data(Path(__file__).with_suffix(".toml"))


def table(name: str) -> Mapping[str, Any]:
    return _tables()[name]


def figure(name: str) -> int:
    return int(table("figures")[name])


@cache
def skills() -> Mapping[str, Skill]:
    kinds, only = table("skill_kinds"), table("only_types")
    return {
        name.lower(): Skill(name, usual, name in kinds["special"], name in kinds["typed"], only.get(name, ()))
        for usual, names in table("skills").items()
        for name in names
    }


def skill_of(key: str) -> Skill:
    """The row for "guns (rifle)" is that of Guns."""
    return skills()[key.partition(" (")[0]]


def skill_name(key: str) -> str:
    _, bracket, kind = key.partition(" (")
    return skill_of(key).name + bracket + kind.title()


@cache
def qualities() -> Mapping[str, Quality]:
    return {name: Quality(name, **row) for name, row in table("traits").items()}


def quality_of(key: str) -> Quality:
    return qualities()[key.partition(" (")[0]]


@cache
def weapons() -> Mapping[str, Weapon]:
    return {name: Weapon(name, **row) for name, row in table("weapons").items()}

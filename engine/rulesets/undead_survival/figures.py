"""The rulebook's numbers and the catalogue of capabilities, read when they are first needed."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

from attrs import Factory

from deadlog.engine.core.keys import ConditionKey
from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.modifiers import Add, Tags, Trait
from deadlog.engine.rulebook.reference import Rule, read_rules
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.wording import because
from deadlog.engine.text.data import read_data
from deadlog.engine.text.words import Cause
from deadlog.events.classes import record
from deadlog.events.records import Character, Modifier

LOCATIONS = ("arm", "leg", "torso", "head")
ROUND = 6  # seconds
_NO_TEST = "armour damage hunted initiative load meals move night san"  # tags beside those of [tags]


@record
class Dice:
    count: int = 0
    sides: int = 0
    plus: int = 0

    @property
    def top(self) -> int:
        return self.count * self.sides + self.plus

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.plus

    def roll(self, play: Play, who: Character, purpose: str, rule: str) -> int:
        if not self.count:
            return self.plus
        plus = [Modifier(f"for {self}", self.plus, rule)]
        return play.roll(self.sides, self.count, who=who, purpose=purpose, rule=rule, modifiers=plus).total

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count}D{self.sides}" + (f"{self.plus:+}" if self.plus else "")


@record
class Capability:
    id: str
    name: str
    top: int
    kind: Literal["passive", "active", "hybrid"]
    text: str
    cost: Dice = Factory(Dice)
    dice: Dice = Factory(Dice)
    adds: Mapping[str, int] = Factory(dict)
    deed: str = ""
    when: str = ""
    targets: int = 1
    seconds: int = 0

    @property
    def rule(self) -> str:
        return f"undead.capability.{self.id}"

    @property
    def cause(self) -> Cause:
        return because("power", name=self.name)

    @property
    def terms(self) -> str:
        return self.kind if self.kind == "passive" else f"{self.kind}, {self.cost} SP"

    @property
    def summary(self) -> str:
        return f"{self.name} ({self.terms}): {self.text}"

    @cached_property
    def trait(self) -> Trait:
        return trait_of(self.rule, self.name, self.adds)


@cache
def _read(name: str) -> dict[str, dict[str, Any]]:
    return read_data(Path(__file__).with_name(name))


def table(name: str) -> Mapping[str, Any]:
    return _read("figures.toml")[name]


def figure(name: str) -> int:
    return int(table("figures")[name])


@cache
def tags() -> Tags:
    return Tags(frozenset(" ".join([_NO_TEST, *table("tags"), *table("tags").values()]).split()))


def trait_of(rule: str, name: str, adds: Mapping[str, int]) -> Trait:
    effects = tuple(Add(*add) for add in adds.items())
    tags().situation(tag for effect in effects for tag in effect.on)
    return Trait(rule, name, effects)


def damage_type(name: str) -> Dice:
    return Dice(*table("damage_types")[name])


@cache
def capabilities() -> Mapping[str, Capability]:
    def made(key: str, row: Mapping[str, Any]) -> Capability:
        return Capability(key, **{**row, **{name: Dice(*row.get(name, ())) for name in ("cost", "dice")}})

    return {key: made(key, row) for key, row in _read("capabilities.toml").items()}


@record
class Trauma:
    mark: str
    cost: str
    adds: Mapping[str, int]

    @cached_property
    def trait(self) -> Trait:
        return trait_of("undead.san-trauma", "Trauma", self.adds)


@cache
def traumas() -> Mapping[ConditionKey, Trauma]:
    """By the id of the condition."""
    return {keys.TRAUMA.about(key): Trauma(**row) for key, row in table("traumas").items()}


def capability_names() -> dict[str, str]:
    return {row.name: key for key, row in capabilities().items()}


def spelled(name: str) -> str:
    return name.upper() if name in (*keys.ATTRIBUTES, keys.HP, keys.SAN, keys.SP) else name.title()


@cache
def reference() -> Sequence[Rule]:
    rules, low = read_rules(Path(__file__).with_name("rules.toml")), 1
    for power in capabilities().values():
        rules.append(Rule(power.rule, f"{power.summary} D1000: {low} to {power.top}.", "ruling"))
        low = power.top + 1
    return rules

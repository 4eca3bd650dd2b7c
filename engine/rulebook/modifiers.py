"""Perks, flaws, tags, wounds and conditions as data, and the one resolver that adds them up.

A situation is a set of tags, such as {"check", "brains", "fear"}. An effect applies when the
situation has every tag of its `on` and none of its `unless`. Totals are only ever made by
adding up labelled parts, so what `why` shows is what was counted.
"""

from collections.abc import Iterable, Sequence, Set
from functools import lru_cache
from typing import Any, TypeVar

from attrs import field

from deadlog.events.classes import record
from deadlog.events.records import Modifier


def _tags(words: str) -> frozenset[str]:
    return frozenset(words.split())


@record
class Tags:
    """A rulebook's vocabulary. A tag outside it is a misspelling, which would otherwise just do nothing."""

    known: frozenset[str]
    families: tuple[str, ...] = ()  # prefixes whose endings come from play, and cannot be listed

    def situation(self, tags: Iterable[str]) -> frozenset[str]:
        found = frozenset(tags)
        if found <= self.known:
            return found
        if strays := [tag for tag in found - self.known if not tag.startswith(self.families)]:
            raise ValueError(f"no situation has the tags {sorted(strays)}")
        return found


@record
class Effect:
    on: frozenset[str] = field(converter=_tags)
    unless: frozenset[str] = field(converter=_tags, default="", kw_only=True)


@record
class Add(Effect):
    amount: int


@record
class Substitute(Effect):
    """Something else may stand in: another attribute, another number."""

    instead: str


@record
class RollTwice(Effect):
    pass


@record
class Forbid(Effect):
    reason: str


@record(eq=False)  # each is made once, and hashing all of its effects would undo the cache below
class Trait:
    id: str  # of its rule
    name: str
    effects: tuple[Effect, ...] = ()


_E = TypeVar("_E", bound=Effect)


def effects(traits: Iterable[Trait], situation: Set[str], kind: type[_E]) -> Sequence[tuple[Trait, _E]]:
    return _applying(tuple(traits), frozenset(situation), kind)  # type: ignore[arg-type]  # a class has a hash


@lru_cache(maxsize=8192)
def _applying(
    traits: tuple[Trait, ...], situation: frozenset[str], kind: type
) -> Sequence[tuple[Trait, Any]]:
    return tuple(
        (trait, effect)
        for trait in traits
        for effect in trait.effects
        if effect.on <= situation and isinstance(effect, kind) and effect.unless.isdisjoint(situation)
    )


def breakdown(traits: Iterable[Trait], situation: Set[str]) -> list[Modifier]:
    return [Modifier(trait.name, add.amount, trait.id) for trait, add in effects(traits, situation, Add)]


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


def working(parts: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """The parts of a sum that are worth showing. One part alone explains nothing."""
    shown = tuple(part for part in parts if part.amount)
    return shown if len(shown) > 1 else ()

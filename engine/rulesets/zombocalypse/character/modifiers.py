"""Everything that modifies a character, gathered for the one resolver.

A check's situation holds "check", its attribute, its skill, "group:NAME" for each of the skill's
groups, "action" unless it is a save, "chosen:TRAIT" when the skill is the one picked with that
trait, and the caller's own tags. "base NAME" changes a secondary attribute for good, when the
trait is gained. Other situations are named by the rule that asks, from the words in data/tags.toml.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from attrs import Factory, define

from deadlog.engine.core.remembering import remembered
from deadlog.engine.rulebook.modifiers import Effect, Forbid, Trait, breakdown, effects, total
from deadlog.engine.rulesets.zombocalypse.character.tags import vocabulary
from deadlog.events.classes import record
from deadlog.events.records import Character, Modifier


@record
class Grant(Effect):
    """Something is simply so for whoever has it: no penalty, a free action."""


@define
class Catalogue:
    traits: Mapping[str, Trait] = Factory(dict)  # perks and flaws, by the id of their rule
    conditions: Mapping[str, Trait] = Factory(dict)  # what a Condition of that id does
    derived: Sequence[Callable[[Character], Iterable[Trait]]] = ()  # what follows from the sheet's numbers
    spends: Sequence[Trait] = ()  # offers that are open to every survivor


# ruleset.py fills it: its records carry small rules of their own, which ask this module.
CATALOGUE = Catalogue()


def perk(slug: str, name: str, *does: Effect) -> Trait:
    return Trait(f"zomb.perk.{slug}", name, does)


def flaw(slug: str, name: str, *does: Effect) -> Trait:
    return Trait(f"zomb.flaw.{slug}", name, does)


def is_perk(trait_id: str) -> bool:
    return trait_id.startswith("zomb.perk.")


@remembered
def traits_of(who: Character) -> tuple[Trait, ...]:
    """A secret condition is left out, so that no public roll betrays it."""
    known = CATALOGUE
    found = [known.traits[key] for key in who.traits]
    found += [
        known.conditions[key]
        for key, condition in who.conditions.items()
        if key in known.conditions and not condition.secret
    ]
    if who.side != "zombie":
        for derive in known.derived:
            found += derive(who)
    return tuple(found)


@record(eq=False, slots=True)
class _Sum:
    """All that some traits do in one situation."""

    parts: Sequence[Modifier]
    bonus: int
    forbidden: str
    granted: Trait | None


@lru_cache(maxsize=8192)
def _summed(traits: tuple[Trait, ...], tags: tuple[str, ...]) -> _Sum:
    situation = vocabulary().situation(tags)
    parts = breakdown(traits, situation)
    return _Sum(
        parts,
        total(parts),
        next((forbid.reason for _, forbid in effects(traits, situation, Forbid)), ""),
        next((trait for trait, _ in effects(traits, situation, Grant)), None),
    )


def adjustments(who: Character, *situation: str) -> list[Modifier]:
    return list(_summed(traits_of(who), situation).parts)


def bonus(who: Character, *situation: str) -> int:
    return _summed(traits_of(who), situation).bonus


def forbidden(who: Character, *situation: str) -> str:
    """Why they cannot, to follow their name; nothing when they can."""
    return _summed(traits_of(who), situation).forbidden


def chosen_tags(who: Character, skill: str) -> list[str]:
    base = skill.partition(":")[0]
    return [f"chosen:{trait}" for trait, chosen in who.traits.items() if chosen == base]


def granted(who: Character, *situation: str) -> Trait | None:
    return _summed(traits_of(who), situation).granted

"""Skills and traits in words that hold under every rulebook: a level at a task, and a trait by name."""

from functools import lru_cache
from typing import Any

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import changes
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.rulebook.vocabulary import Call, Rank
from deadlog.engine.text.names import find
from deadlog.engine.text.words import Cause
from deadlog.events.characters import TraitGained, TraitLost
from deadlog.events.records import Character

TOP_LEVEL = 5
_KNACK = 2  # the level from which somebody has it, where a task has no number


def with_value(who: Character, part: str, key: str, value: object) -> Character:
    changed: dict[str, Any] = {part: {**getattr(who, part), key: value}}
    return evolve(who, **changed)


def at_level(rules: Ruleset, who: Character, task: Any, level: int) -> Character:
    """An attribute serves much else, so it is only ever raised."""
    rank = rules.lore.rank(who, task)
    if rank.part == "traits":
        others = {key: held for key, held in who.traits.items() if key != rank.key}
        return evolve(who, traits=others | ({rank.key: ""} if level >= _KNACK else {}))
    value = min(rank.top, rank.least + level * rank.step)
    if rank.part == "attributes":
        value = max(value, who.attributes[rank.key])
    return with_value(who, rank.part, rank.key, value)


def taught(rules: Ruleset, who: Character, task: Any) -> Character:
    """As one more level would leave them: the very same, when there is nothing to learn."""
    rank = rules.lore.rank(who, task)
    if rank.part == "traits":
        return who if rank.key in who.traits else with_value(who, "traits", rank.key, "")
    value = _moved(who, rank, 1)
    return who if value == _now(who, rank) else with_value(who, rank.part, rank.key, value)


def _now(who: Character, rank: Rank) -> int:
    return int(getattr(who, rank.part).get(rank.key, rank.least))


def _moved(who: Character, rank: Rank, by: int) -> int:
    now = _now(who, rank)
    return max(min(now, rank.least), min(max(now, rank.top), now + by * rank.step))


def teach(play: Play, who: Character, task: Any, by: int, *, rule: str, cause: Cause) -> None:
    rank = play.rules.lore.rank(who, task)
    if rank.part == "traits":
        if by and (by > 0) != (rank.key in who.traits):
            kind = TraitGained if by > 0 else TraitLost
            play.emit(kind(who=who.id, trait=rank.key, label=f"a knack: {task}", rule=rule))
        return
    setter = changes.set_skill if rank.part == "skills" else changes.set_attribute
    setter(play, who, rank.key, _moved(who, rank, by), rule=rule, cause=cause)


@lru_cache(maxsize=1024)
def trait_key(rules: Ruleset, name: str) -> str | None:
    return find(name, rules.lore.traits(), exact=True)


def split(trait: str) -> tuple[str, str]:
    """Its name, and the choice in brackets: "Phobia (the dark)"."""
    name, _, subject = trait.partition("(")
    return name.strip(), subject.strip().removesuffix(")")


def read(rules: Ruleset, trait: str) -> tuple[str, str] | None:
    """Its key and its subject, under a rulebook that has it."""
    name, subject = split(trait)
    key = trait_key(rules, name)
    return (key, rules.lore.subject(key, subject)) if key else None


def grant(play: Play, who: Character, trait: str, *, rule: str) -> None:
    """Nothing happens under a rulebook that has no such trait."""
    if (found := read(play.rules, trait)) and found[0] not in who.traits:
        play.rules.lore.grant(play, who, *found, rule)


def callable_on(state: State, rules: Ruleset, who: Character, name: str) -> Call | None:
    use = find(name, rules.lore.uses(), exact=True)
    return rules.lore.price(state, who, use) if use else None

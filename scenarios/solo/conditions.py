"""Whether a scenario's conditions hold, and who fits a part in an event."""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import get_args

from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.homebrew import lessons, making
from deadlog.engine.homebrew.model import homebrew_of
from deadlog.engine.rulebook.keys import (
    GROUPS,
    GRUDGE,
    PERSON,
    PRACTICE,
    ROLE,
    SCAR,
)
from deadlog.engine.rulebook.vocabulary import Gear
from deadlog.engine.rulesets import ruleset
from deadlog.events.records import Character
from deadlog.scenarios.script.language import COMPARISONS, Clause, condition
from deadlog.scenarios.script.model import Goal
from deadlog.scenarios.solo import facts, keys

# The survivors playing "who" and "other" in an event, by id.
Cast = Mapping[str, str]

HURT = 0.7
LOW = 0.5
PRACTISED = 4
_OF_TWO = ("bond", "tied", "resents")
_OF_PEOPLE = ("who", "other", *_OF_TWO)
_NO_HORDE = 99
_GEAR = get_args(Gear)


def holds(state: State, conditions: Iterable[str], cast: Cast | None = None) -> bool:
    """With no cast yet, conditions on the cast are passed over."""
    for text in conditions:
        for alternative in condition(text):
            if _all_pass(state, alternative, cast):
                break
        else:
            return False
    return True


def _all_pass(state: State, clauses: Iterable[Clause], cast: Cast | None) -> bool:
    for clause in clauses:
        of_people = clause.form in _OF_PEOPLE
        if not (_passes(state, clause, cast) if of_people else _true(state, clause) != clause.negated):
            return False
    return True


@lru_cache(maxsize=1024)
def about_the_cast(conditions: tuple[str, ...]) -> Sequence[str]:
    """Those that have to be asked again once there is one."""
    return [
        text for text in conditions if any(one.form in _OF_PEOPLE for way in condition(text) for one in way)
    ]


def _passes(state: State, clause: Clause, cast: Cast | None) -> bool:
    words = clause.words[:2] if clause.form in _OF_TWO else [clause.form]
    if cast is None and not {"who", "other"}.isdisjoint(words):
        return True
    people = [who for word in words if (who := somebody(state, word, cast or {}))]
    if len(people) < len(words):
        return clause.negated
    if clause.form == "bond":
        return (
            COMPARISONS[clause.words[2]](bond_between(state, *people), int(clause.words[3])) != clause.negated
        )
    if clause.form == "tied":
        return (facts.tie_between(state, *people) == clause.words[2]) != clause.negated
    if clause.form == "resents":
        return bool(resents(state, *people)) != clause.negated
    return fits(state, people[0], clause.words) != clause.negated


def somebody(state: State, word: str, cast: Cast) -> Character | None:
    return (
        state.characters.get(cast.get(word, ""))
        if word in ("who", "other")
        else facts.person_named(state, word)
    )


def targets(state: State, word: str, cast: Cast) -> list[Character]:
    if word in ("all", "rest"):
        return [who for who in facts.present(state) if word == "all" or who.id != cast.get("who")]
    found = somebody(state, word, cast)
    return [found] if found else []


def bond_between(state: State, who: Character, other: Character) -> int:
    """Two who set out together count as 1, until a bond of their own says otherwise."""
    together = not any(facts.marked(state, one, keys.NEWCOMER) for one in (who, other))
    earned = bond_earned(state, who, other)
    return earned or int(together) if ruleset(state.setup.rules).bonds else earned + together


def bond_earned(state: State, who: Character, other: Character) -> int:
    """With free evenings it goes on growing where the rulebook has no room for more."""
    counted = state.count(keys.BOND.of(who, other.id))
    if not ruleset(state.setup.rules).bonds:
        return counted
    kept = who.bonds.get(other.id, 0)
    return max(kept, counted) if counted > 0 else kept


def resents(state: State, who: Character, other: Character) -> str:
    """Their grudge, if the other is one of those. A bite counts once it is known."""
    groups = GROUPS.of(other).casefold().split("; ")
    groups += ["the bitten"] * facts.marked(state, other, keys.WATCHED)
    groups += ["strangers"] * facts.marked(state, other, keys.NEWCOMER)
    return GRUDGE.of(who) * (GRUDGE.of(who).casefold() in groups)


def _true(state: State, clause: Clause) -> bool:
    word = clause.words[0] if clause.words else ""
    match clause.form:
        case "compare":
            return COMPARISONS[clause.words[1]](reading(state, word), int(clause.words[2]))
        case "remembered":
            return word in state.memories
        case "since":
            memory = state.memories.get(word)
            return memory is not None and COMPARISONS[clause.words[1]](
                state.day - memory.day, int(clause.words[2])
            )
        case "happened":
            return bool(state.count(keys.EVENT.about(word)))
        case "dealt":
            return bool(state.count(keys.DEALT.about(word)))
        case "secured" | "visited":
            places = [place for place in state.places.values() if facts.pattern_of(place) == word]
            return any(place.secured if clause.form == "secured" else place.visits for place in places)
        case "here" | "mission" | "feature":
            at = facts.here(state)
            return bool(
                at
                and word
                == {"here": facts.pattern_of(at), "mission": at.mission, "feature": at.feature}[clause.form]
            )
        case "with":
            return bool(candidates(state, clause.words))
        case "dead":
            person = facts.person_named(state, word)
            return person is not None and person.fate in ("dead", "risen", "turned")
        case "met" | "gone":
            person = facts.person_named(state, word)
            return person is not None and (clause.form == "met" or not person.in_play)
        case _:
            return state.gunfire


def reading(state: State, name: str) -> int:
    match name:
        case "day":
            return state.day
        case "threat":
            return facts.threat(state)
        case "survivors":
            return len(state.survivors)
        case "healthy":
            return sum(not facts.vitals(state, who).infected for who in state.survivors)
        case "present":
            return len(facts.present(state))
        case "lost":
            return len(facts.lost(state))
        case "complications":
            return state.complications
        case "food-days":
            return facts.food_days(state)
        case "horde-in":
            horde = facts.next_horde(state)
            return horde[0] - state.day if horde else _NO_HORDE
        case _:
            return state.stores.get(name, state.sanctuary.get(name, 0))


def candidates(state: State, selectors: Sequence[str], only: str = "") -> list[Character]:
    """Somebody who is down takes part only when that is what is asked for."""
    people = facts.present(state) if "down" in selectors else facts.able(state)
    return [who for who in people if only in ("", who.id) and fits(state, who, selectors)]


def fits(state: State, who: Character, selectors: Iterable[str]) -> bool:
    return all(_is(state, who, word.removeprefix("not:")) != word.startswith("not:") for word in selectors)


def _is(state: State, who: Character, word: str) -> bool:
    prefix, _, name = word.partition(":")
    match prefix:
        case "any":
            return True
        case "marked":
            return facts.marked(state, who, name)
        case "remembered":
            return name in state.memories and state.memories[name].who == who.id
        case "scarred":
            return SCAR.about(name) in who.conditions
        case "practised":
            return state.count(PRACTICE.of(who, name)) >= PRACTISED
        case "trait":
            return lessons.trait_key(ruleset(state.setup.rules), name) in who.traits
        case "grudge":
            return name.replace("-", " ") in GRUDGE.of(who).casefold()
        case "newcomer":
            return facts.marked(state, who, keys.NEWCOMER)
        case "gun" | "armour":
            return any(item.slot == word for item in who.items.values())
        case "healthy":
            return not facts.vitals(state, who).infected
        case "hurt":
            return facts.vitals(state, who).health <= HURT
        case "weary":
            return facts.vitals(state, who).morale < 1
        case "low":
            return facts.vitals(state, who).morale <= LOW
        case "infected" | "ill" | "hungry" | "down":
            return bool(getattr(facts.vitals(state, who), word))
    if word in _own_gear(state):
        name = making.make_item(ruleset(state.setup.rules), state, word).name
        return any(item.name == name for item in who.items.values())
    if word in _GEAR:
        kind = ruleset(state.setup.rules).equipment.make(word).kind
        return any(item.kind == kind for item in who.items.values())
    return word in (ROLE.of(who), PERSON.of(who))


def is_met(state: State, goal: Goal) -> bool:
    """One with no conditions of its own is met by winning."""
    return holds(state, goal.done) if goal.done else bool(state.ending and state.ending.won)


@remembered
def _own_gear(state: State) -> Container[str]:
    return homebrew_of(state).gear

"""Every third evening each survivor takes one thing that the days have earned: a skill, a perk or a scar."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu, Pick
from deadlog.engine.homebrew import lessons
from deadlog.engine.rulebook.keys import PRACTICE
from deadlog.engine.rulebook.reference import HARD_LESSONS
from deadlog.engine.rulebook.vocabulary import TASK_NAMES, YIELDING, Task
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.words import Price, points
from deadlog.events.records import Character
from deadlog.scenarios.script.language import effect
from deadlog.scenarios.script.model import Story
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.story import foresight, stories
from deadlog.scenarios.solo.wording import because, line, stake

EVERY = 3  # days
SKILLS = 2  # on one menu, with one perk and one scar
_HINT = "People learn from what they have been doing. Each takes one thing, for good."


def due(state: State) -> Automatic | Menu | None:
    if not (state.solo and state.option(HARD_LESSONS.id)) or state.day < EVERY:
        return None
    for who in facts.able(state):
        if facts.vitals(state, who).infected:
            continue
        if _is_their_evening(state, who) and (picks := [*_skills(state, who), *_changes(state, who)]):
            text = line("growth", who=who).variant(_turn(state, who))
            return Menu("growth", text, [*picks, *_purchases(state, who)], picks[0].key, _HINT)
    return None


def _is_their_evening(state: State, who: Character) -> bool:
    """They take turns, or a large party would have six of these menus in a row."""
    party = [one.id for one in state.characters.values() if not one.hostile]
    return (state.day - party.index(who.id)) % EVERY == 0 and not state.count(keys.GROWN.of(who))


def _purchases(state: State, who: Character) -> Iterator[Pick]:
    """By the rulebook's own prices. The free choice is still theirs afterward."""
    part = ruleset(state.setup.rules).growth
    for move in part.purchases(state, who) if part else ():
        yield Pick(f"buy:{move.key}", move.label.noting(stake("as-well", 1)), move.act)


def _skills(state: State, who: Character) -> list[Pick]:
    """The most practised first. An attribute serves many tasks, and so is raised only once."""
    rules, picks = ruleset(state.setup.rules), dict[str, Pick]()
    practice: dict[Task, int] = {task: state.count(PRACTICE.of(who, task)) for task in get_args(Task)}
    for task in sorted(practice, key=lambda task: -practice[task]):
        if len(picks) == SKILLS:
            break
        rank, taught = rules.lore.rank(who, task), lessons.taught(rules, who, task)
        if taught is who or (rank.part == "attributes" and state.count(keys.LEARNT.of(who, rank.key))):
            continue
        before, after = (rules.checks.chance(state, one, task) for one in (who, taught))
        if points(after) > points(before):
            gain = stake("better", points(after) - points(before), before=before, after=after)
        elif task in YIELDING and rank.part == "skills":
            gain = stake("better-yield", 1)
        else:
            continue
        label = line("better-at", who=who, task=TASK_NAMES[task]).noting(gain)
        picks.setdefault(rank.key, Pick(f"skill:{task}", label, partial(_learn, who, task)))
    return list(picks.values())


def _learn(who: Character, task: Task, play: Play) -> None:
    play.add(keys.GROWN.of(who))
    play.add(keys.LEARNT.of(who, play.rules.lore.rank(who, task).key))
    play.set(PRACTICE.of(who, task), 0)
    lessons.teach(play, who, task, 1, rule=HARD_LESSONS.rule, cause=because("practice"))


def _gives(state: State, who: Character, story: Story) -> Price | None:
    """A scar, or a trait that this rulebook has and they lack."""
    rules, clauses = ruleset(state.setup.rules), list(map(effect, story.effects))
    if any(clause.form == "scar" for clause in clauses):
        return stake("scar", 1)
    for name in (clause.words[1] for clause in clauses if clause.form == "trait"):
        if (trait := lessons.trait_key(rules, name)) and trait not in who.traits:
            shown = next(shown for shown, key in rules.lore.traits().items() if key == trait)
            return stake("perk", 1, name=shown)
    return None


def _changes(state: State, who: Character) -> Iterator[Pick]:
    """Of the scenario's perks and of its scars, one of each. Those that are earned take turns."""
    earned: dict[str, list[tuple[str, Story, Price]]] = {"perk": [], "scar": []}
    cast = {"who": who.id}
    for key, story in facts.script_of(state).events_at["growth"].items():
        if cast in stories.casts(state, key, story, cast) and (gift := _gives(state, who, story)):
            earned[gift.key].append((key, story, gift))
    turn = _turn(state, who)
    for key, story, gift in (ways[turn % len(ways)] for ways in earned.values() if ways):
        label = foresight.label(state, story.label, cast, story.effects * (gift.key == "scar"))
        label = label.noting(gift if gift.key == "perk" else None)
        yield Pick(key, label, partial(_change, who, key), story.tone)


def _turn(state: State, who: Character) -> int:
    return state.day // EVERY + list(state.characters).index(who.id)


def _change(who: Character, key: str, play: Play) -> None:
    play.add(keys.GROWN.of(who))
    stories.follow(play, [key], {"who": who.id})

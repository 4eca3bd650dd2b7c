"""Story events and the GM's troubles: which can happen now, who is in them, and playing one out."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import change_complications
from deadlog.engine.rulebook.reference import FREE_EVENINGS
from deadlog.engine.rulebook.vocabulary import Task
from deadlog.engine.text.words import Cause, Words, option, verbatim
from deadlog.events.records import Character
from deadlog.events.world import Remembered
from deadlog.scenarios.script.model import Branch, Moment, Script, Story
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.conditions import Cast, about_the_cast, candidates, fits, holds
from deadlog.scenarios.solo.people import bonds
from deadlog.scenarios.solo.story import effects, foresight
from deadlog.scenarios.solo.telling import absent_from, fill, passage, tell
from deadlog.scenarios.solo.wording import because, line, odds

STORIES_A_DAY = 2
LONGEST_CHAIN = 10
_TROUBLE = "solo.complications"
_NOBODY: Cast = {}


def casts(state: State, key: str, story: Story, given: Cast = _NOBODY) -> Iterator[Cast]:
    """Each way that the event could be played now. A part that is `given` goes to nobody else."""
    had = keys.EVENT_TODAY if story.repeat == "daily" else keys.EVENT
    if story.repeat != "each" and state.count(had.about(key)):
        return
    if not holds(state, story.when):
        return
    of_the_cast, others = about_the_cast(story.when), None
    for who in _parts(state, story.who, given.get("who", "")):
        if story.repeat == "each" and state.count(keys.CAST.of(who, key)):
            continue
        others = _parts(state, story.other, given.get("other", "")) if others is None else others
        for other in others:
            cast = {role: one for role, one in (("who", who), ("other", other)) if one}
            if (not other or other != who) and holds(state, of_the_cast, cast) and _ripe(state, story, cast):
                yield cast


def _ripe(state: State, story: Story, cast: Cast) -> bool:
    return not is_personal(state, story) or len(_open(state, story, cast)) >= min(2, len(story.options))


def is_personal(state: State, story: Story) -> bool:
    """One person's own story. With free evenings it waits until there is a choice in it."""
    ordinary = not (story.urgent or story.cost or story.label or story.at == "then")
    return ordinary and story.who in facts.script_of(state).people and state.option(FREE_EVENINGS.id)


def _parts(state: State, selectors: str, only: str) -> list[str]:
    return [who.id for who in candidates(state, selectors.casefold().split(), only)] if selectors else [""]


def possible(
    state: State, moment: Moment, *, trouble: bool = False, urgent: bool = False
) -> dict[str, Story]:
    return _playable(state, _of_kind(facts.script_of(state), moment, trouble, urgent))


def _playable(state: State, written: Mapping[str, Story]) -> dict[str, Story]:
    return {key: story for key, story in written.items() if next(casts(state, key, story), None) is not None}


@lru_cache(maxsize=128)
def _of_kind(script: Script, moment: Moment, trouble: bool, urgent: bool) -> Mapping[str, Story]:
    events = script.events_at[moment].items()
    return {key: story for key, story in events if story.urgent == urgent and bool(story.cost) == trouble}


def urgent(state: State, moment: Moment) -> str:
    return next(iter(possible(state, moment, urgent=True)), "")


def by_chance(play: Play, moment: Moment) -> bool:
    chance = facts.script_of(play.state).pressure.stories.get(moment, 0)
    if not chance or play.state.count(keys.STORIES) >= STORIES_A_DAY:
        return False
    with play.quietly():
        face = play.roll(
            6, purpose=f"something happens, on {chance} or less", rule=effects.RULE, own=True
        ).total
    stories = _of_kind(facts.script_of(play.state), moment, False, False) if face <= chance else {}
    stories = {key: story for key, story in stories.items() if facts.is_rested(play.state, key)}
    if moment == "evening":  # those are for a talk to bring out
        stories = {key: story for key, story in stories.items() if not is_personal(play.state, story)}
    if stories := _playable(play.state, stories):
        play.add(keys.STORIES)
        play_out(play, pick(play, stories, effects.RULE))
    return bool(stories)


def trouble(play: Play, moment: Moment) -> bool:
    """The GM buys one on a d6 under their pool. No day has two, and none follows itself."""
    state = play.state
    if state.setup.gm or state.complications < 2 or state.count(keys.TROUBLE):
        return False
    with play.quietly():
        face = play.roll(6, purpose=f"trouble, under {state.complications}", rule=_TROUBLE, own=True).total
    order = list(facts.script_of(state).events)
    troubles = {
        key: story
        for key, story in (
            possible(state, moment, trouble=True) if face < state.complications else {}
        ).items()
        if story.cost <= state.complications and order.index(key) + 1 != state.count(keys.LAST_TROUBLE)
    }
    if troubles:
        key = pick(play, troubles, _TROUBLE)
        play.add(keys.TROUBLE)
        play.set(keys.LAST_TROUBLE, order.index(key) + 1)
        change_complications(play, -troubles[key].cost, rule=_TROUBLE, cause=_cause(play.state, key))
        play_out(play, key)
    return bool(troubles)


def pick(play: Play, stories: dict[str, Story], rule: str) -> str:
    """In a dealt game, each condition that an event meets makes it likelier."""
    fresh, dealt = facts.least_seen(play.state, "event", stories), play.state.setup.start == "dealt"
    weights = [stories[key].weight * (1 + dealt * len(stories[key].when)) for key in fresh]
    return play.pick(fresh, weights=weights, purpose="which event", rule=rule)


def play_out(play: Play, key: str) -> None:
    story = facts.script_of(play.state).events[key]
    cast = play.pick(list(casts(play.state, key, story)), purpose="who it happens to", rule=effects.RULE)
    follow(play, [key], cast)


def follow(play: Play, events: Sequence[str], cast: Cast, *, led_to: bool = False) -> None:
    """Play events in turn with one cast, and any that their `then` effects call for."""
    waiting = list(events)
    for played in range(LONGEST_CHAIN):
        if not waiting or not facts.present(play.state):
            return
        key = waiting.pop(0)
        story = facts.script_of(play.state).events[key]
        if (played == 0 and not led_to and story.at != "then") or holds(play.state, story.when, cast):
            waiting[:0] = scene(play, key, story, cast)


def _cause(state: State, key: str) -> Cause:
    """Its id in words: `wrens-show` is "Wren's show"."""
    whose, *rest = key.split("-")
    owner = state.characters.get(whose.removesuffix("s")) if rest and whose.endswith("s") else None
    return because("story", name=" ".join([f"{owner.name}'s" if owner else whose, *rest]))


def _values(play: Play, cast: Cast) -> dict[str, Character]:
    return {role: play[who] for role, who in cast.items()}


def scene(play: Play, key: str, story: Story, cast: Cast) -> list[str]:
    play.add(keys.EVENT.about(key))
    if story.repeat == "daily":
        play.add(keys.EVENT_TODAY.about(key))
    elif story.repeat == "each":
        play.add(keys.CAST.of(cast.get("who", ""), key))
    cause, rule = _cause(play.state, key), _TROUBLE if story.cost else effects.RULE
    text = passage(play, f"event:{key}", story.text, _values(play, cast))
    asks = len(_open(play.state, story, cast)) > 1 and not story.effects
    if text and not asks:
        play.say(text, rule=rule)
    _recall(play, key, story.recall, cast)
    if story.label:
        _weigh(play, story.effects, cast)
    then = effects.apply(play, story.effects, cast, cause, rule)
    branches = _open(play.state, story, cast) if all(play[who].in_play for who in cast.values()) else {}
    if not branches:
        return then
    actors = {name: _credited(play.state, story, branch, cast) for name, branch in branches.items()}
    options = [
        option(name, _label(play.state, one, actors[name]), one.tone) for name, one in branches.items()
    ]
    if len(options) == 1:
        with play.quietly():
            play.detail(line("only-way", label=options[0].label, option=options[0].key))
    chosen = play.ask(text if asks else verbatim(""), options, topic="story")
    return then + _take(play, f"{key}:{chosen}", branches[chosen], actors[chosen], cause, rule)


@remembered
def _open(state: State, story: Story, cast: Cast) -> dict[str, Branch]:
    return {
        str(n): branch
        for n, branch in enumerate(story.options, 1)
        if holds(state, branch.when, cast)
        and not absent_from(state, branch.label)
        and effects.can_pay(state, branch.effects, cast)
        and (not branch.check or (facts.able(state) and _rollers(state, branch, cast, branch.check)[2]))
    }


@remembered
def _rollers(
    state: State, branch: Branch, cast: Cast, task: Task
) -> tuple[Character, list[Character], float]:
    people = facts.able(state)
    named = [who for who in people if who.id == cast.get(branch.by)]
    return facts.best_at(state, named or people, task, branch.difficulty)


def _credited(state: State, story: Story, branch: Branch, cast: Cast) -> Cast:
    """Whoever rolls is `who`, unless the scene has already been about somebody else."""
    if not branch.check or "who" not in cast or facts.script_of(state).credit != "roller":
        return cast
    leader = _rollers(state, branch, cast, branch.check)[0]
    introduced = any("{who" in text.casefold() for text in story.text) or story.effects or story.at == "then"
    recast = {**cast, "who": leader.id}
    free = leader.id != cast.get("other") and fits(state, leader, story.who.casefold().split())
    return recast if free and not introduced and holds(state, (*story.when, *branch.when), recast) else cast


def _label(state: State, branch: Branch, cast: Cast) -> Words:
    chance = None
    if branch.check:
        leader, _, likely = _rollers(state, branch, cast, branch.check)
        chance = odds("by", likely, who=leader)
    foreseen = ((), ()) if branch.blind else (branch.effects, branch.fail_effects)
    return foresight.label(state, branch.label, cast, *foreseen, chance)


def _passes(play: Play, branch: Branch, cast: Cast, task: Task) -> bool:
    leader, helpers, chance = _rollers(play.state, branch, cast, task)
    attempt = partial(play.rules.checks.attempt, play)
    return attempt(leader, task, branch.difficulty, helpers).passed or (
        bonds.lean_on(play, play[leader], chance)
        and attempt(play[leader], task, branch.difficulty, helpers).passed
    )


def _weigh(play: Play, chosen: Sequence[str], cast: Cast) -> None:
    """What the rulebook cannot count of a choice still tells."""
    if by := foresight.unease(play.state, chosen, cast):
        change_complications(
            play, by, rule="solo.unease", cause=because("unease" if by > 0 else "good-heart")
        )


def _take(play: Play, key: str, branch: Branch, cast: Cast, cause: Cause, rule: str) -> list[str]:
    passed = not branch.check or _passes(play, branch, cast, branch.check)
    tell(
        play, f"event:{key}:{passed}", branch.text if passed else branch.fail_text, _values(play, cast), rule
    )
    if passed:
        _recall(play, key, branch.recall, cast)
    outcome = branch.effects if passed else branch.fail_effects
    _weigh(play, outcome, cast)
    return effects.apply(play, outcome, cast, cause, rule)


def _recall(play: Play, key: str, text: str, cast: Cast) -> None:
    if text:
        who, told = cast.get("who", ""), fill(play.state, text, _values(play, cast))
        play.emit(
            Remembered(
                flag=f"{keys.RECALL}{key}:{who}", day=play.state.day, who=who, text=told, rule=effects.RULE
            )
        )

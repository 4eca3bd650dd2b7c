"""The evening's one free choice: a talk, or one of the scenario's pastimes."""

from collections.abc import Callable
from functools import lru_cache, partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu, Pick
from deadlog.engine.mechanics import heart
from deadlog.engine.rulebook.keys import PERSON, WANT
from deadlog.engine.rulebook.reference import FREE_EVENINGS
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.words import Words, option
from deadlog.events.errors import Refusal
from deadlog.events.records import Character
from deadlog.scenarios.script.model import Moment, Script, Story
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.conditions import Cast, bond_between
from deadlog.scenarios.solo.people import bonds
from deadlog.scenarios.solo.story import effects, foresight, stories
from deadlog.scenarios.solo.wording import line, stake

RULE = "solo.evening"
PASTIMES = 3  # on one menu
_HINT = "One thing an evening. A talk brings out somebody's own story, and a close bond can be spent later."


def due(state: State) -> Automatic | Menu | None:
    if not (state.solo and state.option(FREE_EVENINGS.id)) or state.count(keys.EVENING_SPENT):
        return None
    if bonds.unnamed(state):
        return Automatic("bonds", bonds.put_names)
    picks = [*_talks(state), *_pastimes(state)]
    if not picks:
        return None
    picks.append(
        Pick(
            "sleep", line("early-night").noting(stake("early-night", 1)), partial(_spend_on, _turn_in), "idle"
        )
    )
    return Menu("evening", line("evening-free"), picks, picks[0].key, _HINT)


def _own_stories(state: State, who: Character) -> dict[str, Story]:
    """Those written for this person that have not been told, here or in a campaign that they came from."""
    person = PERSON.of(who)
    earlier = state.setup.seen if state.count(keys.RETURNED.about(person)) else {}
    return {
        key: story
        for key, story in _written_for(facts.script_of(state), person).items()
        if stories.is_personal(state, story)
        and not (state.count(keys.EVENT.about(key)) or f"event:{key}" in earlier)
    }


@lru_cache(maxsize=64)
def _written_for(script: Script, person: str) -> dict[str, Story]:
    return {key: story for key, story in script.events.items() if story.who == person}


def confided(state: State, moment: Moment) -> str:
    """A story that somebody has spoken of waits for no roll."""
    told = (who for who in state.survivors if facts.marked(state, who, keys.CONFIDED))
    for who in told:
        for key, story in _own_stories(state, who).items():
            if moment in (story.at, story.at.replace("talk", "evening")) and any(
                stories.casts(state, key, story)
            ):
                return key
    return ""


def _on_their_mind(state: State, who: Character) -> bool:
    return not facts.marked(state, who, keys.CONFIDED) and bool(_own_stories(state, who))


def _need(state: State, who: Character) -> tuple[bool, int, float]:
    return not _on_their_mind(state, who), state.count(keys.TALKED.of(who)), facts.vitals(state, who).morale


def _neediest_first(state: State) -> list[Character]:
    return sorted(facts.able(state), key=partial(_need, state))


def _own_story(state: State, who: Character) -> Words | None:
    return stake("own-story", 1) if _on_their_mind(state, who) else None


def _listeners(state: State, who: Character) -> list[Character]:
    """The closest first. A rival comes last, but for one try at having it out."""
    others = [one for one in facts.able(state) if one.id != who.id]
    clearing = not _on_their_mind(state, who) and state.count(keys.TALKED.of(who)) < 2

    def order(one: Character) -> tuple[bool, int]:
        return (facts.tie_between(state, who, one) == "rival") != clearing, -bond_between(state, who, one)

    return sorted(others, key=order)


def _sitting(state: State, key: str, who: Character, other: Character) -> Words:
    tie = facts.tie_between(state, who, other)
    return line(key, who=who, other=other).noting(
        stake(f"tie-{tie}", 1) if tie else None, _own_story(state, who)
    )


def _talks(state: State) -> list[Pick]:
    people = _neediest_first(state)
    if len(people) < 2:
        return []
    who, other = people[0], _listeners(state, people[0])[0]
    return [
        Pick("talk", _sitting(state, "talk", who, other), partial(_talk, who, other)),
        Pick("others", line("talk-others"), _pick_two),
    ]


def _pick_two(play: Play) -> None:
    state = play.state
    people = [
        option(
            who.id,
            line("survivor", who=who).noting(_own_story(state, who)),
        )
        for who in _neediest_first(state)
    ]
    who = play[play.ask(line("who-talks"), people, topic="evening")]
    others = [option(one.id, _sitting(state, "listener", who, one)) for one in _listeners(state, who)]
    _talk(who, play[play.ask(line("who-listens", who=who), others, topic="evening")], play)


def _talk(who: Character, other: Character, play: Play) -> None:
    cast = {"who": who.id, "other": other.id}
    play.add(keys.EVENING_SPENT)
    play.add(keys.TALKED.of(who))
    play.say(line("sits-with", who=who, other=other).variant(play.state.day), rule=RULE)
    if facts.tie_between(play.state, who, other) != "rival":
        with play.quietly():
            heart.hearten(play, who, "hope")
        bonds.shift(play, play[who], play[other], 1)
    state = play.state
    own = _own_stories(state, who)
    fitting = {
        key: story
        for key, story in facts.script_of(state).events.items()
        if (story.at == "talk" or (key in own and story.at == "evening"))
        and any(cast.items() >= one.items() for one in stories.casts(state, key, story, cast))
    }
    if theirs := [key for key in fitting if key in own]:
        stories.follow(play, theirs[:1], cast)
    elif _on_their_mind(state, who):
        play.say(line("confides", who=who, want=WANT.of(who) or line("any-want")), rule=RULE)
        progress.mark(play, who, keys.CONFIDED)
    elif fitting:
        stories.follow(play, [stories.pick(play, fitting, RULE)], cast)
    bonds.put_names(play)


def talk(play: Play, who: Character | None = None, other: Character | None = None) -> None:
    """The typed command. Whoever is left out is the one that the menu would name."""
    state = play.state
    if not state.option(FREE_EVENINGS.id):
        raise Refusal("This game's evenings have no free choice. `option free-evenings on` gives them one.")
    if state.fight or state.scene != scenes.SUPPER or state.count(keys.EVENING_SPENT):
        raise Refusal("There is time for one talk a day, in the evening, before supper.")
    people = _neediest_first(state)
    for one in filter(None, (who, other)):
        if one not in people:
            raise Refusal(f"{one.name} is in no state to talk.")
    if len(people) < 2 or (who and who == other):
        raise Refusal("A talk takes two.")
    who = who or people[0]
    _talk(who, other or _listeners(state, who)[0], play)


def _pastimes(state: State) -> list[Pick]:
    """The scenario's and the rulebook's take turns on the menu, as their casts do."""
    makers: list[Callable[[], Pick]] = []
    for key, story in stories.possible(state, "pastime").items():
        if casts := [
            one for one in stories.casts(state, key, story) if effects.can_pay(state, story.effects, one)
        ]:
            makers.append(partial(_pastime, state, key, story, casts[state.day % len(casts)]))
    people = facts.able(state)
    jobs = (job for who in people for job in ruleset(state.setup.rules).days.evening_jobs(state, who, people))
    best = {job.key: job for job in sorted(jobs, key=lambda job: job.worth)}
    makers += [
        partial(Pick, f"job:{key}", job.label, partial(_spend_on, job.act)) for key, job in best.items()
    ]
    start = state.day * PASTIMES % max(1, len(makers))
    return [make() for make in (makers[start:] + makers[:start])[:PASTIMES]]


def _pastime(state: State, key: str, story: Story, cast: Cast) -> Pick:
    label = foresight.label(state, story.label, cast, story.effects)
    return Pick(key, label, partial(_spend_on, partial(stories.follow, events=[key], cast=cast)), story.tone)


def _spend_on(act: Callable[[Play], None], play: Play) -> None:
    play.add(keys.EVENING_SPENT)
    act(play)


def _turn_in(play: Play) -> None:
    play.say(line("turned-in"), rule=RULE)
    for who in facts.present(play.state):
        if facts.vitals(play.state, who).health < 1:
            play.rules.health.heal(play, who, 1)

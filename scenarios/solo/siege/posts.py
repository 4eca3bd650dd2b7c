"""How a siege stands, read off the state."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import change_sanctuary
from deadlog.engine.rulebook.keys import WALL
from deadlog.engine.text.words import Cause
from deadlog.events.records import Character
from deadlog.scenarios.script.model import Post
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.siege.wave import RESERVE, Field
from deadlog.scenarios.solo.town import specials

RULE = "solo.posts"
SCOUTED_WITHIN = 2  # days


def _of_home(state: State) -> dict[str, Post]:
    """A home that has none of its own has those that name no home."""
    every, home = facts.script_of(state).posts, facts.home(state)
    own = {key: post for key, post in every.items() if post.home == home}
    return own or {key: post for key, post in every.items() if not post.home}


def last_ditch(state: State) -> dict[str, Post]:
    """The one to fall back to, if there is one."""
    return dict([(key, post) for key, post in _of_home(state).items() if post.inner][:1])


def held(state: State) -> dict[str, Post]:
    """Those that the dead can come at."""
    if state.count(keys.FALLEN_BACK):
        return last_ditch(state)
    return {key: post for key, post in _of_home(state).items() if post.share and not post.inner}


def ids(state: State) -> list[str]:
    return list(held(state))


def name_of(state: State, post: int) -> str:
    return list(held(state).values())[post].name


def places(state: State) -> dict[str, int]:
    """Where somebody can be put, by the key of each one's option."""
    return {key: post for post, key in enumerate(held(state))} | {"reserve": RESERVE}


def shared_out(total: int, shares: Sequence[int]) -> list[int]:
    """In whole numbers, with what is over going to the first."""
    parts = [total * share // sum(shares) for share in shares]
    return [part + (n < total - sum(parts)) for n, part in enumerate(parts)]


def forewarned(state: State) -> bool:
    watched = state.memories.get(keys.HORDE_WATCHED)
    day = max(state.count(keys.LAST_SCOUTED), watched.day if watched else 0)
    return bool(day) and state.day - day <= SCOUTED_WITHIN


def special_of(state: State) -> str:
    return specials.kind_of(state, state.count(keys.WAVE_SPECIAL))


def field_of(state: State) -> Field:
    """Its defenders are `facts.able`."""
    kind, there = special_of(state), held(state)
    return Field(
        tuple(state.count(keys.POST_STRENGTH.about(key)) for key in there),
        tuple(state.count(keys.POST_DEAD.about(key)) for key in there),
        tuple(state.count(keys.POSTED.of(who)) + RESERVE for who in facts.able(state)),
        tuple(post.trait for post in there.values()),
        state.count(keys.STRAYS),
        state.count(keys.PRESS),
        facts.script_of(state).foes[kind].behaviours if kind else None,
    )


def put(play: Play, who: Character, post: int) -> None:
    play.set(keys.POSTED.of(who), post - RESERVE)


def add_dead(play: Play, post: int, by: int) -> None:
    play.add(keys.POST_DEAD.about(ids(play.state)[post]), by)


def strengthen(play: Play, before: Sequence[int], after: Sequence[int], cause: Cause) -> None:
    """The Wall is the sum of the outer posts."""
    for key, strength in zip(ids(play.state), after, strict=True):
        play.set(keys.POST_STRENGTH.about(key), strength)
    if not play.state.count(keys.FALLEN_BACK):
        change_sanctuary(play, WALL, sum(after) - sum(before), rule=RULE, cause=cause)

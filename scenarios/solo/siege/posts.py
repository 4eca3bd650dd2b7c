"""How a siege stands, read off the state."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import change_sanctuary
from deadlog.engine.rulebook.keys import WALL
from deadlog.engine.text.words import Cause
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.siege.wave import RESERVE, Field
from deadlog.scenarios.solo.town import specials

RULE = "solo.posts"


def ids(state: State) -> list[str]:
    return [key for key, post in facts.script_of(state).posts.items() if post.share]


def name_of(state: State, post: int) -> str:
    return facts.script_of(state).posts[ids(state)[post]].name


def shared_out(total: int, shares: Sequence[int]) -> list[int]:
    """In whole numbers, with what is over going to the first."""
    parts = [total * share // sum(shares) for share in shares]
    return [part + (n < total - sum(parts)) for n, part in enumerate(parts)]


def special_of(state: State) -> str:
    return specials.kind_of(state, state.count(keys.WAVE_SPECIAL))


def field_of(state: State) -> Field:
    """Its defenders are `facts.able`."""
    kind = special_of(state)
    return Field(
        tuple(state.count(keys.POST_STRENGTH.about(key)) for key in ids(state)),
        tuple(state.count(keys.POST_DEAD.about(key)) for key in ids(state)),
        tuple(state.count(keys.POSTED.of(who)) + RESERVE for who in facts.able(state)),
        state.count(keys.STRAYS),
        state.count(keys.PRESS),
        facts.script_of(state).foes[kind].behaviours if kind else None,
    )


def put(play: Play, who: Character, post: int) -> None:
    play.set(keys.POSTED.of(who), post - RESERVE)


def add_dead(play: Play, post: int, by: int) -> None:
    play.add(keys.POST_DEAD.about(ids(play.state)[post]), by)


def strengthen(play: Play, by: Sequence[int], cause: Cause) -> None:
    """The Wall is the sum of its posts."""
    for key, change in zip(ids(play.state), by, strict=True):
        play.add(keys.POST_STRENGTH.about(key), change)
    change_sanctuary(play, WALL, sum(by), rule=RULE, cause=cause)

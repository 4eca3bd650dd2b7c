"""Barring the way: one survivor's turn, to meet a crowd half at a time."""

from collections.abc import Iterator, Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import cast
from deadlog.engine.rulebook.keys import LIKE, WAS
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets import ruleset
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, keys, scenes
from deadlog.scenarios.solo.fight.grips import holders
from deadlog.scenarios.solo.telling import in_words
from deadlog.scenarios.solo.wording import line, odds, stake

RULE, KEY = "solo.barring", "bar"
DIFFICULTY = -3
FEWEST = 2  # that are worth shutting out
DRAWN = 1  # by their hammering


def is_barred(state: State) -> bool:
    return bool(state.count(keys.BARRED) and state.count(keys.WAITING))


def _hindmost(state: State, foes: Sequence[Character]) -> list[Character]:
    """Half of them, but none that has a grip, or that the player could tell from the rest."""
    holding = {foe.id for foe in holders(state)}
    plain = [foe for foe in reversed(foes) if not (foe.id in holding or LIKE.of(foe) or WAS.of(foe))]
    return plain[: len(foes) // 2]


def moves(state: State, who: Character, foes: Sequence[Character]) -> Iterator[Move]:
    """`foes` have the most urgent first."""
    crowd = len(foes) > len(facts.able(state)) and all(foe.side == "zombie" for foe in foes)
    means = state.scene not in scenes.ON_THE_WAY and not (
        state.count(keys.BARRED) or state.count(keys.WAITING)
    )
    if not (crowd and means) or facts.vitals(state, who).held or len(shut := _hindmost(state, foes)) < FEWEST:
        return
    if chance := ruleset(state.setup.rules).checks.chance(state, who, "force", DIFFICULTY):
        label = line("order-bar", who=who, n=in_words(len(shut))).noting(
            odds("plain", chance), stake("come-later", len(shut) + DRAWN), stake("no-running")
        )
        yield Move(KEY, label, partial(_bar, who, shut), worth=0.0)


def _bar(who: Character, shut: Sequence[Character], play: Play) -> None:
    if not play.rules.checks.attempt(play, who, "force", DIFFICULTY).passed:
        play.say(line("bar-fails", who=who), rule=RULE)
        return
    play.say(line("barred", who=who, n=in_words(len(shut))), rule=RULE)
    play.once(keys.BARRED)
    play.set(keys.WAITING, len(shut) + DRAWN)
    for foe in shut:
        cast.remove(play, foe, quiet=True)

"""Slow ends, for a rulebook that only says how long they take: deadlines, hunger, death and rising."""

from deadlog.engine.core.keys import ConditionKey
from deadlog.engine.core.play import Play, Somebody, id_of
from deadlog.engine.core.state import DAY, HOUR
from deadlog.engine.mechanics import cast
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.rulebook.keys import DEADLINE, HUNGRY, ILL, RISING
from deadlog.engine.text.catalogue import line
from deadlog.engine.text.words import Cause
from deadlog.events.characters import Died
from deadlog.events.records import Character, Condition

_ILL_DAYS = 2


def count_down(play: Play, who: Somebody, condition: Condition, seconds: int, *, rule: str) -> None:
    """Give a condition that comes to a head, where `until` would only end it. An earlier deadline stands."""
    due = play.state.clock + seconds
    if (running := deadline(play[who], condition.id)) is None or due < running:
        afflict(play, who, condition, rule=rule)
        timer = Condition(DEADLINE.about(condition.id), until=due, secret=condition.secret)
        afflict(play, who, timer, rule=rule, sooner=True)


def call_off(play: Play, who: Somebody, condition: ConditionKey, *, rule: str) -> Condition | None:
    relieve(play, who, DEADLINE.about(condition), rule=rule)
    return relieve(play, who, condition, rule=rule)


def deadline(who: Character, condition: str) -> int | None:
    clock = who.conditions.get(DEADLINE.about(condition))
    return clock.until if clock and condition in who.conditions else None


def come_due(play: Play, who: Character, ended: Condition, *, rule: str) -> Condition | None:
    """For `condition_ran_out`: raises a corpse that is due, or gives the condition that came to a head."""
    if ended.id == RISING and who.fate == "dead":
        cast.rise(play, who, rule=rule)
    due = (held for held in who.conditions.values() if DEADLINE.about(held.id) == ended.id)
    return next(due, None) if who.in_play else None


def made_sure(killer: Character | None) -> bool:
    """The infected whom a friend kills do not get up again."""
    return killer is not None and not killer.hostile


def die(play: Play, who: Somebody, cause: Cause, killer: Character | None, *, rises: bool, rule: str) -> None:
    """One who `rises` does so an hour later, unless a friend made sure."""
    play.emit(Died(who=id_of(who), cause=cause, killer=id_of(killer or ""), rule=rule))
    if rises and not made_sure(killer):
        # The corpse must not give away an infection that was secret.
        timer = Condition(RISING, until=play.state.clock + HOUR, secret=play.state.setup.gm)
        afflict(play, who, timer, rule=rule)


def fall_ill(play: Play, who: Somebody, *, rule: str) -> None:
    afflict(play, who, Condition(ILL, "ill", until=play.state.clock + _ILL_DAYS * DAY), rule=rule)


def count_hunger(play: Play, who: Somebody, meals: int, *, rule: str) -> int:
    """Gives the days running on which they have had fewer than two meals."""
    if meals >= 2:
        relieve(play, who, HUNGRY, rule=rule)
        return 0
    days = HUNGRY.level(play[who]) + 1
    afflict(play, who, Condition(HUNGRY, line("hungry-for", days=days), days), rule=rule)
    return days

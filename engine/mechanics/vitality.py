"""One pool of health, whichever dice decide what goes out of it and what comes back."""

from collections.abc import Mapping, Sequence
from typing import Any

from deadlog.engine.core.keys import ConditionKey, PoolKey
from deadlog.engine.core.play import Play, id_of
from deadlog.engine.mechanics.changes import drain, refill
from deadlog.engine.rulebook.keys import HUNGRY, ILL
from deadlog.engine.rulebook.modifiers import total, working
from deadlog.engine.rulebook.vocabulary import Vitals
from deadlog.engine.text.words import Cause
from deadlog.events.characters import DamageTaken, Healed
from deadlog.events.records import Character, Modifier, Pool, Side

Parts = Sequence[Modifier]


def lose(
    play: Play,
    who: Character,
    pool: PoolKey,
    parts: Parts,
    cause: Cause,
    rule: str,
    by: Character | None,
    **more: Any,
) -> int:
    """Gives how much went. `more` is for `drain`: a floor, or a location."""
    more |= {"parts": working(parts), "attacker": id_of(by or "")}
    return drain(play, DamageTaken, who, pool, max(0, total(parts)), rule=rule, cause=cause, **more)


def regain(play: Play, who: Character, pool: PoolKey, parts: Parts, cause: Cause, rule: str) -> int:
    """Nothing comes back to somebody who is out of play."""
    amount = total(parts) if play[who].in_play else 0
    return refill(play, Healed, who, pool, amount, rule=rule, cause=cause, parts=working(parts))


def foe(kind: str, pool: PoolKey, health: int) -> Character:
    side: Side = "raider" if kind == "raider" else "zombie"
    return Character("", kind, side, kind, pools={pool: Pool(health, health)})


def share(who: Character, pool: PoolKey) -> float:
    """From 0 to 1. Somebody without the pool lacks none of it."""
    return max(0, pool.now(who)) / max(1, pool.top(who)) if pool.on(who) else 1.0


def shows(who: Character, condition: ConditionKey) -> bool:
    """They have it, and it is no secret."""
    return condition in who.conditions and not who.conditions[condition].secret


def vitals(who: Character, pool: PoolKey, infection: ConditionKey, **more: Any) -> Vitals:
    infected, ill, hungry = (key in who.conditions for key in (infection, ILL, HUNGRY))
    return Vitals(health=share(who, pool), infected=infected, ill=ill, hungry=hungry, **more)


def filled(sections: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    """The sections of a portrait that have something in them."""
    return {title: lines for title, lines in sections.items() if lines}

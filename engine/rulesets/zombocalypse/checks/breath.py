"""Losing Breath, and getting it back."""

from collections.abc import Iterable

from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.mechanics.changes import drain, refill
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import breath_cap, die, now
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments
from deadlog.engine.rulesets.zombocalypse.checks.moments import pay
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.engine.text.words import Cause
from deadlog.events.characters import Exerted, Rested
from deadlog.events.records import Character, Modifier


def lose(
    play: Play, who: Somebody, amount: int, *, rule: str, cause: Cause, parts: Iterable[Modifier] = ()
) -> int:
    return drain(play, Exerted, who, keys.BREATH, amount, rule=rule, cause=cause, parts=parts)


def regain(play: Play, who: Somebody, amount: int, *, rule: str, cause: Cause | None = None) -> int:
    room = breath_cap(play[who]) - now(play[who], keys.BREATH)
    return refill(
        play, Rested, who, keys.BREATH, min(amount, room), rule=rule, cause=cause or because("rest")
    )


def hold_to_cap(play: Play, who: Somebody, *, rule: str, cause: Cause) -> None:
    if (over := now(play[who], keys.BREATH) - breath_cap(play[who])) > 0:
        lose(play, who, over, rule=rule, cause=cause)


def _rest(play: Play, who: Somebody, rule: str, *parts: Modifier, reroll_one: bool, halved: bool) -> None:
    cup, sides = play.cup("Guts, to get Breath back", who), die(play[who], keys.GUTS)
    again = cup.draw(sides) == 1 and reroll_one
    face = cup.draw(sides) if again else cup.faces[0]
    half = [Modifier("halved", -(face // 2), "zomb.breath.rest-short")] if halved else []
    rolled = play.record(
        cup, purpose="Rest", rule=rule, who=who, modifiers=[*half, *parts], dropped=(0,) * again
    )
    regain(play, who, rolled.total, rule=rule)


def breather(play: Play, who: Somebody) -> None:
    _rest(play, who, "zomb.breath.rest-short", reroll_one=False, halved=True)


def second_wind(play: Play, who: Somebody) -> None:
    pay(play, who, keys.KARMA, 1, rule="zomb.karma.breath", cause=because("second-wind"))
    _rest(play, who, "zomb.karma.breath", reroll_one=True, halved=True)


def hour_of_rest(play: Play, who: Somebody, *, rule: str = "zomb.breath.rest-hour") -> None:
    _rest(play, who, rule, reroll_one=True, halved=False)


def sleep(play: Play, who: Character, hours: int, need: int, *, nap: bool) -> None:
    """Only a full night gives all of it back. A short one gives its share, and a nap an hour's rest."""
    rule, restless = "zomb.breath.rest-night", adjustments(who, "night-breath")
    lost = breath_cap(who) - now(who, keys.BREATH)
    if not nap:
        regain(
            play, who, lost * min(hours, need) // need + total(restless), rule=rule, cause=because("sleep")
        )
    elif lost > 0:
        _rest(play, who, rule, *restless, reroll_one=True, halved=False)


def rest_job(who: Character) -> Move:
    def act(play: Play) -> None:
        if now(play[who], keys.BREATH) < breath_cap(play[who]):
            with play.quietly():
                hour_of_rest(play, who)

    winded = 2 * now(who, keys.BREATH) < breath_cap(who)
    return Move("rest", line("rests", who=who), act, worth=0.6 if winded else 0.05)

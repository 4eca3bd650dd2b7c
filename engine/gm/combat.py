"""Running a fight from the GM's chair, and the harm that comes in or out of one."""

from collections.abc import Sequence
from typing import get_args

from deadlog.engine.core.play import Play
from deadlog.engine.core.verbs import Number, Param, Verb, Who, Word
from deadlog.engine.gm.reveals import reveal
from deadlog.engine.mechanics import cast, tactics, turn_order
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.events.base import GM_WORD
from deadlog.events.errors import Refusal
from deadlog.events.fights import Moved
from deadlog.events.records import Character, Range


def _fight(
    play: Play, who: Sequence[Character] = (), range: Range = "close", surprised: Sequence[Character] = ()
) -> None:
    if play.secret:
        raise Refusal("A fight cannot be kept from the people in it.")
    if play.state.fight and not who:
        raise Refusal("There is already a fight. Name latecomers to add them, or `endfight`.")
    combatants = list(who) or [
        one for one in play.state.characters.values() if one.in_play and not one.hidden
    ]
    if hidden := [one for one in combatants if one.hidden]:
        reveal(play, hidden)
    combatants = [play[one] for one in combatants]
    if play.state.fight:
        turn_order.join(play, combatants)
    elif len(combatants) < 2:
        raise Refusal("A fight takes two. `add` a sheet or `spawn` a zombie first.")
    else:
        turn_order.begin(play, combatants, opening=range, surprised=surprised)


def _auto(play: Play) -> None:
    """Play this turn as a solo game would, and every foe's turn that follows it."""
    while True:
        who = turn_order.acting(play.state)
        if who:
            tactics.take_turn(play, who)
        round_before = turn_order.current(play.state).round
        turn_order.next_turn(play)
        who = turn_order.acting(play.state)
        if not who or not who.hostile or turn_order.current(play.state).round != round_before:
            return


def _end(play: Play) -> None:
    turn_order.end(play, "ended by the GM")
    cast.clear_fallen_foes(play)


def _leave(play: Play, who: list[Character]) -> None:
    fight = turn_order.current(play.state)
    for one in who:
        if one.id not in fight.initiative:
            raise Refusal(f"{one.name} is not in the fight.")
        turn_order.leave(play, one)
    turn_order.move_on(play)


def _distance(play: Play, who: Character, other: list[Character], distance: int) -> None:
    for one in other:
        if one.id != who.id:
            play.emit(Moved(who=who.id, other=one.id, distance=distance, rule=GM_WORD, secret=one.hidden))


def _hurt(play: Play, who: Character, amount: int, location: str = "") -> None:
    play.rules.health.hurt(play, who, amount, location)


def _heal(play: Play, who: Character, amount: int) -> None:
    play.rules.health.heal(play, who, amount)


def _infect(play: Play, who: Character) -> None:
    if who.side == "zombie" or play.rules.health.vitals(who).infected:
        raise Refusal(f"{who.name} is already infected.")
    play.rules.health.infect(play, who)


def verbs(rules: Ruleset) -> list[Verb]:
    amount = Number("amount", 1, dice=True)
    where: tuple[Param, ...] = (
        (Word("location", rules.health.locations, optional=True),) if rules.health.locations else ()
    )
    start = (
        Who("who", many=True, optional=True, everyone=lambda who: not who.hidden),
        Word("range", get_args(Range), keyed=True),
        Who("surprised", many=True, keyed=True),
    )
    each = Who("who", each=True)
    apart = (Who("who"), Who("other", many=True), Number("distance"))
    return [
        Verb("fight", _fight, start),
        Verb("next", turn_order.next_turn),
        Verb("auto", _auto),
        Verb("leave", _leave, (Who("who", many=True),), word="ruling"),
        Verb("endfight", _end),
        Verb("distance", _distance, apart, word="ruling"),
        Verb("hurt", _hurt, (each, amount, *where), word="ruling"),
        Verb("heal", _heal, (each, amount), word="ruling"),
        Verb("infect", _infect, (each,), word="ruling"),
    ]

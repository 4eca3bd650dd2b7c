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
from deadlog.events.fights import Moved, Reordered, TurnBegan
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


def _foes(play: Play) -> None:
    """Every foe that has yet to act this round. Anybody else who has yet to act keeps their turn."""
    fight, interrupted = turn_order.current(play.state), turn_order.acting(play.state)
    due = [who for who in play.state.combatants if who.id == fight.acting or who.id not in fight.done]
    foes = [who for who in due if who.hostile]
    if not any(who.hostile for who in play.state.combatants):
        raise Refusal("No foe is left in the fight. `endfight` closes it.")
    if not foes:
        raise Refusal("No foe has a turn left this round. `next` moves on.")
    resumes = interrupted and not interrupted.hostile and not turn_order.has_acted(play, interrupted)
    for foe in foes:
        if play[foe].in_play and not play.rules.combat.spent(play.state, play[foe]):
            if foe.id != fight.acting:
                turn_order.begin_turn(play, play[foe])
            if not turn_order.has_acted(play, foe):
                tactics.take_turn(play, foe)
    if interrupted and resumes and play[interrupted] in play.state.combatants:
        play.emit(TurnBegan(who=interrupted.id))
    else:
        turn_order.pass_on(play)


def _others(play: Play, who: Character) -> list[str]:
    order = [one.id for one in play.state.combatants]
    if who.id not in turn_order.current(play.state).initiative:
        raise Refusal(f"{who.name} is not in the fight.")
    return [one for one in order if one != who.id]


def _reorder(play: Play, who: Character, place: int) -> None:
    afters = ["", *_others(play, who)]
    if place > len(afters):
        raise Refusal(f"The order has places 1 to {len(afters)}.")
    play.emit(Reordered(who=who.id, after=afters[place - 1], rule=GM_WORD))


def _delay(play: Play, who: Character | None = None, after: Character | None = None) -> None:
    fight, who = turn_order.current(play.state), who or turn_order.acting(play.state)
    if who is None:
        raise Refusal("It is nobody's turn. `next` moves on.")
    others = _others(play, who)
    if who.id in fight.done and who.id != fight.acting:
        raise Refusal(f"{who.name} has had {who.their} turn this round.")
    later = [
        one for one in fight.order[fight.order.index(who.id) :] if one in others and one not in fight.done
    ]
    if not later:
        raise Refusal(f"Nobody acts after {who.name} this round.")
    if after and after.id not in later:
        raise Refusal(f"{after.name} does not act after {who.name} this round.")
    play.emit(Reordered(who=who.id, after=after.id if after else later[-1], delayed=True))
    if who.id == fight.acting:
        turn_order.next_turn(play)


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
        Verb("foes", _foes, open_only=True),
        Verb("reorder", _reorder, (Who("who"), Number("place", 1)), open_only=True, word="ruling"),
        Verb("delay", _delay, (Who("who", optional=True), Who("after", keyed=True)), open_only=True),
        Verb("leave", _leave, (Who("who", many=True),), word="ruling"),
        Verb("endfight", _end),
        Verb("distance", _distance, apart, word="ruling"),
        Verb("hurt", _hurt, (each, amount, *where), word="ruling"),
        Verb("heal", _heal, (each, amount), word="ruling"),
        Verb("infect", _infect, (each,), word="ruling"),
    ]

"""Whole turns, for the day loop and for `auto`: what a survivor could do, and what a raider does."""

from collections.abc import Iterator
from functools import partial
from math import prod

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.tactics import best, moves
from deadlog.engine.rulebook.ruleset import Tactics
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import can_act, die
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.combat import chances, zombies
from deadlog.engine.rulesets.zombocalypse.creation.foes import figures
from deadlog.engine.rulesets.zombocalypse.field import actions, ground
from deadlog.engine.rulesets.zombocalypse.health import healing, medicine
from deadlog.engine.rulesets.zombocalypse.turns import blows, orders
from deadlog.engine.rulesets.zombocalypse.wording import because, line, odds, peril
from deadlog.engine.text.catalogue import Peril
from deadlog.events.characters import LeftPlay
from deadlog.events.records import Character

_BADLY_HURT = 1 / 3


def _shove(who: Character, play: Play) -> None:
    again = False
    while keys.HELD.on(play[who]) and blows.ready(play.state, play[who]):
        actions.take(play, who, "skill")
        zombies.shove(play, play[who], again=again)
        again = True
        if play.state.fight is None:
            return
    blows.fight(who, None, blows.PLAINLY, play)


def _aid(who: Character, patient: Character, play: Play) -> None:
    while keys.BLEEDING.on(play[patient]) and blows.ready(play.state, play[who]):
        actions.take(play, who, "skill")
        if medicine.treat(play, play[who], play[patient]):
            play.say(line("stops-bleeding", who=who, patient=patient))
        elif play.state.fight is None:
            return


def _tries(chance: float, times: int) -> float:
    return 1 - (1 - chance) ** times


def _options(state: State, who: Character, foe: Character | None) -> Iterator[Move]:
    majors = actions.left(state, who)[0]
    if foe:
        yield from filter(None, (blows.by_hand(state, who, foe), blows.by_gun(state, who, foe)))
    if grips := ground.holders(state, who):
        chance = _tries(chances.shove(state, who, max(grips, key=lambda grip: die(grip, keys.MEAT))), majors)
        label = line("move-shove", who=who).noting(odds("to-get-loose", chance))
        worth = 0.1 + 0.85 * chance + 0.05 * len(grips[1:])
        yield Move("shove", label, partial(_shove, who), "rescue", worth)
    elif bleeding := [friend for friend in state.allies(who) if keys.BLEEDING.on(friend)]:
        patient = min(bleeding, key=healing.rounds_left)
        chance = _tries(checks.odds(state, who, medicine.treatment(who, patient)), majors)
        label = line("move-aid", who=who, patient=patient).noting(odds("to-stop-bleeding", chance))
        worth = chance * (1 if healing.rounds_left(patient) <= 3 else 0.6)
        yield Move("aid", label, partial(_aid, who, patient), "aid", worth)


def _peril(state: State, who: Character) -> Peril | None:
    if not who.in_play:
        return None
    if grips := ground.holders(state, who):
        bitten = 1 - prod(1 - chances.bite(state, zombie, who) for zombie in grips)
        if len(grips) == 1:
            return peril("held-by-one", who=who, foe=grips[0], chance=bitten)
        return peril("held-by-several", who=who, count=len(grips), chance=bitten)
    if keys.BLEEDING.on(who):
        return peril("bleeding-to-death", who=who, rounds=healing.rounds_left(who))
    hurt = can_act(who) and keys.BLOOD.now(who) <= _BADLY_HURT * keys.BLOOD.top(who)
    return peril("badly-hurt", who=who) if hurt else None


def _foe_turn(play: Play, foe: Character) -> None:
    foe = play[foe]
    if foe.side == "zombie":
        zombies.take_turn(play, foe)
        return
    beaten = not can_act(foe) or keys.BLOOD.now(foe) <= figures("raider")["runs_at"] * keys.BLOOD.top(foe)
    options = moves(TACTICS, play.state, foe)
    if play.state.solo and (beaten or not (options or ground.surprised(play.state, foe))):
        play.say(line("raider-runs" if can_act(foe) else "raider-stays-down", who=foe))
        play.emit(LeftPlay(who=foe.id, fate="gone", cause=because("beaten"), rule="zomb.raider"))
        ground.let_go(play, foe)
    elif options:
        best(options).act(play)


TACTICS = Tactics(
    ready=blows.ready,
    urgency=blows.urgency,
    orders=orders.orders,
    called=orders.called,
    glance=orders.glance,
    reserves=(keys.BREATH,),
    options=_options,
    foe_turn=_foe_turn,
    peril=_peril,
)

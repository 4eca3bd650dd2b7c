"""Turns in a fight that the program runs: what a survivor could do, and what a foe does."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import deadlines
from deadlog.engine.mechanics.battlefield import caught_out, has_ammo
from deadlog.engine.rulebook.ruleset import Initiative
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.d6 import adds, blows, gear, karma, wounds, zombies
from deadlog.engine.rulesets.d6.blows import HITS, gap
from deadlog.engine.rulesets.d6.prose import tell
from deadlog.engine.rulesets.d6.tables import FIGURES, TURN, WOUNDS
from deadlog.engine.text.names import counted
from deadlog.engine.text.words import percent
from deadlog.events.records import Character, Item, Modifier

_URGENT = 4  # turns of blood left at which a dressing comes before anything else


def initiative(combatants: Sequence[Character]) -> Initiative:
    return {
        who.id: (int(who.side != "zombie"), int(not who.hostile), who.attributes.get("dexterity", 0))
        for who in combatants
    }


def _captive(state: State, foe: Character) -> Character | None:
    return next((who for who in state.enemies(foe) if foe.id in adds.grips(who)), None)


def foe_turn(play: Play, foe: Character) -> None:
    state, foe = play.state, play[foe]
    prey = state.enemies(foe)
    if not prey or not foe.in_play or caught_out(state, foe):
        return
    who = _captive(state, foe) or min(
        prey,
        key=lambda who: (gap(state, foe, who) > adds.speed(foe), state.tally(who.id, "attacked", "round")),
    )
    play.tally(who, "attacked", "round")
    if foe.side != "zombie":
        _raid(play, foe, who)
    elif _would_aim(state, foe, who):
        tell(play, "aims", who, foe)
        blows.line_up(play, foe)
    else:
        zombies.take_turn(play, foe, who)


def _would_aim(state: State, foe: Character, who: Character) -> bool:
    ready = foe.details.get("wits") == "cunning" and foe.conditions.keys().isdisjoint(("aiming", "floored"))
    return ready and gap(state, foe, who) > adds.speed(foe)


def _raid(play: Play, foe: Character, who: Character) -> None:
    gun = foe.readied("gun")
    if gun and gear.stoppage(gun):
        gear.reload(play, foe, gun)
    elif gun and (odds := adds.shot(foe, gun, gap(play.state, foe, who))):
        blows.shoot(play, foe, who, gun, odds)
    else:
        blows.strike(play, foe, who)


def _turns_left(state: State, who: Character) -> int | None:
    due = deadlines.deadline(who, "bleeding")
    return None if due is None else (due - state.clock) // TURN


def moves(state: State, who: Character) -> list[Move]:
    foes = state.enemies(who)
    if not foes or caught_out(state, who):
        return []
    captives = {foe.id: _captive(state, foe) for foe in foes}
    grips = adds.grips(who)

    def urgency(foe: Character) -> tuple[bool, ...]:
        reachable = gap(state, who, foe) <= adds.speed(who)
        return (
            foe.id not in grips,
            not reachable,
            not captives[foe.id],
            foe.kind == "head",
            "floored" in foe.conditions,
        )

    foe = min(foes, key=urgency)
    found = [_melee(state, who, foe, captives[foe.id])]
    if (gun := who.readied("gun")) and has_ammo(state, who):
        found += _gunplay(state, who, foe, gun, captives[foe.id])
    for patient in (who, *state.allies(who)):
        if (left := _turns_left(state, patient)) is not None and not grips:
            label = f"{who.name} dresses {patient.name}'s wound ({counted(left, 'turn')} left)"
            dress = partial(wounds.dress, who=who, patient=patient)
            found.append(Move("dress", label, dress, "aid", 0.95 if left <= _URGENT else 0.2))
            break
    if "aiming" not in who.conditions or len(found) < 2:
        # Something that is coming anyway is better met with a blow lined up.
        coming = adds.speed(foe) >= FIGURES.walk / 2 and gap(state, who, foe) > FIGURES.walk
        worth = 0.6 if coming and foe.side == "zombie" and "aiming" not in who.conditions else 0.05
        label = f"{who.name} lines up the next attack (+1)"
        found.append(Move("aim", label, partial(blows.line_up, who=who), worth=worth))
    return found[:4]


def _stakes(odds: adds.Odds, who: Character, foe: Character, captive: Character | None) -> str:
    if captive:
        whom = "get loose" if captive.id == who.id else f"free {captive.name}"
        return f"{percent(odds.chance(*HITS))} to {whom}"
    if foe.side != "zombie":
        return f"{percent(odds.chance(*HITS))} to wound"
    return f"{percent(odds.chance('killing blow'))} to kill, {percent(odds.chance(*HITS))} to hit"


def _melee(state: State, who: Character, foe: Character, captive: Character | None) -> Move:
    act, feet = partial(blows.strike, who=who, foe=foe), gap(state, who, foe)
    if feet > adds.speed(who):
        return Move("attack", f"{who.name} closes on {foe.name} ({feet} ft off)", act, "melee", 0.3)
    odds, weapon = adds.melee(who, foe), who.readied("melee") or who.readied("gun")
    means = f"the {weapon.name}" if weapon else "bare hands"
    label = f"{who.name} goes at {foe.name} with {means} ({_stakes(odds, who, foe, captive)})"
    return Move("attack", label, act, "rescue" if captive else "melee", 0.35 + 0.55 * odds.chance(*HITS))


def _gunplay(
    state: State, who: Character, foe: Character, gun: Item, captive: Character | None
) -> list[Move]:
    if gear.stoppage(gun):
        label = f"{who.name} gets the {gun.name} working again"
        return [Move("reload", label, partial(gear.reload, who=who, gun=gun), "shoot", 0.45)]
    found = []
    if odds := adds.shot(who, gun, gap(state, who, foe)):
        label = f"{who.name} shoots {foe.name} ({_stakes(odds, who, foe, captive)})"
        act = partial(blows.shoot, who=who, foe=foe, gun=gun, odds=odds)
        found.append(Move("shoot", label, act, "shoot", 0.35 + 0.6 * odds.chance(*HITS)))
    if len(blows.in_range(state, who, gun)) >= 3 and not captive:
        label = f"{who.name} fires twice into the crowd (no adds)"
        found.append(Move("horde", label, partial(blows.fire_into_horde, who=who, gun=gun), "shoot", 0.65))
    return found


def peril(state: State, who: Character) -> str:
    if (left := _turns_left(state, who)) is not None and left <= _URGENT:
        return f"{who.name} will bleed out in {counted(left, 'turn')} unless the wound is dressed."
    holders = [state.characters[key] for key in adds.grips(who) if key in state.characters]
    if holders and ("bitten" not in who.conditions or who.conditions["bitten"].secret):
        foe = holders[0]
        risk = adds.zombie(foe, who).chance(*zombies.BITES) * wounds.skin_chance(state, who)
        return f"{foe.name} has hold of {who.name}. It may bite ({percent(risk)}), and bites kill."
    return ""


def getaway(state: State, who: Character) -> adds.Odds:
    fastest = max((adds.speed(foe) for foe in state.enemies(who)), default=0)
    pace = Modifier("outpacing them", int(fastest < FIGURES.walk), "d6.movement")
    return adds.Odds("check", [adds.stat(who, "strength"), adds.hurt(who), pace])


def escape(play: Play, who: Character) -> None:
    who, foes = play[who], play.state.enemies(who)
    if not who.in_play:
        return
    if karma.roll(play, who, getaway(play.state, who), purpose="getting away", rule="d6.flight").check.failed:
        play.say(f"{who.name} goes over a fence the hard way, with hands at {who.their} heels.")
        wounds.wound(play, who, WOUNDS["blow"], "a fall", rule="d6.flight")
        chaser = max(foes, key=adds.speed, default=None)
        if chaser and chaser.side == "zombie" and adds.speed(chaser) and play[who].in_play:
            zombies.attack(play, chaser, play[who])
    wounds.let_go(play, who)


def defend_wall(play: Play, who: Character, foe: Character, *, shoot: bool) -> None:
    who, foe = play[who], play[foe]
    gun = who.readied("gun") if shoot and has_ammo(play.state, who) else None
    if not (who.in_play and foe.in_play):
        return
    if gun and gear.stoppage(gun):
        gear.reload(play, who, gun)
    elif gun and (odds := adds.shot(who, gun, FIGURES.push)):
        blows.shoot(play, who, foe, gun, odds, wall=True)
    else:
        blows.strike(play, who, foe, wall=True)


def patch_up(play: Play, team: Sequence[Character]) -> None:
    living = [play[who] for who in team if play[who].in_play]
    for patient in living:
        wounds.dress(play, next((other for other in living if other.id != patient.id), patient), patient)
        if (gun := patient.readied("gun")) and gear.stoppage(gun):
            gear.reload(play, patient, gun)

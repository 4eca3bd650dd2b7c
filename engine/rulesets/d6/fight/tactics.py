"""Turns in a fight that the program runs: what a survivor could do, and what a foe does."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import deadlines, vitality
from deadlog.engine.mechanics.battlefield import caught_out, has_ammo
from deadlog.engine.mechanics.tactics import to_free
from deadlog.engine.rulebook.ruleset import Initiative
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.d6 import adds, gear, karma, keys, wounds
from deadlog.engine.rulesets.d6.fight import blows, zombies
from deadlog.engine.rulesets.d6.fight.blows import HITS, gap
from deadlog.engine.rulesets.d6.figures import FIGURES, TURN, WOUNDS
from deadlog.engine.rulesets.d6.wording import because, line, odds, peril, stake
from deadlog.engine.text.catalogue import Peril
from deadlog.engine.text.words import Odds, Words
from deadlog.events.records import Character, Item, Modifier

_URGENT = 4  # turns of blood left at which a dressing comes before anything else
_MODES: dict[str, adds.Mode] = {"assault rifle": "burst", "shotgun": "slug"}


def initiative(play: Play, combatants: Sequence[Character], known: Initiative) -> Initiative:
    return {
        who.id: (int(who.side != "zombie"), int(not who.hostile), keys.DEXTERITY.of(who))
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
        key=lambda who: (gap(state, foe, who) > adds.speed(foe), state.count(keys.ATTACKED.of(who))),
    )
    play.add(keys.ATTACKED.of(who))
    if foe.side != "zombie":
        _raid(play, foe, who)
    elif _would_aim(state, foe, who):
        play.detail(line("aims", who=who, foe=foe))
        blows.line_up(play, foe)
    else:
        zombies.take_turn(play, foe, who)


def _would_aim(state: State, foe: Character, who: Character) -> bool:
    able = adds.wits_of(foe) == "cunning" and foe.conditions.keys().isdisjoint((keys.AIMING, keys.FLOORED))
    return able and gap(state, foe, who) > adds.speed(foe)


def _raid(play: Play, foe: Character, who: Character) -> None:
    gun = foe.readied("gun")
    if gun and gear.stoppage(gun):
        gear.reload(play, foe, gun)
    elif gun and (chances := adds.shot(foe, gun, gap(play.state, foe, who))):
        blows.shoot(play, foe, who, gun, chances)
    else:
        blows.strike(play, foe, who)


def _turns_left(state: State, who: Character) -> int | None:
    due = deadlines.deadline(who, keys.BLEEDING)
    return None if due is None else (due - state.clock) // TURN


def ready(state: State, who: Character) -> bool:
    return not caught_out(state, who)


def urgency(state: State, who: Character, foe: Character) -> tuple[int, ...]:
    out_of_reach = gap(state, who, foe) > adds.speed(who)
    harmless = (foe.kind == "head", keys.FLOORED in foe.conditions)
    return foe.id not in adds.grips(who), out_of_reach, not _captive(state, foe), *harmless


def options(state: State, who: Character, foe: Character | None) -> list[Move]:
    if foe is None:
        return []
    captive = _captive(state, foe)
    found = [_melee(state, who, foe, captive)]
    if (gun := who.readied("gun")) and has_ammo(state, who):
        found += _gunplay(state, who, foe, gun, captive)
    for patient in (who, *state.allies(who)):
        if (left := _turns_left(state, patient)) is not None and not adds.grips(who):
            label = line("dresses", who=who, patient=patient, turns=left)
            dress = partial(wounds.dress, who=who, patient=patient)
            found.append(Move("dress", label, dress, "aid", 0.95 if left <= _URGENT else 0.2))
            break
    if not keys.AIMING.on(who):
        # Something that is coming anyway is better met with a blow lined up.
        coming = adds.speed(foe) >= FIGURES.walk / 2 and gap(state, who, foe) > FIGURES.walk
        worth = 0.6 if coming and foe.side == "zombie" else 0.05
        found.append(Move("aim", line("lines-up", who=who), partial(blows.line_up, who=who), worth=worth))
    return found


def holders(state: State, who: Character) -> list[Character]:
    return [state.characters[key] for key in adds.grips(who) if key in state.characters]


def orders(state: State, who: Character, foe: Character) -> Iterator[Move]:
    """Each kind of gun has its own ranges, so any other that they carry may be the better one."""
    captive, feet = _captive(state, foe), gap(state, who, foe)
    for gun in [item for item in who.items.values() if item.slot == "gun" and has_ammo(state, who)]:
        for move in () if gun.ready else _gunplay(state, who, foe, gun, captive):
            yield evolve(move, key=f"{move.key}-{gun.id}", label=move.label.noting(stake("gun", gun=gun)))
        mode = _MODES.get(gun.tags[0])
        loaded = mode and gun.ready and has_ammo(state, who, blows.rounds(mode)) and not gear.stoppage(gun)
        if mode and loaded and (chances := adds.shot(who, gun, feet, mode)):
            cost = stake("rounds", blows.BURST) if mode == "burst" else None
            label = line(f"fires-{mode}", who=who).noting(_odds_of(chances, who, foe, captive), cost)
            fire = partial(blows.shoot, who=who, foe=foe, gun=gun, chances=chances, mode=mode)
            yield Move(mode, label, fire, "shoot", _shot_worth(chances))
    weapon = who.readied("melee")
    if weapon and feet > adds.speed(who) and (chances := adds.throw(who, weapon, feet)):
        label = line("order-throw", who=who, item=weapon, foe=foe)
        label = label.noting(_odds_of(chances, who, foe, captive), stake("weapon-gone"))
        yield Move(
            "throw", label, partial(blows.throw, who=who, foe=foe, weapon=weapon, chances=chances), worth=0.0
        )
    if not adds.grips(who):
        label = line("order-fall-back", who=who).noting(stake("back", adds.jog(who), unit="feet"))
        yield Move("fall-back", label, partial(blows.retreat, who=who), worth=0.0)


def _shot_worth(chances: adds.Chances) -> float:
    return 0.35 + 0.6 * chances.chance(*HITS)


def glance(state: State, who: Character, foe: Character) -> list[Words]:
    captive, feet = _captive(state, foe), gap(state, who, foe)
    return [
        *[line("glance-holds", who=captive)] * bool(captive),
        *[line("glance-floored")] * (keys.FLOORED in foe.conditions),
        *[line("glance-gap", gap=feet, unit="feet")] * bool(feet),
    ]


def _odds_of(chances: adds.Chances, who: Character, foe: Character, captive: Character | None) -> Odds:
    hit = chances.chance(*HITS)
    if captive:
        return to_free(hit, who, captive)
    if foe.side != "zombie":
        return odds("to-wound", hit)
    return odds("to-kill", chances.chance("killing blow"), hit=hit)


def _melee(state: State, who: Character, foe: Character, captive: Character | None) -> Move:
    act, feet = partial(blows.strike, who=who, foe=foe), gap(state, who, foe)
    if feet > adds.speed(who):
        return Move("attack", line("closes-on", who=who, foe=foe, feet=feet), act, "melee", 0.3)
    chances, weapon = adds.melee(who, foe), who.readied("melee") or who.readied("gun")
    means = line("the-weapon", weapon=weapon) if weapon else line("bare-hands")
    label = line("goes-at", who=who, foe=foe, means=means).noting(_odds_of(chances, who, foe, captive))
    return Move("attack", label, act, "rescue" if captive else "melee", 0.35 + 0.55 * chances.chance(*HITS))


def _gunplay(
    state: State, who: Character, foe: Character, gun: Item, captive: Character | None
) -> list[Move]:
    if gear.stoppage(gun):
        label = line("reloads", who=who, gun=gun)
        return [Move("reload", label, partial(gear.reload, who=who, gun=gun), "shoot", 0.45)]
    found = []
    if chances := adds.shot(who, gun, gap(state, who, foe)):
        label = line("shoots", who=who, foe=foe).noting(_odds_of(chances, who, foe, captive))
        act = partial(blows.shoot, who=who, foe=foe, gun=gun, chances=chances)
        found.append(Move("shoot", label, act, "shoot", _shot_worth(chances)))
    if len(blows.in_range(state, who, gun)) >= 3 and not captive:
        label = line("fires-into-horde", who=who)
        found.append(Move("horde", label, partial(blows.fire_into_horde, who=who, gun=gun), "shoot", 0.65))
    return found


def peril_of(state: State, who: Character) -> Peril | None:
    if (left := _turns_left(state, who)) is not None and left <= _URGENT:
        return peril("bleeding-out", who=who, turns=left)
    if (grips := holders(state, who)) and not vitality.shows(who, keys.BITTEN):
        foe = grips[0]
        risk = adds.zombie(foe, who).chance(*zombies.BITES) * wounds.skin_chance(state, who)
        return peril("held", who=who, foe=foe, risk=risk)
    return None


def _getaway(state: State, who: Character) -> adds.Chances:
    fastest = max((adds.speed(foe) for foe in state.enemies(who)), default=0)
    pace = Modifier("outpacing them", int(fastest < FIGURES.walk), "d6.movement")
    return adds.Chances("check", [adds.stat(who, keys.STRENGTH), adds.hurt(who), pace])


def escape_chance(state: State, who: Character) -> float:
    return _getaway(state, who).chance("success")


def escape(play: Play, who: Character) -> None:
    who, foes = play[who], play.state.enemies(who)
    if not who.in_play:
        return
    if karma.roll(
        play, who, _getaway(play.state, who), purpose="getting away", rule="d6.flight"
    ).check.failed:
        play.say(line("bad-getaway", who=who))
        wounds.wound(play, who, WOUNDS["blow"], because("fall"), rule="d6.flight")
        chaser = max(foes, key=adds.speed, default=None)
        if chaser and chaser.side == "zombie" and adds.speed(chaser) and play[who].in_play:
            zombies.attack(play, chaser, play[who])
    wounds.let_go(play, who)


def defend_wall(play: Play, who: Character, foe: Character, shoot: bool) -> None:
    who, foe = play[who], play[foe]
    gun = who.readied("gun") if shoot and has_ammo(play.state, who) else None
    if not (who.in_play and foe.in_play):
        return
    if gun and gear.stoppage(gun):
        gear.reload(play, who, gun)
    elif gun and (chances := adds.shot(who, gun, FIGURES.push)):
        blows.shoot(play, who, foe, gun, chances, wall=True)
    else:
        blows.strike(play, who, foe, wall=True)


def patch_up(play: Play, team: Sequence[Character]) -> None:
    living = [play[who] for who in team if play[who].in_play]
    for patient in living:
        wounds.dress(play, next((other for other in living if other.id != patient.id), patient), patient)
        if (gun := patient.readied("gun")) and gear.stoppage(gun):
            gear.reload(play, patient, gun)

"""Whole turns, for the day loop and for `auto`: what a survivor could do, and what a raider does."""

from collections.abc import Iterator
from functools import partial
from math import prod
from typing import Literal

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import relieve
from deadlog.engine.mechanics.tactics import best, moves, target, to_free
from deadlog.engine.rulebook.ruleset import Tactics
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import can_act, die, now, senseless
from deadlog.engine.rulesets.zombocalypse.character.modifiers import granted
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.combat import attacks, chances, melee, movement, shooting, zombies
from deadlog.engine.rulesets.zombocalypse.combat.attacks import PLAIN
from deadlog.engine.rulesets.zombocalypse.creation.foes import figures
from deadlog.engine.rulesets.zombocalypse.field import actions, ground, weapons
from deadlog.engine.rulesets.zombocalypse.field.weapons import Use
from deadlog.engine.rulesets.zombocalypse.health import healing, medicine
from deadlog.engine.rulesets.zombocalypse.wording import because, line, odds, peril
from deadlog.engine.text.catalogue import Peril
from deadlog.engine.text.words import Odds
from deadlog.events.characters import LeftPlay
from deadlog.events.records import Character

SHOTS_A_TURN = 2
_BADLY_HURT = 1 / 3


def _ready(state: State, who: Character) -> bool:
    return actions.has(state, who, "skill")


def _urgency(state: State, who: Character, foe: Character) -> tuple[int, ...] | None:
    """First one that has hold of somebody, then one on the floor, then the nearest and weakest."""
    if foe.hidden or ground.place(state, who, foe) >= melee.ENGAGE_LIMIT:
        return None
    victim = ground.victim_of(state, foe)
    grip = 2 if victim is None else int(victim.id != who.id)
    left = now(foe, keys.HEAD if foe.side == "zombie" else keys.BLOOD)
    return senseless(foe), grip, not keys.FLOORED.on(foe), ground.distance(state, who, foe), left


def _fight(who: Character, play: Play) -> None:
    """Both of their larger actions go on closing in and attacking. The Minor Action is kept for a dodge."""
    while can_act(who := play[who]) and (foe := target(TACTICS, play.state, who)):
        use, action = melee.at_hand(who), _ready(play.state, who)
        near = ground.distance(play.state, who, foe) <= use.reach
        if action and keys.PRONE.on(who) and not granted(who, "crawling"):
            actions.take(play, who, "minor")
            relieve(play, who, keys.PRONE, rule="zomb.prone")
        elif near and (action or melee.attacks_left(play.state, who, use)) and not melee.unusable(who, use):
            melee.strike(play, who, foe, use)
        elif action and not near and not keys.HELD.on(who):
            movement.close_in(play, who, foe)
        else:
            return
        if play.state.fight is None:
            return


def _gun(state: State, who: Character, foe: Character) -> Use | None:
    gun = who.readied("gun")
    use = weapons.launched(gun) if gun and weapons.is_weapon(gun) else None
    if use is None or use.hits or melee.unusable(who, use):
        return None
    fired = state.count(keys.SHOTS.of(who, use.item.id))
    if fired >= shooting.rate_of_fire(who, use, burst=bool(state.count(keys.BURSTS.of(who)))):
        return None
    ready = shooting.rounds_ready(state, who, use) or weapons.spare_ammunition(who, use.item)
    return use if ready and shooting.in_range(use, ground.distance(state, who, foe)) else None


def _shoot(who: Character, play: Play) -> None:
    for shot in range(1 if who.hostile else SHOTS_A_TURN):
        who = play[who]
        foe = target(TACTICS, play.state, who)
        use = _gun(play.state, who, foe) if foe and can_act(who) else None
        if not foe or not use:
            return
        if not shooting.rounds_ready(play.state, who, use):
            if not actions.has(play.state, who, "minor"):
                return
            actions.take(play, who, "minor")
            shooting.reload(play, who, use.item)
        if not shot and not _ready(play.state, who):
            return
        shooting.fire(play, play[who], [foe], use)


def _shove(who: Character, play: Play) -> None:
    while keys.HELD.on(play[who]) and _ready(play.state, play[who]):
        actions.take(play, who, "skill")
        zombies.shove(play, play[who])
        if play.state.fight is None:
            return
    _fight(who, play)


def _aid(who: Character, patient: Character, play: Play) -> None:
    while keys.BLEEDING.on(play[patient]) and _ready(play.state, play[who]):
        actions.take(play, who, "skill")
        if medicine.treat(play, play[who], play[patient]):
            play.say(line("stops-bleeding", who=who, patient=patient))
        elif play.state.fight is None:
            return


def _tries(chance: float, times: int) -> float:
    return 1 - (1 - chance) ** times


def _prospect(state: State, who: Character, foe: Character, use: Use, times: int) -> float:
    """The chance of hitting the living, or of flooring or destroying the dead."""
    metres, missed, lost = ground.distance(state, who, foe), 1.0, 0
    for attempt in range(times):
        if use.melee:
            check = attacks.attack_check(who, foe, use, PLAIN)
        else:
            recoil, lost = attempt * (2 if use.has("recoil") else 1), shooting.increments(use, metres)
            check = shooting.shot_check(who, foe, use, PLAIN, metres, recoil)
        hand = checks.hand_of(state, who, check)
        if foe.side == "zombie":
            damage = attacks.damage_of(who, foe, use, lost=lost)
            missed *= 1 - sum(chances.against_zombie(state, foe, hand, check.target, damage))
        else:
            missed *= 1 - hand.chance(check.target)
    return 1 - missed


def _aim(state: State, who: Character, foe: Character, chance: float) -> Odds:
    if victim := ground.victim_of(state, foe):
        shared = len(ground.holders(state, victim)) > 1
        return odds("to-break-a-grip", chance) if shared else to_free(chance, who, victim)
    if foe.side != "zombie":
        return odds("to-hit", chance)
    return odds("to-finish" if keys.FLOORED.on(foe) else "to-drop", chance)


def _attacks(state: State, who: Character, foe: Character, majors: int) -> Iterator[Move]:
    use, weight = melee.at_hand(who), 0.85 if ground.victim_of(state, foe) else 0.6
    gap = ground.distance(state, who, foe) - use.reach
    steps = max(0, -(-gap // max(1, movement.pace(who))))
    if not melee.unusable(who, use):
        chance = _prospect(state, who, foe, use, majors - steps)
        label = line("move-fists" if use.fists else "move-weapon", who=who, item=use.item)
        label = label.noting(_aim(state, who, foe, chance)) if majors > steps else line("closes-in", who=who)
        yield Move("attack", label, partial(_fight, who), "melee", 0.1 + chance * weight)
    if gun := _gun(state, who, foe):
        ready = shooting.rounds_ready(state, who, gun) or SHOTS_A_TURN
        shots = min(SHOTS_A_TURN, ready, shooting.rate_of_fire(who, gun, burst=False))
        chance = _prospect(state, who, foe, gun, shots)
        label = line("move-shoot", who=who).noting(_aim(state, who, foe, chance))
        kind: Literal["shoot", "other"] = "shoot" if gun.firearm else "other"
        yield Move("shoot", label, partial(_shoot, who), kind, 0.1 + chance * weight)


def _options(state: State, who: Character, foe: Character | None) -> Iterator[Move]:
    majors = actions.left(state, who)[0]
    if foe:
        yield from _attacks(state, who, foe, majors)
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


TACTICS = Tactics(ready=_ready, urgency=_urgency, options=_options, foe_turn=_foe_turn, peril=_peril)

"""Whole turns, for the day loop and for `auto`: what a survivor could do, and what a raider does."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import relieve
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombocalypse.character.body import can_act, die, now, senseless
from deadlog.engine.rulesets.zombocalypse.character.modifiers import granted
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.combat import attacks, melee, movement, odds, shooting, zombies
from deadlog.engine.rulesets.zombocalypse.combat.attacks import PLAIN
from deadlog.engine.rulesets.zombocalypse.creation.foes import figures
from deadlog.engine.rulesets.zombocalypse.field import actions, ground, weapons
from deadlog.engine.rulesets.zombocalypse.field.weapons import Use
from deadlog.engine.rulesets.zombocalypse.health import healing, medicine
from deadlog.engine.text.names import counted
from deadlog.engine.text.words import percent
from deadlog.events.characters import LeftPlay
from deadlog.events.records import Character

SHOTS_A_TURN = 2
_BADLY_HURT = 1 / 3


def _target(state: State, who: Character) -> Character | None:
    """First one that has hold of somebody, then one on the floor, then the nearest and weakest."""

    def urgency(foe: Character) -> tuple[bool, bool, bool, bool, int, int]:
        victim = ground.victim_of(state, foe)
        left = now(foe, "head" if foe.side == "zombie" else "blood")
        mine = victim is not None and victim.id == who.id
        floored = "floored" in foe.conditions
        return not senseless(foe), victim is not None, mine, floored, -ground.distance(state, who, foe), -left

    foes = [foe for foe in state.enemies(who) if not foe.hidden]
    return max(
        (foe for foe in foes if ground.place(state, who, foe) < melee.ENGAGE_LIMIT), key=urgency, default=None
    )


def _fight(who: Character, play: Play) -> None:
    """Both of their larger actions go on closing in and attacking. The Minor Action is kept for a dodge."""
    while can_act(who := play[who]) and (foe := _target(play.state, who)):
        use, action = weapons.in_hand(who), actions.has(play.state, who, "skill")
        use = weapons.fists() if melee.unusable(who, use) else use
        near = ground.distance(play.state, who, foe) <= use.reach
        if action and "prone" in who.conditions and not granted(who, "crawling"):
            actions.take(play, who, "minor")
            relieve(play, who, "prone", rule="zomb.prone")
        elif near and (action or melee.attacks_left(play.state, who, use)) and not melee.unusable(who, use):
            melee.strike(play, who, foe, use)
        elif action and not near and "held" not in who.conditions:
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
    fired = state.tally(who.id, f"shots {use.item.id}", "round")
    if fired >= shooting.rate_of_fire(who, use, burst=bool(state.tally(who.id, "burst", "round"))):
        return None
    ready = shooting.rounds_ready(state, who, use) or weapons.spare_ammunition(who, use.item)
    return use if ready and shooting.in_range(use, ground.distance(state, who, foe)) else None


def _shoot(who: Character, play: Play) -> None:
    for shot in range(1 if who.hostile else SHOTS_A_TURN):
        who = play[who]
        foe = _target(play.state, who)
        use = _gun(play.state, who, foe) if foe and can_act(who) else None
        if not foe or not use:
            return
        if not shooting.rounds_ready(play.state, who, use):
            if not actions.has(play.state, who, "minor"):
                return
            actions.take(play, who, "minor")
            shooting.reload(play, who, use.item)
        if not shot and not actions.has(play.state, who, "skill"):
            return
        shooting.fire(play, play[who], [foe], use)


def _shove(who: Character, play: Play) -> None:
    while "held" in play[who].conditions and actions.has(play.state, play[who], "skill"):
        actions.take(play, who, "skill")
        zombies.shove(play, play[who])
        if play.state.fight is None:
            return
    _fight(who, play)


def _aid(who: Character, patient: Character, play: Play) -> None:
    while "bleeding" in play[patient].conditions and actions.has(play.state, play[who], "skill"):
        actions.take(play, who, "skill")
        if medicine.treat(play, play[who], play[patient]):
            play.say(f"{who.name} leans on {patient.name}'s wound until the bleeding stops.")
        elif play.state.fight is None:
            return


def _tries(chance: float, times: int) -> float:
    return 1 - (1 - chance) ** times


def _prospect(state: State, who: Character, foe: Character, use: Use, times: int) -> tuple[float, str]:
    """The chance of the thing that matters, and its name."""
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
            missed *= 1 - sum(odds.against_zombie(state, foe, hand, check.target, damage))
        else:
            missed *= 1 - hand.chance(check.target)
    victim = ground.victim_of(state, foe)
    if victim is None:
        aim = (
            "to hit"
            if foe.side != "zombie"
            else "to finish it"
            if "floored" in foe.conditions
            else "to drop it"
        )
    elif len(ground.holders(state, victim)) > 1:
        aim = "to break one grip"
    else:
        aim = "to get loose" if victim.id == who.id else f"to free {victim.name}"
    return 1 - missed, aim


def _attacks(state: State, who: Character, foe: Character, majors: int) -> Iterator[Move]:
    use, freeing = weapons.in_hand(who), ground.victim_of(state, foe) is not None
    use = weapons.fists() if melee.unusable(who, use) else use
    gap = ground.distance(state, who, foe) - use.reach
    steps = 0 if gap <= 0 else -(-gap // max(1, movement.pace(who)))
    if not melee.unusable(who, use):
        chance, aim = _prospect(state, who, foe, use, max(0, majors - steps))
        means = f"{who.their} hands" if use.fists else f"the {use.item.name}"
        label = (
            f"{who.name} uses {means} ({percent(chance)} {aim})"
            if majors > steps
            else f"{who.name} closes in"
        )
        yield Move("attack", label, partial(_fight, who), "melee", 0.1 + chance * (0.85 if freeing else 0.6))
    if gun := _gun(state, who, foe):
        ready = shooting.rounds_ready(state, who, gun) or SHOTS_A_TURN
        shots = min(SHOTS_A_TURN, ready, shooting.rate_of_fire(who, gun, burst=False))
        chance, aim = _prospect(state, who, foe, gun, shots)
        label = f"{who.name} shoots ({percent(chance)} {aim})"
        kind: Literal["shoot", "other"] = "shoot" if gun.firearm else "other"
        yield Move("shoot", label, partial(_shoot, who), kind, 0.1 + chance * (0.85 if freeing else 0.6))


def moves(state: State, who: Character) -> list[Move]:
    if not actions.has(state, who, "skill"):
        return []
    majors, foe = actions.left(state, who)[0], _target(state, who)
    found = list(_attacks(state, who, foe, majors)) if foe else []
    if grips := ground.holders(state, who):
        chance = _tries(odds.shove(state, who, max(grips, key=lambda grip: die(grip, "meat"))), majors)
        label = f"{who.name} shoves ({percent(chance)} to get loose)"
        found.append(
            Move("shove", label, partial(_shove, who), "rescue", 0.1 + 0.85 * chance + 0.05 * len(grips[1:]))
        )
    elif bleeding := [friend for friend in state.allies(who) if "bleeding" in friend.conditions]:
        patient = min(bleeding, key=healing.rounds_left)
        chance = _tries(checks.odds(state, who, medicine.treatment(who, patient)), majors)
        label = f"{who.name} tends to {patient.name} ({percent(chance)} to stop the bleeding)"
        found.append(
            Move(
                "aid",
                label,
                partial(_aid, who, patient),
                "aid",
                chance * (1 if healing.rounds_left(patient) <= 3 else 0.6),
            )
        )
    return found


def peril(state: State, who: Character) -> str:
    if not who.in_play:
        return ""
    if grips := ground.holders(state, who):
        safe = 1.0
        for zombie in grips:
            safe *= 1 - odds.bite(state, zombie, who)
        subject = f"{grips[0].name} has" if len(grips) == 1 else f"{len(grips)} of them have"
        text = f"{subject} hold of {who.name}. A bite comes next ({percent(1 - safe)})."
        return text[0].upper() + text[1:]
    if "bleeding" in who.conditions:
        return f"{who.name} is bleeding to death, and has {counted(healing.rounds_left(who), 'round')} left."
    blood = who.pools["blood"]
    return f"{who.name} is badly hurt." if can_act(who) and blood.now <= _BADLY_HURT * blood.max else ""


def foe_turn(play: Play, foe: Character) -> None:
    if foe.side == "zombie":
        zombies.take_turn(play, foe)
        return
    blood = foe.pools["blood"]
    beaten = not can_act(foe) or blood.now <= figures("raider")["runs_at"] * blood.max
    options = moves(play.state, foe)
    if play.state.solo and (beaten or not (options or ground.surprised(play.state, foe))):
        play.say(f"{foe.name} has had enough, and {'runs' if can_act(foe) else 'stays down'}.")
        play.emit(LeftPlay(who=foe.id, fate="gone", cause="beaten", rule="zomb.raider"))
        ground.let_go(play, foe)
    elif options:
        max(options, key=lambda move: move.worth).act(play)

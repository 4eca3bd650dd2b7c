"""A whole turn of attacks in some manner: how it is played, and its odds."""

from collections.abc import Callable, Iterator
from functools import partial
from math import prod
from typing import Literal

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.mechanics.tactics import to_free
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import can_act, location_name, now, senseless
from deadlog.engine.rulesets.zombocalypse.character.modifiers import bonus, granted
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.checks.karma import EFFORT_BREATH
from deadlog.engine.rulesets.zombocalypse.combat import attacks, chances, melee, movement, shooting
from deadlog.engine.rulesets.zombocalypse.combat.attacks import Style
from deadlog.engine.rulesets.zombocalypse.field import actions, ground, weapons
from deadlog.engine.rulesets.zombocalypse.field.weapons import Use
from deadlog.engine.rulesets.zombocalypse.turns import small_actions
from deadlog.engine.rulesets.zombocalypse.wording import line, odds, stake
from deadlog.engine.text.words import Odds, Price
from deadlog.events.classes import record
from deadlog.events.records import Character, Condition, Modifier

SHOTS_A_TURN = 2
_Next = Callable[[Play], Character | None]


@record(slots=True)
class Manner:
    key: str = ""  # the plain one has none
    aims: int = 0  # actions spent aiming, the Minor Action first
    steps: bool = False  # the Minor Action closes the last two metres
    effort: bool = False  # Breath for +1 on each blow
    keeps: int = 0  # larger actions that are left over
    flanks: bool = False  # the Minor Action harries the target
    called: str = ""
    burst: bool = False


PLAINLY = Manner()


def ready(state: State, who: Character) -> bool:
    return actions.has(state, who, "skill")


def urgency(state: State, who: Character, foe: Character) -> tuple[int, ...] | None:
    """First one that has hold of somebody, then one on the floor, then the nearest and weakest."""
    if foe.hidden or ground.place(state, who, foe) >= melee.ENGAGE_LIMIT:
        return None
    victim = ground.victim_of(state, foe)
    grip = 2 if victim is None else int(victim.id != who.id)
    left = now(foe, keys.HEAD if foe.side == "zombie" else keys.BLOOD)
    return senseless(foe), grip, not keys.FLOORED.on(foe), ground.distance(state, who, foe), left


@remembered
def _most_urgent(state: State, who: Character) -> Character | None:
    ranked = [(rank, foe) for foe in state.enemies(who) if (rank := urgency(state, who, foe)) is not None]
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _targets(state: State, who: Character, foe: Character | None) -> _Next:
    """One that was picked over the most urgent is kept to until it falls."""
    picked = foe if foe and foe != _most_urgent(state, who) else None
    return lambda play: (
        play[picked] if picked and play[picked].in_play else _most_urgent(play.state, play[who])
    )


def take_aim(play: Play, who: Character, times: int) -> None:
    for _ in range(times):
        actions.take(play, who, "minor")
    if times:
        afflict(play, who, attacks.aiming(play[who], times), rule="zomb.aim")


def can_push(who: Character, blows: int) -> bool:
    """With Breath enough left to fight on."""
    return now(who, keys.BREATH) > EFFORT_BREATH * blows + 1


def fight(who: Character, first: Character | None, manner: Manner, play: Play) -> None:
    """Plainly, both larger actions go on closing in and attacking. The Minor Action is kept for a dodge."""
    next_foe = _targets(play.state, who, first and play[first])
    if manner.steps and first:
        actions.take(play, who, "minor")
        ground.move(play, who, first, movement.STEP)
    if manner.flanks and first:
        small_actions.flank(play, who, first)
    take_aim(play, who, manner.aims)
    while can_act(who := play[who]) and (foe := next_foe(play)):
        use = melee.at_hand(who)
        action = ready(play.state, who) and actions.left(play.state, who)[0] > manner.keeps
        action = action or (play.state.fight is None and ready(play.state, who))
        near = ground.distance(play.state, who, foe) <= use.reach
        if action and keys.PRONE.on(who) and not granted(who, "crawling"):
            actions.take(play, who, "minor")
            relieve(play, who, keys.PRONE, rule="zomb.prone")
        elif near and (action or melee.attacks_left(play.state, who, use)) and not melee.unusable(who, use):
            pushes = manner.effort and can_push(who, 1) and _is_bodily(play.state, who, foe, use)
            melee.strike(play, who, foe, use, Style(manner.called, spends=("effort",) * pushes))
        elif action and not near and not keys.HELD.on(who):
            movement.close_in(play, who, foe)
        else:
            return
        if play.state.fight is None:
            return


def _is_bodily(state: State, who: Character, foe: Character, use: Use) -> bool:
    hand = checks.hand_of(state, who, attacks.attack_check(who, foe, use, Style()))
    return bool(hand.situation & {"meat", "grace", "guts"})


def gun_for(state: State, who: Character, foe: Character) -> Use | None:
    gun = who.readied("gun")
    use = weapons.launched(gun) if gun and weapons.is_weapon(gun) else None
    if use is None or use.hits or melee.unusable(who, use):
        return None
    fired = state.count(keys.SHOTS.of(who, use.item.id))
    if fired >= shooting.rate_of_fire(who, use, burst=bool(state.count(keys.BURSTS.of(who)))):
        return None
    loaded = shooting.rounds_ready(state, who, use) or weapons.spare_ammunition(who, use.item)
    return use if loaded and shooting.in_range(use, ground.distance(state, who, foe)) else None


def _most_shots(who: Character, manner: Manner) -> int:
    return 1 if who.hostile or manner.aims or manner.burst else SHOTS_A_TURN


def _shoot(who: Character, first: Character, manner: Manner, play: Play) -> None:
    next_foe = _targets(play.state, who, play[first])
    take_aim(play, who, manner.aims)
    for shot in range(_most_shots(who, manner)):
        who, foe = play[who], next_foe(play)
        use = gun_for(play.state, who, foe) if foe and can_act(who) else None
        if not foe or not use:
            return
        if not shooting.rounds_ready(play.state, who, use):
            if not actions.has(play.state, who, "minor"):
                return
            actions.take(play, who, "minor")
            shooting.reload(play, who, use.item)
        if not shot and not ready(play.state, who):
            return
        shooting.fire(play, play[who], [foe], use, Style(manner.called, burst=manner.burst))


def prospect(state: State, who: Character, foe: Character, use: Use, times: int, manner: Manner) -> float:
    """The chance of hitting the living, or of flooring or destroying the dead."""
    aim = attacks.aiming(who, manner.aims)
    if use.melee and not aim.level:  # each blow is like the first
        each = [_one_attack(state, who, foe, use, manner, aim, 0)] * times if times > 0 else []
    else:
        each = [_one_attack(state, who, foe, use, manner, aim, attempt) for attempt in range(times)]
    return 1 - prod((1 - chance for chance in each), start=1.0)


def _one_attack(
    state: State, who: Character, foe: Character, use: Use, manner: Manner, aim: Condition, attempt: int
) -> float:
    style, level, lost = Style(manner.called), 0 if attempt else aim.level, 0
    actor = (
        evolve(who, conditions={**who.conditions, keys.AIMING: evolve(aim, level=level)})
        if aim.level
        else who
    )
    if use.melee:
        check = attacks.attack_check(actor, foe, use, style, *[Modifier("extra effort", 1)] * manner.effort)
    else:
        metres = ground.distance(state, who, foe)
        recoil, lost = attempt * (2 if use.has("recoil") else 1), shooting.increments(use, metres)
        check = shooting.shot_check(
            actor, foe, use, style, metres, recoil + shooting.BURST_RECOIL * manner.burst
        )
    hand = checks.hand_of(state, who, check)
    if foe.side != "zombie":
        return hand.chance(check.target)
    damage = attacks.damage_of(who, foe, use, lost=lost, burst=manner.burst)
    if manner.called:
        head = manner.called == "head" or keys.FLOORED.on(foe)
        need = keys.HEAD.now(foe) if head else keys.FLOORED_BY.of(foe)
        return hand.chance(check.target) * chances.deals(damage, need)
    shift = level and max(0, level + bonus(who, "aim-shift", *use.tags))
    return sum(chances.against_zombie(state, foe, hand, check.target, damage, shift))


def odds_on(state: State, who: Character, foe: Character, chance: float) -> Odds:
    if victim := ground.victim_of(state, foe):
        shared = len(ground.holders(state, victim)) > 1
        return odds("to-break-a-grip", chance) if shared else to_free(chance, who, victim)
    if foe.side != "zombie":
        return odds("to-hit", chance)
    return odds("to-finish" if keys.FLOORED.on(foe) else "to-drop", chance)


def _worth(state: State, foe: Character, chance: float) -> float:
    return 0.1 + chance * (0.85 if ground.victim_of(state, foe) else 0.6)


def _costs(who: Character, manner: Manner, blows: int = 0) -> Iterator[Price]:
    if manner.effort:
        yield stake("breath", EFFORT_BREATH * blows)
    if manner.flanks:
        yield stake("flanked")
    if manner.aims or manner.steps or (manner.flanks and not granted(who, "free", "harry")):
        yield stake("no-dodge")
    if manner.keeps:
        yield stake("two-dodges")
    if manner.burst:
        yield stake("rounds", shooting.BURST_AMMO)


def by_hand(state: State, who: Character, foe: Character, manner: Manner = PLAINLY) -> Move | None:
    """None where the manner would leave no blow to strike, or make no difference."""
    use, (majors, minors) = melee.at_hand(who), actions.left(state, who)
    gap = ground.distance(state, who, foe) - use.reach
    steps = 0 if manner.steps else max(0, -(-gap // max(1, movement.pace(who))))
    blows = majors - steps - manner.keeps - max(0, manner.aims - minors)
    stuck = gap > 0 and keys.HELD.on(who)
    if melee.unusable(who, use) or (manner.key and (blows <= 0 or stuck)):
        return None
    if manner.steps and not (0 < gap <= movement.STEP and minors > 0 and movement.pace(who)):
        return None
    if manner.flanks and (foe.side == "zombie" or gap > 0 or minors <= 0):  # the dead never dodge
        return None
    if manner.effort and not (can_push(who, blows) and _is_bodily(state, who, foe, use)):
        return None
    chance = prospect(state, who, foe, use, blows, manner)
    named = {
        "who": who,
        "foe": foe,
        "item": use.item,
        "place": manner.called and location_name(foe, manner.called),
    }
    label = line(
        f"order-{manner.key}" if manner.key else "move-fists" if use.fists else "move-weapon", **named
    )
    label = label.noting(odds_on(state, who, foe, chance), *_costs(who, manner, blows))
    act = partial(fight, who, foe, manner)
    label = label if blows > 0 else line("closes-on", **named)
    return Move(manner.key or "attack", label, act, "melee", _worth(state, foe, chance))


def by_gun(state: State, who: Character, foe: Character, manner: Manner = PLAINLY) -> Move | None:
    gun = gun_for(state, who, foe)
    if gun is None:
        return None
    loaded = shooting.rounds_ready(state, who, gun)
    if manner.key and (not loaded or sum(actions.left(state, who)) <= manner.aims):
        return None
    if manner.burst and not (gun.has("burst") and loaded >= shooting.BURST_AMMO):
        return None
    shots = min(_most_shots(who, manner) if manner.key else SHOTS_A_TURN, loaded or SHOTS_A_TURN)
    chance = prospect(state, who, foe, gun, min(shots, shooting.rate_of_fire(who, gun, burst=False)), manner)
    place = manner.called and location_name(foe, manner.called)
    label = line(f"order-{manner.key}" if manner.key else "shoots", who=who, foe=foe, place=place)
    kind: Literal["shoot", "other"] = "shoot" if gun.firearm else "other"
    act = partial(_shoot, who, foe, manner)
    label = label.noting(odds_on(state, who, foe, chance), *_costs(who, manner))
    return Move(manner.key or "shoot", label, act, kind, _worth(state, foe, chance))

"""Turns in a fight that the program runs: what a survivor could do, and what the enemy does."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import vitality
from deadlog.engine.mechanics.battlefield import caught_out
from deadlog.engine.mechanics.tactics import to_free
from deadlog.engine.rulebook.ruleset import Initiative
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombieworld import gear, keys, rolls, wounds
from deadlog.engine.rulesets.zombieworld.moves import charge, combat, insights
from deadlog.engine.rulesets.zombieworld.moves.combat import Attack, victim_of
from deadlog.engine.rulesets.zombieworld.moves.ties import Result, make_move
from deadlog.engine.rulesets.zombieworld.people import health, standing
from deadlog.engine.rulesets.zombieworld.wording import line, odds, peril, stake
from deadlog.engine.text.catalogue import Peril
from deadlog.engine.text.words import Words
from deadlog.events.records import Character


def initiative(play: Play, combatants: Sequence[Character], known: Initiative) -> Initiative:
    """The game has no turn order. The players go first, so that an enemy acts on whoever left it alone."""
    return {who.id: (int(not who.hostile), keys.BODY.of(who)) for who in combatants}


def open_fight(play: Play) -> None:
    fight = play.state.fight
    if fight and fight.range == "close" and play.state.solo:
        for foe in play.state.combatants:
            if foe.hostile and not caught_out(play.state, foe) and (who := _prey(play.state, foe)):
                combat.engage(play, foe, who)
    if play.state.solo:
        charge.rally_followers(play)


def _prey(state: State, foe: Character) -> Character | None:
    """Whoever is standing with the fewest on them."""
    victims = (victim_of(state, other) for other in state.allies(foe))
    crowd = Counter(victim.id for victim in victims if victim)
    return min(
        state.enemies(foe), key=lambda who: (not standing(who), crowd[who.id], -health(who)), default=None
    )


def foe_turn(play: Play, foe: Character) -> None:
    state, foe = play.state, play[foe]
    if not foe.in_play or caught_out(state, foe) or state.count(keys.ANSWERED.of(foe)):
        return
    victim, prey = victim_of(state, foe), _prey(state, foe)
    if victim and (standing(victim) or not prey or not standing(prey)):
        combat.press(play, foe, victim)
    elif prey and (
        foe.side != "zombie" or not (state.fight and state.fight.range == "far" and state.fight.round == 1)
    ):
        combat.engage(play, foe, prey)
        play.detail(line("closes", who=prey, foe=foe))


def _captive(state: State, foe: Character) -> Character | None:
    victim = victim_of(state, foe)
    return victim if victim and wounds.holds(state, foe, victim) else None


def _pressed(state: State, who: Character) -> bool:
    return any(combat.attacks(state, foe, who) for foe in state.enemies(who))


def ready(state: State, who: Character) -> bool:
    return standing(who) and not caught_out(state, who) and not charge.is_frozen(state, who)


def urgency(state: State, who: Character, foe: Character) -> tuple[int, ...]:
    captive, mine = _captive(state, foe), combat.attacks(state, foe, who)
    return not (captive and mine), not captive, not mine, health(foe)


def options(state: State, who: Character, foe: Character | None) -> list[Move]:
    if foe is None:
        return []
    found = [_attack(state, Attack(who, foe, "melee"))]
    if gear.ammo_left(state, who):
        found.append(_attack(state, Attack(who, foe, "gun")))
    frozen = next((other for other in state.allies(who) if keys.FROZEN.on(other) and standing(other)), None)
    if frozen and not charge.follows(who):
        chance = rolls.hit_chance(who, keys.SWAY)
        label = line("takes-charge", who=who, follower=frozen).noting(odds("plain", chance))
        order = partial(charge.take_charge, who=who, follower=frozen)
        found.append(Move("order", label, order, "aid", 0.0 if _pressed(state, who) else chance))
    if not rolls.has_forward(who, rolls.ATTACK):
        label = line("reads-the-fight", who=who).noting(odds("plain", rolls.hit_chance(who, keys.GUTS)))
        found.append(Move("read", label, partial(insights.study, who=who, rule=insights.READ), worth=0.01))
    if len(found) < 2:
        found.append(Move("wait", line("keeps-back", who=who), lambda play: None, worth=0.0))
    return found


def orders(state: State, who: Character, foe: Character) -> list[Move]:
    """A throw is Shoot, so it rolls Body in place of Brawn."""
    return [_attack(state, Attack(who, foe, "thrown"))] if who.readied("melee") else []


def _attack(state: State, attack: Attack) -> Move:
    who, foe, weapon = attack.who, attack.foe, attack.weapon
    chance = 1.0 if caught_out(state, foe) else rolls.hit_chance(who, attack.stat, (rolls.ATTACK,))
    captive = _captive(state, foe)
    aim = to_free(chance, who, captive) if captive else odds("to-hit", chance)
    worth, act = 0.3 + 0.6 * chance, partial(combat.attack, attack=attack)
    if attack.way == "thrown":
        label = line("order-throw", who=who, item=weapon, foe=foe).noting(aim, stake("weapon-gone"))
        return Move("throw", label, act, worth=0.0)
    if attack.way == "gun":
        return Move("shoot", line("shoots", who=who, foe=foe).noting(aim), act, "shoot", worth)
    means = line("the-weapon", weapon=weapon) if weapon else line("bare-hands")
    label = line("fights", who=who, foe=foe, means=means).noting(aim)
    return Move("attack", label, act, "rescue" if captive else "melee", worth)


def glance(state: State, who: Character, foe: Character) -> list[Words]:
    captive, victim = _captive(state, foe), victim_of(state, foe)
    on = [line("glance-holds" if captive else "glance-on", who=victim)] * bool(victim)
    return [*on, line("glance-left", left=health(foe))]


def peril_of(state: State, who: Character) -> Peril | None:
    if not standing(who):
        return None
    if (holder := wounds.holder(state, who)) and not vitality.shows(who, keys.INFECTED):
        return peril("held", who=who, foe=holder)
    if _pressed(state, who) and health(who) <= 3:
        return peril("nearly-down", who=who, health=health(who))
    return None


def escape_chance(state: State, who: Character) -> float:
    return rolls.hit_chance(who, keys.BODY)


def escape(play: Play, who: Character) -> None:
    who = play[who]
    wounds.let_go(play, who)
    foes = play.state.enemies(who)
    if not standing(who) or not foes:
        return
    outcome = make_move(play, who, keys.BODY, purpose="getting away", rule="zw.act-under-pressure").outcome
    if outcome != "success":
        combat.land(
            play, foes[0], play[who], Result(outcome), rule="zw.enemies", glancing=outcome == "partial"
        )
        wounds.let_go(play, who)


def defend_wall(play: Play, who: Character, foe: Character, shoot: bool) -> None:
    who, foe = play[who], play[foe]
    if standing(who) and foe.in_play:
        way: combat.Way = "gun" if shoot and gear.ammo_left(play.state, who) else "melee"
        combat.from_the_wall(play, Attack(who, foe, way))

"""Turns in a fight that the program runs: what a survivor could do, and what the enemy does."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.battlefield import caught_out
from deadlog.engine.rulebook.ruleset import Initiative
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombieworld import charge, combat, gear, insights, rolls, wounds
from deadlog.engine.rulesets.zombieworld.combat import Attack, victim_of
from deadlog.engine.rulesets.zombieworld.people import health, known_infected, standing
from deadlog.engine.rulesets.zombieworld.prose import line
from deadlog.engine.rulesets.zombieworld.ties import Result, make_move
from deadlog.engine.text.words import percent
from deadlog.events.records import Character


def initiative(combatants: Sequence[Character]) -> Initiative:
    """The game has no turn order. The players go first, so that an enemy acts on whoever left it alone."""
    return {who.id: (int(not who.hostile), who.attributes.get("body", 0)) for who in combatants}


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
    if not foe.in_play or caught_out(state, foe) or state.tally(foe.id, "answered", "round"):
        return
    victim, prey = victim_of(state, foe), _prey(state, foe)
    if victim and (standing(victim) or not prey or not standing(prey)):
        combat.press(play, foe, victim)
    elif prey and (
        foe.side != "zombie" or not (state.fight and state.fight.range == "far" and state.fight.round == 1)
    ):
        combat.engage(play, foe, prey)
        play.detail(line(play, "closes", prey, foe))


def _captive(state: State, foe: Character) -> Character | None:
    victim = victim_of(state, foe)
    holder = wounds.holder(state, victim) if victim else None
    return victim if holder and holder.id == foe.id else None


def _target(state: State, who: Character) -> Character | None:
    def urgency(foe: Character) -> tuple[bool, bool, bool, int]:
        captive, victim = _captive(state, foe), victim_of(state, foe)
        mine = victim is not None and victim.id == who.id
        return not (captive and mine), not captive, not mine, health(foe)

    return min(state.enemies(who), key=urgency, default=None)


def moves(state: State, who: Character) -> list[Move]:
    foe = _target(state, who)
    if foe is None or not standing(who) or caught_out(state, who):
        return []
    if "frozen" in who.conditions and charge.leader(state, who):
        return []
    found = [_attack(state, Attack(who, foe, "melee"))]
    if gear.ammo_left(state, who):
        found.append(_attack(state, Attack(who, foe, "gun")))
    frozen = next(
        (other for other in state.allies(who) if "frozen" in other.conditions and standing(other)), None
    )
    if frozen and not charge.follows(who):
        odds = rolls.hit_chance(who, "sway")
        label = f"{who.name} takes charge of {frozen.name} ({percent(odds)})"
        free = not any(
            victim and victim.id == who.id for victim in map(partial(victim_of, state), state.enemies(who))
        )
        found.append(
            Move("order", label, partial(charge.take_charge, who=who, follower=frozen), "aid", odds * free)
        )
    if not rolls.has_forward(who, rolls.ATTACK):
        label = f"{who.name} hangs back and reads the fight ({percent(rolls.hit_chance(who, 'guts'))})"
        found.append(Move("read", label, partial(insights.study, who=who, rule=insights.READ), worth=0.01))
    if len(found) < 2:
        found.append(Move("wait", f"{who.name} keeps back", lambda play: None, worth=0.0))
    return found


def _attack(state: State, attack: Attack) -> Move:
    who, foe, weapon = attack.who, attack.foe, attack.weapon
    odds = 1.0 if caught_out(state, foe) else rolls.hit_chance(who, attack.stat, (rolls.ATTACK,))
    captive = _captive(state, foe)
    aim = "to hit" if not captive else "to get loose" if captive.id == who.id else f"to free {captive.name}"
    worth, act = 0.3 + 0.6 * odds, partial(combat.attack, attack=attack)
    if attack.way == "gun":
        return Move("shoot", f"{who.name} shoots {foe.name} ({percent(odds)} {aim})", act, "shoot", worth)
    means = f"the {weapon.name}" if weapon else "bare hands"
    label = f"{who.name} fights {foe.name} with {means} ({percent(odds)} {aim})"
    return Move("attack", label, act, "rescue" if captive else "melee", worth)


def peril(state: State, who: Character) -> str:
    if not standing(who):
        return ""
    if (holder := wounds.holder(state, who)) and not known_infected(who):
        return f"{holder.name} has hold of {who.name}. Any hit breaks its grip before it can bite."
    pressed = any(
        victim and victim.id == who.id for victim in map(partial(victim_of, state), state.enemies(who))
    )
    if pressed and health(who) <= 3:
        return f"{who.name} is down to {health(who)} health, and one more blow could end it."
    return ""


def escape(play: Play, who: Character) -> None:
    who = play[who]
    wounds.let_go(play, who)
    foes = play.state.enemies(who)
    if not standing(who) or not foes:
        return
    outcome = make_move(play, who, "body", purpose="getting away", rule="zw.act-under-pressure").outcome
    if outcome != "success":
        combat.land(
            play, foes[0], play[who], Result(outcome), rule="zw.enemies", glancing=outcome == "partial"
        )
        wounds.let_go(play, who)


def defend_wall(play: Play, who: Character, foe: Character, *, shoot: bool) -> None:
    who, foe = play[who], play[foe]
    if standing(who) and foe.in_play:
        way: combat.Way = "gun" if shoot and gear.ammo_left(play.state, who) else "melee"
        combat.from_the_wall(play, Attack(who, foe, way))

"""A fight from its first round to its last, and the day loop's ways in and out of one."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.keys import MEDKITS
from deadlog.engine.rulebook.ruleset import Initiative
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import can_act, die, now, speed
from deadlog.engine.rulesets.zombocalypse.character.modifiers import bonus
from deadlog.engine.rulesets.zombocalypse.checks import breath, checks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.combat import movement, zombies
from deadlog.engine.rulesets.zombocalypse.creation.foes import figures
from deadlog.engine.rulesets.zombocalypse.field import ground, noise
from deadlog.engine.rulesets.zombocalypse.hazards import hazards
from deadlog.engine.rulesets.zombocalypse.health import damage, healing, medicine
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.events.records import Character

FLEE_BREATH, FLEE_TN = 2, 5
HORDE_ODDS = 3
_ROLL_OFF = 20


def initiative(play: Play, combatants: Sequence[Character], known: Initiative) -> Initiative:
    """Speed, then survivors first, then the Grace die, then a roll-off. Zombies that tie keep their order."""
    ranks = {}
    for who in combatants:
        quick = speed(who) + bonus(who, "initiative")
        rolled = known[who.id][3:] if who.id in known else ()
        ranks[who.id] = (quick, int(not who.hostile), keys.GRACE.of(who), *rolled)
    living = [who.id for who in combatants if who.side != "zombie"]

    def level_with(one: str, other: str) -> bool:
        return one != other and ranks[other][: len(ranks[one])] == ranks[one]

    while tied := [one for one in living if any(level_with(one, other) for other in living)]:
        for one in tied:
            with play.quietly():
                roll = play.roll(_ROLL_OFF, purpose="Roll-off", rule="zomb.initiative", who=one, own=True)
            ranks[one] = (*ranks[one], roll.total)
    return ranks


def spent(state: State, who: Character) -> bool:
    return who.side == "zombie" and bool(state.count(keys.ATTACKED.of(who)))


def turn_began(play: Play, who: Character) -> None:
    if who.side == "zombie":
        zombies.get_up(play, who)
    else:
        movement.land(play, who)


def round_ended(play: Play) -> None:
    for who in play.state.characters.values():
        if who.in_play and who.side != "zombie":
            damage.bleed(play, who, 1)
            hazards.suffocate(play, who, 1)
    hazards.carry(play, play.state.clock, play.state.clock + play.rules.combat.round_seconds)
    noise.settle(play, fight_over=False)
    noise.arrivals(play)


def _flight(state: State, who: Character) -> Check:
    kinds = figures("zombies")
    tn = max([FLEE_TN, *(kinds[foe.kind]["flee"] for foe in state.enemies(who) if foe.side == "zombie")])
    return Check("athletics", purpose="Flee", rule="zomb.zombie.flee", attribute="grace", target=tn)


def escape_chance(state: State, who: Character) -> float:
    return checks.odds(state, who, _flight(state, who)) if can_act(who) else 0.0


def escape(play: Play, who: Character) -> None:
    who = play[who]
    chasers = sorted(play.state.enemies(who), key=speed, reverse=True)
    if can_act(who) and checks.roll(play, who, _flight(play.state, who)).passed:
        play.detail(line("escaped", who=who))
    elif chasers and chasers[0].side != "zombie":
        hazards.harm(play, who, "blow", because("blow"), attack=True)
    else:
        play.say(line("caught-fleeing", who=who))
        zombies.maul(play, chasers[0] if chasers else None, who, bite=False)
    if play[who].in_play:
        breath.lose(play, who, FLEE_BREATH, rule="zomb.zombie.flee", cause=because("running"))
    ground.let_go(play, who)


def patch_up(play: Play, team: Sequence[Character]) -> None:
    """Round by round, everyone who can tries First-Aid twice. Then the winded take a breather."""

    def bleeding() -> list[Character]:
        hurt = [play[who] for who in team if play[who].in_play and keys.BLEEDING.on(play[who])]
        return sorted(hurt, key=healing.rounds_left)

    while bleeding():
        medics = sorted(team, key=lambda who: -die(who, keys.BRAINS) - 2 * keys.FIRST_AID.of(who))
        for medic in [who for who in medics for _ in range(2)]:
            if can_act(play[medic]) and (hurt := bleeding()):
                kit = play.state.stock(MEDKITS) > 0
                if medicine.treat(play, play[medic], hurt[0], medkit=kit) and play[hurt[0]] not in bleeding():
                    play.say(line("stops-bleeding", who=medic, patient=hurt[0]))
        for who in bleeding():
            damage.bleed(play, who, 1)
    for who in [play[who] for who in team]:
        if who.in_play and 2 * now(who, keys.BREATH) <= keys.BREATH.top(who):
            with play.quietly():
                breath.breather(play, who)


def ended(play: Play) -> None:
    noise.settle(play, fight_over=True)


def began(play: Play) -> None:
    """It earns the game session its award. They take fright at an ambush, and at odds of three to one."""
    play.once(keys.AWARD.about("fight"))
    state = play.state
    living = [who for who in state.combatants if not who.hostile]
    dead = sum(who.side == "zombie" for who in state.combatants)
    for who in living if dead else ():
        if ground.surprised(state, who):
            spirit.shake(play, who, "surprised")
        if dead >= HORDE_ODDS * len(living):
            spirit.shake(play, who, "horde")

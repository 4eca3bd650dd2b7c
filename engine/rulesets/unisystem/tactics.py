"""What the shared tactics need of this rulebook, and running away."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import battlefield
from deadlog.engine.mechanics.simple_tactics import Blow, SimpleTactics
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.unisystem import checks, combat, gear, health, keys, points, recovery
from deadlog.engine.rulesets.unisystem.people import is_down, vitals
from deadlog.engine.rulesets.unisystem.wording import because, line, odds, peril, stake
from deadlog.engine.text.catalogue import Peril
from deadlog.events.records import Character, Item, Modifier

_LOW_LIFE = 8


def _can_act(state: State, who: Character) -> bool:
    return not is_down(who) and not battlefield.caught_out(state, who)


def _hang_back(play: Play, who: Character) -> None:
    play.set(keys.BEHIND.of(who), (play.state.fight.round if play.state.fight else 0) + 1)
    play.say(line("hangs-back", who=who), rule="uni.hang-back")


def _behind(state: State, who: Character) -> bool:
    """Until their next turn."""
    fight, until = state.fight, state.count(keys.BEHIND.of(who))
    return bool(fight and (fight.round < until or (fight.round == until and who.id not in fight.done)))


def _blow(who: Character, item: Item | None, foe: Character | None) -> Blow:
    weapon = gear.weapon_of(item)
    notes = [stake("slashing")] * weapon.slashing + [stake("endurance", 1)] * (not weapon.gun)
    return Blow(checks.of_attack(who, weapon).chance(), combat.mean_damage(who, weapon), notes)


def _other_moves(state: State, who: Character) -> Iterator[Move]:
    allies = state.allies(who)
    if fallen := next((one for one in allies if is_down(one) and recovery.treatable(state, one)), None):
        chance = odds("plain", checks.chance(state, who, "medicine"))
        label = line("brings-round", who=who, patient=fallen).noting(chance)
        yield Move("treat", label, partial(recovery.treat, who=who, patient=fallen), "aid", 0.2)
    if cover := [one for one in allies if not is_down(one) and not _behind(state, one)]:
        frail = keys.LIFE.now(who) <= _LOW_LIFE < max(map(keys.LIFE.now, cover))
        label = line("hang-back", who=who).noting(stake("safe"))
        yield Move("hang-back", label, partial(_hang_back, who=who), worth=0.95 if frail else 0.05)


def _throws(state: State, who: Character, foe: Character) -> Iterator[Move]:
    """It costs no Endurance and keeps them out of reach, but the weapon is gone."""
    item = who.readied("melee")
    if item and not combat.REACH.covers(state, who, foe):
        chance = checks.of_attack(who, evolve(gear.weapon_of(item), skill=keys.THROWING)).chance()
        label = line("order-throw", who=who, item=item, foe=foe).noting(
            odds("to-hit", chance), stake("weapon-gone")
        )
        yield Move(
            "throw", label, partial(combat.attack, who=who, target=foe, item=item, thrown=True), worth=0.0
        )


def _peril(state: State, who: Character) -> Peril | None:
    life = keys.LIFE.now(who)
    exposed = state.enemies(who) and not is_down(who) and not _behind(state, who)
    if exposed and life <= _LOW_LIFE and vitals(who).health <= 0.5:
        return peril("low-life", who=who, life=life)
    return None


def _flight(state: State, who: Character) -> checks.Check:
    fastest = max((points.speed(foe) for foe in state.enemies(who)), default=0)
    lead = max(-3, min(3, (points.speed(who) - fastest) // 2))
    simple = checks.of_attribute(who, keys.DEXTERITY)
    check = checks.of_skill(who, keys.DASH, keys.DEXTERITY)
    check = max(simple, check, key=checks.Check.chance)
    parts = (*check.parts, Modifier("Speed", lead - 2, "uni.flight"))
    return checks.Check(who, "getting away", "uni.flight", parts)


def escape_chance(state: State, who: Character) -> float:
    return 0 if is_down(who) else _flight(state, who).chance()


def escape(play: Play, who: Character) -> None:
    if not (who := play[who]).in_play:
        return
    clear = not is_down(who) and _flight(play.state, who).roll(play).passed
    health.exert(play, who, because("running"))
    if not clear:
        play.say(line("too-slow", who=who), rule="uni.flight")
        health.harm(play, who, "scratch", because("mauling"))


TACTICS = SimpleTactics(
    pool=keys.LIFE,
    reach=combat.REACH,
    foes_rule="uni.foes",
    is_down=is_down,
    ready=_can_act,
    in_cover=_behind,
    blow=_blow,
    attack=combat.attack,
    attack_from_wall=partial(combat.attack, dodge=False, head=True),
    other_moves=_other_moves,
    peril=_peril,
    reserves=(keys.ENDURANCE,),
    own_orders=_throws,
)

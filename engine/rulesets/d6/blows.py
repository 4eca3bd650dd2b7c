"""A human attacks: hand to hand, at one target with a gun, or into a horde."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import battlefield, cast, turn_order
from deadlog.engine.mechanics.changes import afflict, change_store, relieve, take_item
from deadlog.engine.rulesets.d6 import adds, gear, karma, wounds
from deadlog.engine.rulesets.d6.prose import tell
from deadlog.engine.rulesets.d6.tables import FIGURES, MELEE, OPENINGS, SECOND_BLOW, TOUGHNESS, WOUNDS
from deadlog.events.fights import Attacked
from deadlog.events.records import Character, Condition, Item

HITS = ("push back", "blow", "dismembering blow", "killing blow")
BURST = 3  # rounds


def gap(state: State, one: Character, other: Character) -> int:
    return battlefield.gap(state, one, other, OPENINGS)


def mark(play: Play, who: Character, state: str, rule: str, *, lasts: bool = False) -> None:
    afflict(play, who, Condition(state, state, ends_with_fight=not lasts), rule=rule)


def close_in(play: Play, who: Character, target: Character) -> bool:
    """A turn's move toward them. True when that brings them within reach."""
    by = min(adds.speed(who), gap(play.state, who, target))
    # A foe comes at the whole party; a survivor goes out to one foe.
    toward = {other.id: other for other in (target, *(play.state.enemies(who) if who.hostile else ()))}
    battlefield.advance(play, who, list(toward.values()), by, OPENINGS, rule="d6.movement")
    return not gap(play.state, who, target)


def back_away(play: Play, who: Character, others: list[Character], by: int, rule: str) -> None:
    battlefield.advance(play, who, others, -by, OPENINGS, rule=rule)


def line_up(play: Play, who: Character) -> None:
    mark(play, who, "aiming", "d6.aim")


def spend_adds(play: Play, who: Character) -> None:
    relieve(play, who, "aiming", rule="d6.aim")
    relieve(play, who, "at bay", rule="d6.keep-at-bay")


def _roll(play: Play, who: Character, foe: Character, odds: adds.Odds, weapon: Item | None) -> karma.Roll:
    melee = odds.table == "melee"
    rule = "d6.melee-attack" if melee else "d6.ranged-attack"
    play.emit(Attacked(who=who.id, target=foe.id, weapon=weapon.name if weapon else "", rule=rule))
    made = karma.roll(
        play, who, odds, purpose="attack" if melee else "shot" if odds.jams else "throw", rule=rule
    )
    made = karma.bend(play, made, who)
    deadly = TOUGHNESS in foe.pools and WOUNDS.get(made.result, 0) >= foe.pools[TOUGHNESS].now
    if who.side != "survivor":
        made = karma.bend(play, made, foe, dire=deadly)
    spend_adds(play, who)
    return made


def strike(play: Play, who: Character, foe: Character, *, wall: bool = False) -> None:
    if not wall and not close_in(play, who, foe):
        play.detail(f"{who.name} moves toward {foe.name}, still {gap(play.state, who, foe)} ft off.")
        return
    weapon = who.readied("melee")
    made = _roll(play, who, foe, adds.melee(who, foe), weapon)
    severs = weapon is not None and MELEE[weapon.tags[0]].edged and made.face == 6
    if made.result == "miss":
        tell(play, "miss", who, foe, made.result)
    elif foe.side == "zombie" and foe.kind == "head":
        tell(play, "crushed", who, foe)
        wounds.kill(play, foe, "a killing blow", who)
    elif severs and made.result == "killing blow" and foe.side == "zombie" and not wall:
        _behead(play, who, foe)
    else:
        land(play, who, foe, "killing blow" if wall and made.result in HITS else made.result)


def _behead(play: Play, who: Character, foe: Character) -> None:
    tell(play, "severed", who, foe, "killing blow")
    _break_grip(play, foe)
    wounds.kill(play, foe, "a killing blow", who)
    head = cast.spawn(play, "head", name="the severed head" if play.state.solo else "")
    if play.state.fight:
        turn_order.join(play, [head])


def shoot(
    play: Play,
    who: Character,
    foe: Character,
    gun: Item,
    odds: adds.Odds,
    mode: adds.Mode = "",
    *,
    wall: bool = False,
) -> None:
    made = _roll(play, who, foe, odds, gun)
    if made.result == "jam":
        tell(play, "jam", who, foe, "miss and jam")
        gear.stop(play, who, gun, "jammed")
        return
    battlefield.fire(play, who, gun, rule=adds.gun_rule(gun))
    if mode == "burst" and who.side == "survivor":
        change_store(play, "ammo", 1 - BURST, rule=adds.gun_rule(gun), cause="a burst", quiet=True)
    if made.result == "miss":
        tell(play, "wide", who, foe, made.result)
    else:
        finishes = foe.side == "zombie" and (wall or foe.kind == "head")
        land(play, who, foe, "killing blow" if finishes else made.result, shot=True)
    if "bolt-action" in gun.tags:
        gear.stop(play, who, gun, "spent")


def throw(play: Play, who: Character, foe: Character, weapon: Item, odds: adds.Odds) -> None:
    result = _roll(play, who, foe, odds, weapon).result
    take_item(play, who, weapon.id, rule="d6.throw", cause="thrown")
    if result == "miss":
        tell(play, "clatters", who, foe, result)
    else:
        land(play, who, foe, "killing blow" if foe.kind == "head" and foe.side == "zombie" else result)


def in_range(state: State, who: Character, gun: Item, mode: adds.Mode = "") -> list[Character]:
    seen = (foe for foe in state.enemies(who) if not foe.hidden)
    return [foe for foe in seen if adds.shot(who, gun, gap(state, who, foe), mode)]


def fire_into_horde(play: Play, who: Character, gun: Item, mode: adds.Mode = "") -> None:
    for _ in range(2):
        who = play[who]
        gun, horde = who.items[gun.id], in_range(play.state, who, gun, mode)
        if not horde or gear.stoppage(gun) or not battlefield.has_ammo(play.state, who):
            return
        foe = play.pick(horde, purpose="which of the horde", rule="d6.horde-fire")
        if odds := adds.shot(who, gun, gap(play.state, who, foe), mode, horde=True):
            shoot(play, who, foe, gun, odds, mode)


def land(play: Play, who: Character, foe: Character, result: str, *, shot: bool = False) -> None:
    foe = play[foe]
    if result == "keep at bay":
        tell(play, result, who, foe, result)
        mark(play, foe, "at bay", "d6.keep-at-bay")
    elif foe.side != "zombie":
        tell(play, "wounded", who, foe, result)
        wounds.wound(play, foe, WOUNDS[result], "a gunshot" if shot else "a blow", by=who)
    else:
        maul(play, who, foe, result, shot=shot)


def maul(play: Play, who: Character | None, foe: Character, result: str, *, shot: bool = False) -> None:
    """What a hit does to a zombie. With nobody behind it, it is the GM's word and is not told."""
    damaged = not foe.conditions.keys().isdisjoint(("slowed", "crippled", "maimed"))
    second = who and damaged and result in ("blow", "dismembering blow") and play.state.option(SECOND_BLOW)
    if second:
        result = "killing blow"
    told = _dismemberment(play, foe) if result == "dismembering blow" else result
    if who:
        kill = "second blow" if second else "head shot" if shot else told
        frees = any(foe.id in adds.grips(other) for other in play.state.characters.values())
        tell(play, kill if told == "killing blow" else told, who, foe, result, matters=frees)
    _break_grip(play, foe)
    if result == "killing blow":
        wounds.kill(play, foe, "a killing blow", who)
    elif result == "blow":
        mark(play, foe, "slowed", "d6.blow", lasts=True)
    elif result == "push back" and who:
        back_away(play, foe, [who], FIGURES.push, "d6.push-back")
        if play.roll(6, purpose="its footing", rule="d6.push-back", who=foe).total >= 5:
            tell(play, "floored", who, foe)
            mark(play, foe, "floored", "d6.push-back")
    for state in ("crippled", "maimed"):
        if told in (state, "disembowelled"):
            mark(play, foe, state, "d6.dismember", lasts=True)


def _dismemberment(play: Play, foe: Character) -> str:
    face = play.roll(6, purpose="what it loses", rule="d6.dismember", who=foe).total
    return "crippled" if face <= 3 else "maimed" if face <= 5 else "disembowelled"


def _break_grip(play: Play, foe: Character) -> None:
    for freed in wounds.let_go(play, foe):
        tell(play, "freed", freed, foe)

"""A human attacks: hand to hand, at one target with a gun, or into a horde."""

from deadlog.engine.core.keys import ConditionKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import battlefield, cast, turn_order
from deadlog.engine.mechanics.changes import afflict, change_store, relieve, take_item
from deadlog.engine.rulebook.keys import AMMO
from deadlog.engine.rulesets.d6 import adds, gear, karma, keys, wounds
from deadlog.engine.rulesets.d6.figures import FIGURES, MELEE, OPENINGS, SECOND_BLOW, WOUNDS
from deadlog.engine.rulesets.d6.wording import because, line
from deadlog.engine.text.words import Words
from deadlog.events.base import GM_WORD
from deadlog.events.fights import Attacked
from deadlog.events.records import Character, Condition, Item

HITS = ("push back", "blow", "dismembering blow", "killing blow")
BURST = 3  # rounds

# The line for each thing that a hit can do to a zombie, short of killing it.
_MAULINGS = {
    "push back": "push-back",
    "blow": "blow",
    "crippled": "crippled",
    "maimed": "maimed",
    "disembowelled": "disembowelled",
}


def told(play: Play, words: Words, result: str) -> Words:
    """A table is also told the `result`: the row that the die came to."""
    if play.state.solo:
        return words
    variants = ["{row} " + variant for variant in words.variants]
    return Words(words.key, variants, {**words.values, "row": line("row", result=result)})


def gap(state: State, one: Character, other: Character) -> int:
    return battlefield.gap(state, one, other, OPENINGS)


def mark(play: Play, who: Character, key: ConditionKey, rule: str, *, lasts: bool = False) -> None:
    afflict(play, who, Condition(key, key, ends_with_fight=not lasts), rule=rule)


def close_in(play: Play, who: Character, target: Character) -> bool:
    """A turn's move toward them. True when that brings them within reach."""
    by = min(adds.speed(who), gap(play.state, who, target))
    # A foe comes at the whole party; a survivor goes out to one foe.
    toward = {other.id: other for other in (target, *(play.state.enemies(who) if who.hostile else ()))}
    battlefield.advance(play, who, list(toward.values()), by, OPENINGS, rule="d6.movement")
    return not gap(play.state, who, target)


def back_away(play: Play, who: Character, others: list[Character], by: int, rule: str) -> None:
    battlefield.advance(play, who, others, -by, OPENINGS, rule=rule)


def retreat(play: Play, who: Character) -> None:
    back_away(play, who, play.state.enemies(who), adds.jog(who), "d6.movement")
    play.say(line("jogs-clear", who=who, feet=adds.jog(who)))


def line_up(play: Play, who: Character) -> None:
    mark(play, who, keys.AIMING, "d6.aim")


def spend_adds(play: Play, who: Character) -> None:
    relieve(play, who, keys.AIMING, rule="d6.aim")
    relieve(play, who, keys.AT_BAY, rule="d6.keep-at-bay")


def _roll(
    play: Play, who: Character, foe: Character, chances: adds.Chances, weapon: Item | None
) -> karma.Roll:
    melee = chances.table == "melee"
    rule = "d6.melee-attack" if melee else "d6.ranged-attack"
    play.emit(Attacked(who=who.id, target=foe.id, weapon=weapon.name if weapon else "", rule=rule))
    made = karma.roll(
        play, who, chances, purpose="attack" if melee else "shot" if chances.jams else "throw", rule=rule
    )
    made = karma.bend(play, made, who)
    deadly = keys.TOUGHNESS in foe.pools and WOUNDS.get(made.result, 0) >= foe.pools[keys.TOUGHNESS].now
    made = karma.bend(play, made, foe, dire=deadly)
    spend_adds(play, who)
    return made


def strike(play: Play, who: Character, foe: Character, *, wall: bool = False) -> None:
    if not wall and not close_in(play, who, foe):
        play.detail(line("moves-toward", who=who, foe=foe, feet=gap(play.state, who, foe)))
        return
    weapon = who.readied("melee")
    made = _roll(play, who, foe, adds.melee(who, foe), weapon)
    severs = weapon is not None and MELEE[weapon.tags[0]].edged and made.face == 6
    if made.result == "miss":
        play.detail(told(play, line("miss", who=who, foe=foe), made.result))
    elif adds.is_head(foe):
        play.routine(line("crushed", who=who, foe=foe))
        wounds.kill(play, foe, because("killing-blow"), who)
    elif severs and made.result == "killing blow" and foe.side == "zombie" and not wall:
        _behead(play, who, foe)
    else:
        land(play, who, foe, "killing blow" if wall and made.result in HITS else made.result)


def _behead(play: Play, who: Character, foe: Character) -> None:
    play.say(told(play, line("severed", who=who, foe=foe), "killing blow"))
    _break_grip(play, foe)
    wounds.kill(play, foe, because("killing-blow"), who)
    head = cast.spawn(play, "head", name="the severed head" if play.state.solo else "")
    if play.state.fight:
        turn_order.join(play, [head])


def rounds(mode: adds.Mode) -> int:
    return BURST if mode == "burst" else 1


def shoot(
    play: Play,
    who: Character,
    foe: Character,
    gun: Item,
    chances: adds.Chances,
    mode: adds.Mode = "",
    *,
    wall: bool = False,
) -> None:
    made = _roll(play, who, foe, chances, gun)
    if made.result == "jam":
        play.say(told(play, line("jam", who=who), "miss and jam"))
        gear.stop(play, who, gun, "jammed")
        return
    battlefield.fire(play, who, gun, rule=adds.gun_rule(gun))
    if who.side == "survivor":
        change_store(
            play, AMMO, 1 - rounds(mode), rule=adds.gun_rule(gun), cause=because("burst"), quiet=True
        )
    if made.result == "miss":
        play.detail(told(play, line("wide", who=who, foe=foe), made.result))
    else:
        finishes = foe.side == "zombie" and (wall or foe.kind == "head")
        land(play, who, foe, "killing blow" if finishes else made.result, shot=True)
    if "bolt-action" in gun.tags:
        gear.stop(play, who, gun, "spent")


def throw(play: Play, who: Character, foe: Character, weapon: Item, chances: adds.Chances) -> None:
    result = _roll(play, who, foe, chances, weapon).result
    take_item(play, who, weapon.id, rule="d6.throw", cause=because("thrown"))
    if result == "miss":
        play.say(told(play, line("clatters", foe=foe), result))
    else:
        land(play, who, foe, "killing blow" if adds.is_head(foe) else result)


def in_range(state: State, who: Character, gun: Item, mode: adds.Mode = "") -> list[Character]:
    seen = (foe for foe in state.enemies(who) if not foe.hidden)
    return [foe for foe in seen if adds.shot(who, gun, gap(state, who, foe), mode)]


def fire_into_horde(play: Play, who: Character, gun: Item, mode: adds.Mode = "") -> None:
    for _ in range(2):
        who = play[who]
        gun, horde = who.items[gun.id], in_range(play.state, who, gun, mode)
        if not horde or gear.stoppage(gun) or not battlefield.has_ammo(play.state, who, rounds(mode)):
            return
        foe = play.pick(horde, purpose="which of the horde", rule="d6.horde-fire")
        if chances := adds.shot(who, gun, gap(play.state, who, foe), mode, horde=True):
            shoot(play, who, foe, gun, chances, mode)


def land(play: Play, who: Character, foe: Character, result: str, *, shot: bool = False) -> None:
    foe = play[foe]
    if result == "keep at bay":
        play.detail(told(play, line("keep-at-bay", who=who, foe=foe), result))
        mark(play, foe, keys.AT_BAY, "d6.keep-at-bay")
    elif foe.side != "zombie":
        play.say(told(play, line("wounded", foe=foe), result))
        wounds.wound(play, foe, WOUNDS[result], because("gunshot" if shot else "blow"), by=who)
    else:
        maul(play, who, foe, result, shot=shot)


def maul(play: Play, who: Character | None, foe: Character, result: str, *, shot: bool = False) -> None:
    """What a hit does to a zombie. With nobody behind it, it is the GM's word and is not told."""
    damaged = not foe.conditions.keys().isdisjoint((keys.SLOWED, keys.CRIPPLED, keys.MAIMED))
    second = who and damaged and result in ("blow", "dismembering blow") and play.state.option(SECOND_BLOW)
    if second:
        result = "killing blow"
    effect = _dismemberment(play, foe) if result == "dismembering blow" else result
    if who and result == "killing blow":
        words = line("second-blow" if second else "head-shot" if shot else "killing-blow", who=who, foe=foe)
        play.routine(told(play, words, result))
    elif who:
        frees = any(foe.id in adds.grips(other) for other in play.state.characters.values())
        tell = play.say if frees or result == "dismembering blow" else play.detail
        tell(told(play, line(_MAULINGS[effect], who=who, foe=foe), result))
    _break_grip(play, foe)
    if result == "killing blow":
        wounds.kill(play, foe, because("killing-blow"), who)
    elif result == "blow":
        mark(play, foe, keys.SLOWED, "d6.blow", lasts=True)
    elif result == "push back" and who:
        back_away(play, foe, [who], FIGURES.push, "d6.push-back")
        if play.roll(6, purpose="its footing", rule="d6.push-back", who=foe).total >= 5:
            play.detail(line("floored", foe=foe))
            mark(play, foe, keys.FLOORED, "d6.push-back")
    for key in (keys.CRIPPLED, keys.MAIMED):
        if effect in (key, "disembowelled"):
            mark(play, foe, key, "d6.dismember", lasts=True)


def hurt(play: Play, who: Character, amount: int, location: str = "") -> None:
    """The GM's word. For a zombie the amount goes up the table of hits."""
    if who.side == "zombie":
        maul(play, None, who, HITS[min(amount, 3)])
    else:
        wounds.wound(play, who, amount, because("wounds"), rule=GM_WORD)


def _dismemberment(play: Play, foe: Character) -> str:
    face = play.roll(6, purpose="what it loses", rule="d6.dismember", who=foe).total
    return "crippled" if face <= 3 else "maimed" if face <= 5 else "disembowelled"


def _break_grip(play: Play, foe: Character) -> None:
    for freed in wounds.let_go(play, foe):
        play.say(line("freed", who=freed))

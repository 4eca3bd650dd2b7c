"""The steps that every attack shares: the roll, the dodge, the location and the damage."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from deadlog.engine.core.keys import AttributeKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.modifiers import Substitute, effects, total
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import can_act, die, location_name
from deadlog.engine.rulesets.zombocalypse.character.conditions import forget
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments, bonus, granted, traits_of
from deadlog.engine.rulesets.zombocalypse.character.skills import stepped
from deadlog.engine.rulesets.zombocalypse.checks import checks, moments
from deadlog.engine.rulesets.zombocalypse.checks.checks import TN, Check, Hand
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment
from deadlog.engine.rulesets.zombocalypse.field import actions, ground
from deadlog.engine.rulesets.zombocalypse.field.weapons import Use
from deadlog.engine.rulesets.zombocalypse.wording import line
from deadlog.engine.text.words import Words, option
from deadlog.events.base import GM_WORD
from deadlog.events.classes import record
from deadlog.events.records import Character, Condition, Modifier
from deadlog.events.rolls import Checked

BY_D12 = (
    *["right_leg"] * 2,
    *["left_leg"] * 2,
    *["torso"] * 3,
    *["right_arm"] * 2,
    *["left_arm"] * 2,
    "head",
)
CALLED_SHOTS = {"torso": 1, "leg": 2, "arm": 3, "head": 4}
CLEAN_HIT = 11
_WITHIN_HOPE = 5  # damage that a Key Benefit might still make up
IN_VIEW = 3  # attackers that anybody can keep track of


@record(slots=True)
class Style:
    """What was chosen before the roll."""

    called: str = ""
    nonlethal: bool = False
    burst: bool = False
    spends: Sequence[str] = ()
    bonus: int = 0
    dodge: bool = True  # false when the target is unaware, or has no room
    free: bool = False  # it costs no action


PLAIN = Style()


def attack_check(who: Character, target: Character, use: Use, style: Style, *more: Modifier) -> Check:
    modifiers = [*more, Modifier("the GM's word", style.bonus, GM_WORD)]
    if aimed := keys.AIMING.level(who):
        modifiers.append(Modifier("aim", min(aimed, use.stat(keys.ACCURACY)), "zomb.aim"))
        modifiers += adjustments(who, "aim", *use.tags)
    if style.nonlethal and not granted(who, "nonlethal"):
        modifiers.append(Modifier("pulling the blow", -2, "zomb.nonlethal"))
    return Check(
        use.skill,
        " ".join(("attack", *use.tags)),
        rule="zomb.called-shot" if style.called else "zomb.attack",
        target=TN + CALLED_SHOTS.get(style.called.rpartition("_")[2], 0),
        modifiers=modifiers,
        other=target,
        spends=style.spends,
    )


def dodge_check(state: State, who: Character, attacker: Character, *, melee: bool) -> Check:
    modifiers = []
    if melee and ground.place(state, attacker, who) >= IN_VIEW:
        modifiers.append(Modifier("blind side", -2, "zomb.blind-side"))
    harriers = [one.id for one in state.characters.values() if state.count(keys.HARRYING.of(one, who.id))]
    if melee and attacker.id in harriers and len(harriers) > 1:
        modifiers.append(Modifier("flanked", -1, "zomb.flank"))
    return Check("acrobatics", "dodge", purpose="Dodge", rule="zomb.dodge", modifiers=modifiers)


def _finds_a_dodge(play: Play, who: Character, attacker: Character) -> bool:
    """It takes their Minor Action, or one that they were not going to use, without asking."""
    state = play.state
    if who.side == "zombie" or not can_act(who):
        return False
    if state.fight is None or who.id not in state.fight.initiative:
        return True
    majors, minors = actions.left(state, who)
    if minors <= 0 and not (majors > 0 and ground.has_had_turn(state, who)):
        text = line("no-dodge", who=who, attacker=attacker)
        moment = Moment({"no-dodge"}, who.id, attacker.id)
        moments.offer(play, moment, lambda: text)
        return moment.again
    actions.take(play, who, "minor")
    return True


def dodged(
    play: Play, attacker: Character, target: Character, check: Check, hand: Hand, hit: Checked
) -> bool:
    if not _finds_a_dodge(play, play[target], attacker):
        return False
    melee = "ranged" not in hand.situation
    answer = dodge_check(play.state, play[target], attacker, melee=melee)
    again = evolve(check, offers=False)
    return not checks.contest(play, play[attacker], again, play[target], answer, rolled=(hand, hit))


def _shifted(play: Play, who: Character, target: Character, face: int, shift: int) -> str:
    """Aim moves the roll by up to `shift`. Against a zombie only the head is worth asking for."""
    within = list(dict.fromkeys(BY_D12[max(0, face - 1 - shift) : face + shift]))
    rolled = BY_D12[face - 1]
    if target.side == "zombie" or play.state.solo:
        if rolled != "head" and "head" in within:
            play.detail(line("aim-finds-head", who=who), "zomb.aim.location")
        return "head" if "head" in within else rolled
    options = [
        option(where, line("location", place=location_name(target, where)))
        for where in within
        if where != rolled
    ]
    text = line("aim-may-shift", place=location_name(target, rolled), who=who)
    return play.offer(text, options, who=who) or rolled


def _called_for(state: State, moment: Moment) -> dict[str, Any]:
    """A Key Benefit that they were ordered to use is offered, and Enter takes it."""
    spends = moments.available(state, moment).values() if state.count(keys.CALLING.of(moment.who)) else ()
    first = next((spend for spend in spends if spend.perk), None)
    return {"perks": [first.perk], "urged": [first.key]} if first else {}


def roll_location(play: Play, who: Character | None, target: Character, tags: Sequence[str] = ()) -> str:
    face, roller = 0, who or target
    moment = Moment({"location", *tags}, roller.id, target.id, again=True)

    def text() -> Words:
        return line("hit-falls", place=location_name(target, BY_D12[moment.amount - 1]))

    while moment.again:
        rolled = play.roll(12, purpose="Location", rule="zomb.hit-location", who=roller, reroll=bool(face))
        face, moment.amount, moment.again = rolled.total, rolled.total, False
        if who and not (target.side == "zombie" and BY_D12[face - 1] == "head"):
            moments.offer(play, moment, text, **_called_for(play.state, moment))
    where = BY_D12[face - 1]
    if who and (aimed := keys.AIMING.level(who)):
        where = _shifted(play, who, target, face, max(0, aimed + bonus(who, "aim-shift", *tags)))
    return where


def locate(play: Play, who: Character, target: Character, use: Use, style: Style, hit: Checked) -> str:
    if target.side == "zombie":
        clean = play.state.option("clean-hit") and hit.total >= CLEAN_HIT and not style.called
        if clean:
            with play.closely(False):  # it explains a roll, and goes untold with it
                play.detail(line("clean-hit"), "zomb.house.clean-hit")
        if clean or keys.FLOORED.on(target):
            return "head"
    if style.called:
        return style.called
    return roll_location(play, who, target, use.tags)


def aiming(who: Character, more: int) -> Condition:
    aimed = keys.AIMING.level(who) + more
    return Condition(keys.AIMING, f"aiming ({aimed})", aimed, ends_with_fight=True)


def stop_aiming(play: Play, who: Character) -> None:
    forget(play, who, keys.AIMING, rule="zomb.aim")


@record(slots=True)
class Damage:
    """The dice of a hit, before they are rolled."""

    situation: frozenset[str]
    meat: int  # the size of the attribute die, or 0
    dice: int
    sides: int
    explodes_on: int  # above `sides` when they never do
    halved: bool
    modifiers: tuple[Modifier, ...]


def damage_of(
    who: Character, target: Character, use: Use, *, lost: int = 0, more: int = 0, burst: bool = False
) -> Damage:
    """`lost` is range increments past the first, and `more` is dice gained or lost some other way."""
    situation = frozenset({"damage", *use.tags, "undead" if target.side == "zombie" else "living"})
    swaps = effects(traits_of(who), situation, Substitute)
    attributes = (keys.MEAT, *(AttributeKey(swap.instead) for _, swap in swaps))
    meat = max(die(who, attribute) for attribute in attributes) if use.meat else 0
    sides = use.stat(keys.SIDES)
    if by := bonus(who, "die-step", *(situation - {"damage"})):
        meat, sides = (size and max(min(size, 4), stepped(size, by)) for size in (meat, sides))
    explodes = use.has("exploding-die") or (use.firearm and not use.has("fuel"))
    modifiers = [
        Modifier(use.item.name, use.stat(keys.BONUS), "zomb.damage.melee"),
        *adjustments(who, *situation),
    ]
    if use.has("spread"):
        modifiers.append(Modifier("spread", -lost, "zomb.tag.spread"))
    dice = use.stat(keys.DICE) + more + burst - (0 if use.has("explosive") else lost)
    top = max(2, sides - burst) if explodes else sides + 1
    return Damage(situation, meat, max(0, dice) if sides > 0 else 0, sides, top, use.fists, tuple(modifiers))


def _throw(play: Play, who: Character, damage: Damage, *, reroll: bool) -> tuple[int, bool]:
    cup, tops = play.cup("Damage", who), []
    exploded: tuple[int, ...] = ()
    modifiers = list(damage.modifiers)
    if damage.meat:
        face = cup.draw(damage.meat)
        tops.append(face == damage.meat)
        modifiers += [Modifier("bare hands", -(face // 2), "zomb.damage.fists")] if damage.halved else []
    for left in range(damage.dice, 0, -1):
        # Without a Meat die nothing wears, so the order of typed faces changes nothing.
        face = cup.draw(damage.sides, 1 if damage.meat else left)
        tops.append(face == damage.sides)
        while face >= damage.explodes_on:
            exploded += (len(cup.faces) - 1,)
            face = cup.draw(damage.sides)
    short = 1 - sum(cup.faces) - total(modifiers)
    modifiers.append(Modifier("at least 1", max(0, short), "zomb.damage.melee"))
    rule = "zomb.damage.melee" if damage.meat else "zomb.damage.ranged"
    rolled = play.record(
        cup, purpose="Damage", rule=rule, who=who, modifiers=modifiers, exploded=exploded, reroll=reroll
    )
    return rolled.total, all(tops)


def _to_drop_it(target: Character, where: str) -> int:
    """The damage past which more would do nothing to a zombie. 0 for anybody else."""
    if not where or target.side != "zombie":
        return 0
    return keys.HEAD.now(target) if where == "head" else keys.FLOORED_BY.of(target)


def roll_damage(
    play: Play, who: Character, target: Character, damage: Damage, where: str = ""
) -> tuple[list[Modifier], bool]:
    """The parts of the damage, and whether every die showed its top face."""
    moment = Moment((damage.situation - {"damage"}) | {"damage-dealt"}, who.id, target.id, again=True)
    need, holding = _to_drop_it(target, where), ground.victim_of(play.state, target) is not None

    def text() -> Words:
        amount = moment.amount
        return line(
            "deals-too-little" if need > amount else "deals", who=who, target=target, amount=amount, need=need
        )

    while moment.again:
        amount, top = _throw(play, who, damage, reroll=bool(moment.taken))
        moment.amount, moment.again = amount + total(moment.parts), False
        if not 0 < need <= moment.amount:
            matters = holding and need - moment.amount <= _WITHIN_HOPE
            moments.offer(play, moment, text, matters=matters, **_called_for(play.state, moment))
    return [Modifier("damage rolled", amount, "zomb.attack"), *moment.parts], top

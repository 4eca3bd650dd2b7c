"""The order of a fight, and one attack from the swing to the damage."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from deadlog.engine.core.keys import Counter
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import battlefield, equipment
from deadlog.engine.mechanics.changes import take_item
from deadlog.engine.mechanics.simple_tactics import Reach
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.ruleset import Initiative
from deadlog.engine.rulesets.unisystem import checks, gear, health, keys, points
from deadlog.engine.rulesets.unisystem.figures import Weapon, figure, quality_of, table
from deadlog.engine.rulesets.unisystem.people import is_down
from deadlog.engine.rulesets.unisystem.wording import because, line
from deadlog.events.fights import Attacked
from deadlog.events.records import Character, Item, Modifier

CROWDS = "crowds"
REACH = Reach(points.speed, partial(table, "openings"), "yards", "uni.speed")


def initiative(play: Play, combatants: Sequence[Character], known: Initiative) -> Initiative:
    ranks = dict(known)
    for who in combatants:
        if who.id not in ranks:
            dexterity = keys.DEXTERITY.of(who)
            parts = [Modifier("Dexterity", dexterity, "uni.initiative")]
            with play.quietly(play.quiet or play.state.solo):
                roll = play.roll(10, who=who, purpose="initiative", rule="uni.initiative", modifiers=parts)
            first = any(quality_of(name).acts_first for name in points.bought_traits(who))
            ranks[who.id] = (int(first), roll.total, dexterity)
    return ranks


def can_dodge(state: State, who: Character) -> bool:
    """The dead have no such instinct, unless they are quick enough to have the skill."""
    able = who.side != "zombie" or keys.DODGE.of(who) > 0
    return able and not is_down(who) and not battlefield.caught_out(state, who)


def multiplier(who: Character, weapon: Weapon) -> int:
    return weapon.times or keys.STRENGTH.of(who)


def mean_damage(who: Character, weapon: Weapon) -> float:
    return (weapon.die + 1) / 2 * multiplier(who, weapon) * (2 if weapon.slashing else 1)


def _earlier(play: Play, counter: Counter) -> int:
    """How often it has already happened to them this round."""
    return play.add(counter) - 1 if play.state.fight and play.state.option(CROWDS) else 0


def _dodged(play: Play, who: Character, attack_total: int) -> bool:
    earlier = _earlier(play, keys.DODGES.of(who))
    again = Modifier("dodging again", earlier * figure("further_dodge"), "uni.crowd")
    return checks.of_skill(who, keys.DODGE, rule="uni.dodge").plus(again).roll(play, attack_total).passed


def _crowd(play: Play, who: Character, target: Character) -> Modifier:
    earlier = _earlier(play, keys.MOBBED.of(target)) if who.side == "zombie" else 0
    return Modifier("the crowd", min(earlier, figure("crowd_most")), "uni.crowd")


def attack(
    play: Play,
    who: Character,
    target: Character,
    item: Item | None,
    *extra: Modifier,
    dodge: bool = True,
    head: bool = False,
    thrown: bool = False,
) -> None:
    who, target, weapon = play[who], play[target], gear.weapon_of(item)
    if thrown:
        weapon = evolve(weapon, skill=keys.THROWING)
    check = checks.of_attack(who, weapon).plus(_crowd(play, who, target), *extra)
    play.emit(Attacked(who=who.id, target=target.id, weapon=item.name if item else "", rule=check.rule))
    if item and weapon.gun:
        battlefield.fire(play, who, item, rule="uni.ammunition")
    elif item and thrown:
        take_item(play, who, item.id, rule=check.rule, cause=because("thrown"))
    else:
        REACH.advance(play, who, [target])
        health.exert(play, who, because("fighting"))
    roll = check.roll(play)
    if roll.failed and thrown:
        play.detail(line("sails-past", weapon=weapon.name, foe=target))
    elif roll.failed:
        play.detail(
            line("wide" if weapon.gun else "grope" if who.side == "zombie" else "miss", who=who, foe=target)
        )
    elif dodge and can_dodge(play.state, target) and _dodged(play, target, roll.total):
        play.detail(line("dodge", who=who, foe=target), "uni.dodge")
    elif who.side == "zombie" and (roll.total >= figure("bite_total") or is_down(target)):
        _bite(play, who, target)
    else:
        _hit(play, who, target, weapon, head)


def _bite(play: Play, who: Character, target: Character) -> None:
    die, times = table("harms")["bite"]
    parts = health.past_armour(target, health.roll_damage(play, who, die, times, f"for x{times}"))
    if not total(parts):
        play.say(line("bites-armour", who=who, target=target), rule="uni.armour")
        return
    deep = health.is_deep(parts)
    told = line("deep-bite" if deep else "nip", who=who, foe=target)
    play.say(told, "warning" if deep else "prose", "uni.bite")
    health.wound(play, target, parts, because("bite"), rule="uni.bite", by=who, bite=True)


def _hit(play: Play, who: Character, target: Character, weapon: Weapon, head: bool) -> None:
    times = multiplier(who, weapon)
    label = f"for x{times}" if weapon.times else f"for Strength x{times}"
    parts = health.roll_damage(play, who, weapon.die, times, label)
    parts = health.past_armour(target, parts, slashing=weapon.slashing)
    if head:
        parts.append(Modifier("to the head", total(parts) * (figure("head_multiplier") - 1), "uni.wall"))
    if total(parts) <= 0:
        play.detail(line("stopped", target=target), "uni.armour")
    elif target.hostile and total(parts) >= keys.LIFE.now(target):
        words = {"who": who, "foe": target, "weapon": weapon.name}
        play.routine(
            line("shot-down" if weapon.gun else "cut-down" if weapon.slashing else "beaten-down", **words)
        )
    elif target.hostile:
        play.detail(line("hit", who=who, foe=target))
    elif who.side == "zombie":
        play.say(line("claw", who=who, foe=target))
    else:
        play.say(line("shot-hurts" if weapon.gun else "blow-hurts", who=who, foe=target))
    cause = equipment.cause_of_wound(who, gun=weapon.gun)
    health.wound(play, target, parts, cause, rule="uni.weapons", by=who)

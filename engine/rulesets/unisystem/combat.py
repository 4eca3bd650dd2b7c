"""The order of a fight, and one attack from the swing to the damage."""

from collections.abc import Sequence

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import battlefield
from deadlog.engine.mechanics.changes import take_item
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.ruleset import Initiative
from deadlog.engine.rulesets.unisystem import checks, gear, health, points
from deadlog.engine.rulesets.unisystem.people import is_down
from deadlog.engine.rulesets.unisystem.tables import Weapon, figure, quality_of, table
from deadlog.events.fights import Attacked
from deadlog.events.records import Character, Item, Modifier

CROWDS = "crowds"
_MISSES = (
    "{who} swings at {foe} and finds only air.",
    "{who} mistimes it, and {foe} keeps coming.",
    "{who} catches {foe} a glancing blow that does nothing.",
)
_WIDE = ("The shot goes past {foe}.", "{who} fires, and something breaks a long way behind {foe}.")
_GROPES = ("{who} paws at {foe} and gets nothing.", "{who} lurches at {foe} and falls short.")
_DODGES = ("{foe} twists out of the way.", "{foe} ducks under it.", "{foe} gives a step, and it is enough.")
_HITS = ("{who} lands one. It does not stop {foe}.", "{who} rocks {foe} back a step.")
_CLAWS = (
    "{who} drags at {foe} until something tears.",
    "{who} rakes {foe} with broken nails.",
    "{who} clubs {foe} with a dead arm.",
    "{who} slams into {foe}.",
)
_DEEP_BITES = (
    "{who} gets its teeth into {foe}, to the bone.",
    "{who} bites deep, and {foe} has to prise it off.",
)
_NIPS = ("{who} bites {foe}, but not deep.", "{who} closes its teeth on {foe}, and gets mostly cloth.")
_CUT_DOWN = (
    "The {weapon} goes in a long way, and {foe} goes down with it.",
    "{who} takes {foe} at the neck.",
    "{who} opens {foe} from collar to ribs.",
    "{who} puts the {weapon} clean through {foe}.",
)
_BEATEN_DOWN = (
    "{who} lays {foe} out flat, and it is for good.",
    "{who} hits {foe} until there is no more need.",
    "Something gives in {foe}, and {who} steps back.",
)
_SHOT_DOWN = ("{who} fires, and {foe} folds at the knees.", "The shot takes {foe} off {their} feet.")


def initiative(play: Play, combatants: Sequence[Character], known: Initiative) -> Initiative:
    ranks = dict(known)
    for who in combatants:
        if who.id not in ranks:
            dexterity = who.attributes["dexterity"]
            parts = [Modifier("Dexterity", dexterity, "uni.initiative")]
            with play.quietly(play.quiet or play.state.solo):
                roll = play.roll(10, who=who, purpose="initiative", rule="uni.initiative", modifiers=parts)
            first = any(quality_of(name).acts_first for name in points.bought_traits(who))
            ranks[who.id] = (int(first), roll.total, dexterity)
    return ranks


def gap(state: State, who: Character, other: Character) -> int:
    return battlefield.gap(state, who, other, table("openings"))


def in_reach(state: State, who: Character, other: Character) -> bool:
    return gap(state, who, other) <= points.speed(who)


def advance(play: Play, who: Character, toward: Sequence[Character]) -> None:
    battlefield.advance(play, who, toward, max(1, points.speed(who)), table("openings"), rule="uni.speed")


def can_dodge(state: State, who: Character) -> bool:
    """The dead have no such instinct, unless they are quick enough to have the skill."""
    able = who.side != "zombie" or who.skills.get("dodge", 0) > 0
    return able and not is_down(who) and not battlefield.caught_out(state, who)


def multiplier(who: Character, weapon: Weapon) -> int:
    return weapon.times or who.attributes["strength"]


def mean_damage(who: Character, weapon: Weapon) -> float:
    return (weapon.die + 1) / 2 * multiplier(who, weapon) * (2 if weapon.slashing else 1)


def _earlier(play: Play, who: Character, tally: str) -> int:
    """How often it has already happened to them this round."""
    return play.tally(who, tally, "round") - 1 if play.state.fight and play.state.option(CROWDS) else 0


def _dodged(play: Play, who: Character, attack_total: int) -> bool:
    earlier = _earlier(play, who, "dodges")
    again = Modifier("dodging again", earlier * figure("further_dodge"), "uni.crowd")
    return checks.of_skill(who, "dodge", rule="uni.dodge").plus(again).roll(play, attack_total).passed


def _crowd(play: Play, who: Character, target: Character) -> Modifier:
    earlier = _earlier(play, target, "mobbed") if who.side == "zombie" else 0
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
        weapon = evolve(weapon, skill="throwing")
    words = {"who": who.name, "foe": target.name, "weapon": weapon.name, "their": target.their}
    check = checks.of_attack(who, weapon).plus(_crowd(play, who, target), *extra)
    play.emit(Attacked(who=who.id, target=target.id, weapon=item.name if item else "", rule=check.rule))
    if item and weapon.gun:
        battlefield.fire(play, who, item, rule="uni.ammunition")
    elif item and thrown:
        take_item(play, who, item.id, rule=check.rule, cause="thrown")
    else:
        advance(play, who, [target])
        health.exert(play, who, "fighting")
    roll = check.roll(play)
    if roll.failed:
        lines: Sequence[str] = _WIDE if weapon.gun else _GROPES if who.side == "zombie" else _MISSES
        lines = ("The {weapon} sails past {foe}.",) if thrown else lines
        play.detail(play.flavour(lines).format(**words))
    elif dodge and can_dodge(play.state, target) and _dodged(play, target, roll.total):
        play.detail(play.flavour(_DODGES).format(**words), "uni.dodge")
    elif who.side == "zombie" and (roll.total >= figure("bite_total") or is_down(target)):
        _bite(play, who, target)
    else:
        _hit(play, who, target, weapon, words, head)


def _bite(play: Play, who: Character, target: Character) -> None:
    die, times = table("harms")["bite"]
    parts = health.past_armour(target, health.roll_damage(play, who, die, times, f"for x{times}"))
    if not total(parts):
        play.say(f"{who.name} bites down on {target.name} and gets a mouthful of armour.", rule="uni.armour")
        return
    deep = total(parts) >= figure("deep_bite")
    told = play.flavour(_DEEP_BITES if deep else _NIPS).format(who=who.name, foe=target.name)
    play.say(told, "warning" if deep else "prose", "uni.bite")
    health.wound(play, target, parts, "a bite", rule="uni.bite", by=who)
    if deep:
        health.risk_infection(play, target)


def _hit(
    play: Play, who: Character, target: Character, weapon: Weapon, words: dict[str, str], head: bool
) -> None:
    times = multiplier(who, weapon)
    label = f"for x{times}" if weapon.times else f"for Strength x{times}"
    parts = health.roll_damage(play, who, weapon.die, times, label)
    parts = health.past_armour(target, parts, slashing=weapon.slashing)
    if head:
        parts.append(Modifier("to the head", total(parts) * (figure("head_multiplier") - 1), "uni.wall"))
    if total(parts) <= 0:
        play.detail(f"It does not get through to {target.name}.", "uni.armour")
    elif target.hostile and total(parts) >= target.pools["life"].now:
        lines: Sequence[str] = _SHOT_DOWN if weapon.gun else _CUT_DOWN if weapon.slashing else _BEATEN_DOWN
        play.say(play.flavour(lines).format(**words))
    elif target.hostile:
        play.detail(play.flavour(_HITS).format(**words))
    else:
        lines = (
            _CLAWS
            if who.side == "zombie"
            else ("{who} shoots {foe}." if weapon.gun else "{who} hits {foe}.",)
        )
        play.say(play.flavour(lines).format(**words))
    cause = "a mauling" if who.side == "zombie" else "a gunshot" if weapon.gun else "a blow"
    health.wound(play, target, parts, cause, rule="uni.weapons", by=who)

"""Fighting hand to hand."""

from attrs import evolve

from deadlog.engine.core.keys import StatKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import change_item, take_item
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import exhausted
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments, bonus, granted
from deadlog.engine.rulesets.zombocalypse.character.skills import TOP_RANK
from deadlog.engine.rulesets.zombocalypse.checks import breath, checks, moments
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment
from deadlog.engine.rulesets.zombocalypse.combat import attacks
from deadlog.engine.rulesets.zombocalypse.combat.attacks import PLAIN, Style
from deadlog.engine.rulesets.zombocalypse.field import actions, ground, noise, weapons
from deadlog.engine.rulesets.zombocalypse.field.weapons import Use
from deadlog.engine.rulesets.zombocalypse.health import damage, wounds
from deadlog.engine.rulesets.zombocalypse.health.damage import Hit
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.engine.text.words import Cause, option
from deadlog.events.errors import Refusal
from deadlog.events.fights import Attacked
from deadlog.events.records import Character, Item, Modifier

ENGAGE_LIMIT = 6
_MASTERED = ("blades", "clubs", "flails", "hefted_weapons", "projectiles", "spears")


def tire(play: Play, who: Character, use: Use) -> None:
    """Once a round, after the weapon's free rounds."""
    if play.state.fight is None or not keys.FATIGUE.on(use.item) or not play.once(keys.FOUGHT.of(who)):
        return
    if play.add(keys.ROUNDS_FOUGHT.of(who)) <= use.stat(keys.FATIGUE) + bonus(who, "free-rounds"):
        return
    parts = [Modifier("fighting", 1, "zomb.fatigue"), *adjustments(who, "fatigue", *use.tags)]
    mastered = use.skill in _MASTERED and who.skills.get(use.skill, 0) >= TOP_RANK
    if use.has("exhausting") and not mastered and not granted(who, "tireless", *use.tags):
        parts.append(Modifier("Exhausting", 1, "zomb.tag.exhausting"))
    breath.lose(play, who, total(parts), rule="zomb.fatigue", cause=because("fighting"), parts=parts)
    if exhausted(play[who]):
        text = line("winded", who=who)
        moments.offer(play, Moment({"winded"}, who.id), lambda: text, matters=True, urged=["second-wind"])


def _adjust(
    play: Play, who: Character, item: Item, stat: StatKey, rule: str, cause: Cause, by: int = 1
) -> int:
    held = play[who].items[item.id]
    left = max(0, held.stats[stat] - by)
    change_item(play, who, evolve(held, stats={**held.stats, stat: left}), rule=rule, cause=cause)
    return left


def wear(play: Play, who: Character, item: Item, by: int = 1) -> None:
    rule, wears = "zomb.durability", item.id in play[who].items and keys.DURABILITY.on(item)
    if wears and not _adjust(play, who, item, keys.DURABILITY, rule, because("wear"), by):
        play.say(line("weapon-breaks", who=who, item=item), rule=rule)
        held = play[who].items[item.id]
        if held.count > 1:
            stats = {**held.stats, keys.DURABILITY: weapons.rows()[held.kind]["stats"][keys.DURABILITY]}
            spare = evolve(held, count=held.count - 1, stats=stats)
            change_item(play, who, spare, rule=rule, cause=because("spare"))
        else:
            take_item(play, who, item.id, rule=rule, cause=because("broken"), quiet=True)


def burn_fuel(play: Play, who: Character, use: Use) -> None:
    held, rule = play[who].items.get(use.item.id), "zomb.tag.fuel"
    if use.has("fuel") and held and keys.TANK.of(held):
        burnt = checks.save(play, who, "brains", "", "Fuel", rule=rule).failed
        if burnt and not _adjust(play, who, use.item, keys.TANK, rule, because("fuel")):
            play.say(line("out-of-fuel", who=who, item=use.item))


def unusable(who: Character, use: Use) -> str:
    if weapons.broken(use.item):
        return f"The {use.item.name} is broken."
    if use.item.id in who.items and not weapons.carried(who.items[use.item.id]):
        return f"The {use.item.name} has been thrown. Pick it up first: act {who.id} retrieve {use.item.id}"
    if use.has("fuel") and use.stat(keys.TANK, 1) <= 0:
        return f"The {use.item.name} is out of fuel."
    return "" if wounds.working_arms(who) else f"{who.name} cannot use either arm."


def at_hand(who: Character) -> Use:
    """Their melee weapon, or their fists when it is of no use."""
    use = weapons.in_hand(who)
    return weapons.fists() if unusable(who, use) else use


def attacks_left(state: State, who: Character, use: Use) -> int:
    """What remains of the one Skill Action a round that a perk multiplies."""
    allowed = max([1, *(part.amount for part in adjustments(who, "attacks", *use.tags))])
    made = state.count(keys.BLOWS.of(who))
    return max(0, allowed - made) if made else 0


def _pay(play: Play, who: Character, use: Use, style: Style) -> None:
    if style.free or attacks_left(play.state, who, use):
        actions.take(play, who, "free")
        counts = not style.free
    else:
        actions.take(play, who, "skill")
        counts = not play.state.count(keys.BLOWS.of(who)) and bool(adjustments(who, "attacks", *use.tags))
    if counts and play.state.fight:
        play.add(keys.BLOWS.of(who))


def _wrap(play: Play, who: Character, target: Character, use: Use) -> bool:
    """Trip or disarm in place of damage."""
    rule, held = "zomb.tag.wraps", target.readied("melee") or target.readied("gun")
    options = [option("trip", line("trip"))]
    options += [option("disarm", line("disarm", item=held))] if held else []
    text = line("wraps-round", item=use.item, target=target)
    if play.state.solo or not (choice := play.offer(text, options, who=who)):
        return False
    if not checks.contest(play, who, Check("meat", rule=rule), target, Check("meat", rule=rule, save=True)):
        play.say(line("pulls-free", target=target, item=use.item))
    elif held and choice == "disarm":
        change_item(play, target, evolve(held, ready=False), rule=rule, cause=because("disarmed"))
        play.say(line("disarms", who=who, item=held, target=target))
    else:
        wounds.knock_down(play, target, rule=rule)
        play.say(line("trips", who=who, target=target))
    return True


def strike(play: Play, who: Character, target: Character, use: Use, style: Style = PLAIN) -> None:
    if why := unusable(who, use):
        raise Refusal(why)
    ground.must_reach(play.state, who, target, use.reach)
    if ground.place(play.state, who, target) >= ENGAGE_LIMIT:
        raise Refusal(f"Six are on {target.name} already, and there is no room for more.")
    _pay(play, who, use, style)
    ground.engage(play, who, target)
    play.emit(Attacked(who=who.id, target=target.id, weapon=use.item.name, rule="zomb.attack"))
    _swing(play, play[who], target, use, style)
    attacks.stop_aiming(play, who)
    burn_fuel(play, who, use)
    tire(play, who, use)
    if use.has("noise"):
        noise.make(play, use.stat(keys.NOISE_RATING))


def _swing(play: Play, who: Character, target: Character, use: Use, style: Style) -> None:
    check = attacks.attack_check(who, target, use, style)
    hand = checks.prepare(play, who, check)
    result = checks.roll(play, who, check, hand)
    if result.failed:
        play.detail(line("miss", who=who, target=target, weapon=use.item.name))
    elif style.dodge and attacks.dodged(play, who, target, check, hand, result):
        play.detail(line("dodged", who=who, target=target))
    elif not (use.has("wraps") and _wrap(play, who, target, use)):
        target = wounds.who_takes_it(play, who, play[target])
        where = "" if style.nonlethal else attacks.locate(play, who, target, use, style, result)
        parts, top = attacks.roll_damage(play, who, target, attacks.damage_of(who, target, use), where)
        if style.nonlethal:
            damage.inflict(play, target, Hit(parts, (), because("beating"), who, manner="pulled"))
        else:
            damage.inflict(play, target, Hit(parts, (where,), because("blow"), who, weapon=use.item.name))
        if top:
            wear(play, who, use.item)

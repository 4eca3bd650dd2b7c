"""One attack, from the swing to the wound."""

from collections.abc import Sequence

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import battlefield, equipment
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body, checks, gear, sync
from deadlog.engine.rulesets.undead_survival.character.checks import Grade
from deadlog.engine.rulesets.undead_survival.combat import turns
from deadlog.engine.rulesets.undead_survival.figures import figure
from deadlog.engine.rulesets.undead_survival.health import infection, wounds
from deadlog.engine.rulesets.undead_survival.wording import because, line, odds
from deadlog.engine.text.words import Cause, option
from deadlog.events.fights import Attacked
from deadlog.events.records import Character, Condition, Item, Modifier
from deadlog.events.rolls import Checked

DODGE, FIGHT_BACK, ASK = "dodge", "fight-back", "ask"
OUTNUMBERED = "outnumbered"


def attack_check(who: Character, target: Character, weapon: gear.Weapon) -> checks.Check:
    check = evolve(checks.of(who, weapon.skill), second_try="failed attack")
    if keys.COVER.on(target):
        check = check.plus(Modifier("cover", figure("cover"), "undead.actions"))
    if keys.FALLEN.on(target) and not weapon.gun:
        check = check.plus(Modifier("target on the floor", -figure("fallen"), "undead.fumble"))
    return check.plus(*body.modifiers(target, {"hunted"})) if who.side == "zombie" else check


def _outnumbering(play: Play, who: Character, target: Character) -> Modifier:
    counts = who.side == "zombie" and play.state.fight and play.state.option(OUTNUMBERED)
    earlier = play.add(keys.SET_UPON.of(target)) - 1 if counts else 0
    return Modifier("outnumbered", min(2, earlier) * figure("outnumbered"), "undead.outnumbered")


def counter(who: Character, attacker: Character) -> checks.Check:
    check = attack_check(who, attacker, gear.weapon_of(who, who.readied("melee")))
    return evolve(check, purpose="fighting back", rule="undead.fight-back")


def can_defend(state: State, who: Character) -> bool:
    return who.side != "zombie" and not body.is_down(who) and not turns.surprised(state, who)


def _defence(play: Play, who: Character, attacker: Character, chosen: str) -> str:
    if not can_defend(play.state, who):
        return ""
    if keys.CRISIS.on(who):
        return DODGE
    chosen = chosen or FIGHT_BACK * play.state.count(keys.STANDING_FAST.of(who))
    order = chosen or who.details.get(keys.DEFENCE, DODGE if play.state.solo or who.hostile else ASK)
    if order != ASK:
        return order
    dodge = line("choose-dodge", who=who).noting(odds("to-dodge", checks.of(who, keys.DODGE).chance))
    back = line("choose-fight-back", who=who).noting(odds("to-fight-back", counter(who, attacker).chance))
    options = [option(DODGE, dodge, "careful"), option(FIGHT_BACK, back, "bold")]
    return play.ask(line("ask-defence", who=who, attacker=attacker), options, who=who)


def attack(
    play: Play,
    who: Character,
    target: Character,
    item: Item | None,
    *extra: Modifier,
    defence: str = "",
    wall: bool = False,
) -> None:
    who, target = play[who], play[target]
    weapon = gear.weapon_of(who, item)
    play.emit(Attacked(who=who.id, target=target.id, weapon=item.name if item else "", rule="undead.actions"))
    if item and weapon.gun:
        battlefield.fire(play, who, item, rule="undead.failure-cost")
        if play.state.fight:
            play.add(keys.FIRED.of(who, item.id))
    else:
        turns.REACH.advance(play, who, [target])
        relieve(play, who, keys.COVER, rule="undead.actions")
    defence = "" if weapon.gun else _defence(play, target, who, defence)
    roll = attack_check(who, target, weapon).plus(_outnumbering(play, who, target), *extra).roll(play)
    relieve(play, who, keys.OBSERVED, rule="undead.actions")
    answer = None
    if defence == FIGHT_BACK:
        answer = counter(target, play[who]).roll(play)
        relieve(play, target, keys.OBSERVED, rule="undead.actions")
    elif defence == DODGE and roll.passed:
        answer = checks.of(target, keys.DODGE, rule="undead.dodge").roll(play)
    if answer and defence == FIGHT_BACK and checks.grade(answer) > checks.grade(roll):
        play.detail(line("fights-back", target=target), "undead.fight-back")
        _land(play, target, who, gear.weapon_of(target, target.readied("melee")), answer)
    elif answer and defence == DODGE and answer.passed:
        play.detail(line("dodge", who=who, foe=target), "undead.dodge")
    elif roll.passed:
        _land(play, who, target, weapon, roll, wall)
    else:
        play.detail(
            line("wide" if weapon.gun else "lunge" if who.side == "zombie" else "miss", who=who, foe=target)
        )
    _mishap(play, roll, item if weapon.gun else None)
    if answer:
        _mishap(play, answer, None)


def _mishap(play: Play, roll: Checked, gun: Item | None) -> None:
    who, rule = play[roll.who], "undead.fumble"
    if body.is_down(who):
        return
    if gun and checks.fumbled(play, roll, line("would-jam", gun=gun)):
        play.say(line("jams", who=who, gun=gun), rule=rule)
        jammed = Condition(
            keys.JAMMED.about(gun.id), f"{gun.name} jammed", ends_with_fight=bool(play.state.fight)
        )
        afflict(play, who, jammed, rule=rule)
    elif not gun and checks.fumbled(play, roll, line("would-fall", who=who)):
        (play.detail if who.hostile else play.say)(line("fall", who=who), rule=rule)
        if play.state.fight:
            afflict(play, who, Condition(keys.FALLEN, "on the floor", ends_with_fight=True), rule=rule)


def _damage(play: Play, who: Character, weapon: gear.Weapon, roll: Checked, wall: bool) -> list[Modifier]:
    dice, parts = weapon.dice, []
    telling = wall or checks.exceptional(roll)
    if telling:
        label, rule = (
            ("from above", "undead.wall") if wall else ("for an exceptional hit", "undead.exceptional")
        )
        parts.append(Modifier(label, dice.top, rule))
    if roll.outcome == "critical" and not telling:
        parts.append(Modifier("for a critical hit", dice.top, "undead.critical"))
    else:
        parts.append(
            Modifier(f"from {dice}", dice.roll(play, who, "damage", "undead.weapons"), "undead.weapons")
        )
    if not weapon.gun:
        bonus = body.bulk(who)[0].roll(play, who, "Damage Bonus", "undead.damage-bonus")
        parts += [Modifier("Damage Bonus", bonus, "undead.damage-bonus"), *body.modifiers(who, {"damage"})]
        if charge := sync.react(play, who, "hit"):
            parts.append(charge)
    return parts


def _land(
    play: Play, who: Character, target: Character, weapon: gear.Weapon, roll: Checked, wall: bool = False
) -> None:
    parts = wounds.softened(play, target, _damage(play, who, weapon, roll, wall))
    bite = who.side == "zombie" and checks.grade(roll) >= Grade.EXCEPTIONAL
    if not total(parts):
        play.detail(line("stopped", target=target), "undead.armour")
        return
    if not target.hostile:
        told = line("bite" if bite else "maul" if who.side == "zombie" else "hurt", who=who, foe=target)
        play.say(told, "warning" if bite else "prose")
    elif total(parts) >= keys.HP.now(target):
        play.routine(line("shot" if weapon.gun else "kill", who=who, foe=target))
    else:
        play.detail(line("winged" if weapon.gun else "hit", who=who, foe=target))
    cause = because("bite") if bite else equipment.cause_of_wound(who, gun=weapon.gun)
    strike(play, who, target, parts, cause, rule="undead.damage", critical=roll.outcome == "critical")
    if bite:
        infection.expose(play, target)
    if not weapon.gun and play[who].in_play and (thorns := sync.react(play, target, "struck")):
        strike(
            play, target, who, wounds.softened(play, who, [thorns]), because("capability"), rule=thorns.rule
        )
        if not play[who].in_play:
            play.say(line("burnt", who=who))


def strike(
    play: Play,
    who: Character,
    target: Character,
    parts: Sequence[Modifier],
    cause: Cause,
    *,
    rule: str,
    critical: bool = False,
) -> None:
    wounds.wound(play, target, parts, cause, rule=rule, by=who, critical=critical)
    if (
        play[target].fate == "dead"
        and body.lost(play[who], keys.HP)
        and (meal := sync.react(play, who, "killed"))
    ):
        wounds.heal(play, who, [meal], because("power", name=meal.label), rule=meal.rule)

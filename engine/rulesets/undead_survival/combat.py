"""The order of a fight, its actions, and one attack from the swing to the wound."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import battlefield
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.ruleset import Initiative
from deadlog.engine.rulesets.undead_survival import body, checks, gear, infection, sync, wounds
from deadlog.engine.rulesets.undead_survival.checks import Grade
from deadlog.engine.rulesets.undead_survival.tables import figure, table
from deadlog.engine.text.words import percent
from deadlog.events.fights import Attacked
from deadlog.events.records import Character, Condition, Item, Modifier, Option
from deadlog.events.rolls import Checked

DODGE, FIGHT_BACK, ASK = "dodge", "fight-back", "ask"
OUTNUMBERED = "outnumbered"
_READY_GUN = 50
_LINES = {
    "miss": (
        "{who} swings, and {foe} is already past it.",
        "{who} cannot find the opening.",
        "{who} swings too early.",
    ),
    "wide": ("The shot misses {foe}. The noise does not.", "{who} fires wide."),
    "lunge": ("{who} throws itself at {foe} and misses.", "{who} snaps at the air by {foe}'s face."),
    "dodge": (
        "{foe} gets out from under it.",
        "{foe} falls back, just far enough.",
        "It misses {foe} by a sleeve.",
    ),
    "hit": ("{who} connects, and {foe} barely notices.", "{who} knocks {foe} sideways."),
    "winged": ("The shot spins {foe} half round. It is not enough.", "{who} hits {foe}, too low."),
    "fall": (
        "{who} slips, and is on the floor.",
        "{who} overreaches and lands on one knee.",
        "Something rolls under {who}'s heel.",
    ),
    "maul": (
        "{who} tears at {foe}.",
        "{who} gets a fistful of {foe} and pulls.",
        "{who} drives {foe} backward.",
    ),
    "bite": ("{who} bites {foe}, and hangs on.", "{who} finds {foe}'s forearm with its teeth."),
    "hurt": ("{who} hits {foe}.",),
    "kill": (
        "{who} brings {foe} down, and makes sure.",
        "{who} finishes {foe}.",
        "{who} strikes, and {foe} stops all at once.",
        "{who} backs {foe} into a corner, and only {who} comes out.",
        "It takes {who} everything, but {foe} does not get up.",
        "{who} waits for {foe} to lunge, and meets it.",
    ),
    "shot": (
        "{who} fires, and {foe} sits down hard.",
        "The shot turns {foe} half round, and that is the end.",
    ),
}


def _line(play: Play, kind: str, who: Character, foe: Character) -> str:
    return play.flavour(_LINES[kind]).format(who=who.name, foe=foe.name)


def initiative(state: State, combatants: Sequence[Character]) -> Initiative:
    def rank(who: Character) -> tuple[int, ...]:
        gun = gear.loaded_gun(state, who)
        speed = 5 * who.attributes["dex"] + _READY_GUN * bool(gun) + body.bonus(who, "initiative")
        return speed, who.skills.get(gear.weapon_of(who, gun or who.readied("melee")).skill, 0)

    return {who.id: rank(who) for who in combatants}


def gap(state: State, who: Character, other: Character) -> int:
    return battlefield.gap(state, who, other, table("openings"))


def in_reach(state: State, who: Character, other: Character) -> bool:
    return gap(state, who, other) <= body.move(who)


def advance(play: Play, who: Character, toward: Sequence[Character], metres: int = 0) -> None:
    battlefield.advance(
        play, who, toward, metres or body.move(who), table("openings"), rule="undead.movement"
    )


def surprised(state: State, who: Character) -> bool:
    return battlefield.caught_out(state, who) and not state.tally(who.id, "forewarned", "fight")


def hindrance(state: State, who: Character) -> str:
    """Why they cannot act at all just now."""
    if body.is_down(who):
        return "is unconscious"
    if "crisis" in who.conditions:
        return "is in a crisis"
    if "lulled" in who.conditions:
        return "stands listening"
    return "was surprised" if surprised(state, who) else ""


def has_acted(state: State, who: Character) -> bool:
    return bool(state.fight and state.tally(who.id, "major", "round"))


def take_action(play: Play, who: Character) -> None:
    if play.state.fight:
        play.tally(who, "major", "round")


def turn_began(play: Play, who: Character) -> None:
    """Being stunned costs the minor action, and so does getting up."""
    if relieve(play, who, "stunned", rule="undead.sequela.head") or relieve(
        play, who, "fallen", rule="undead.fumble"
    ):
        play.tally(who, "minor", "round")


def reload(play: Play, who: Character, gun: Item) -> None:
    cleared = relieve(play, who, f"jammed:{gun.id}", rule="undead.actions")
    play.set_tally(who, f"shots {gun.id}", "fight", 0)
    play.detail(f"{who.name} {'clears' if cleared else 'reloads'} the {gun.name}.", "undead.actions")


def take_cover(play: Play, who: Character) -> None:
    if "cover" not in play[who].conditions:
        afflict(play, who, Condition("cover", "in cover", ends_with_fight=True), rule="undead.actions")
        play.say(f"{who.name} gets behind something solid.")


def attack_check(who: Character, target: Character, weapon: gear.Weapon) -> checks.Check:
    check = checks.of(who, weapon.skill)
    if "cover" in target.conditions:
        check = check.plus(Modifier("cover", figure("cover"), "undead.actions"))
    if "fallen" in target.conditions and not weapon.gun:
        check = check.plus(Modifier("target on the floor", -figure("fallen"), "undead.fumble"))
    return check.plus(*body.modifiers(target, {"hunted"})) if who.side == "zombie" else check


def _outnumbering(play: Play, who: Character, target: Character) -> Modifier:
    counts = who.side == "zombie" and play.state.fight and play.state.option(OUTNUMBERED)
    earlier = play.tally(target, "set upon", "round") - 1 if counts else 0
    return Modifier("outnumbered", min(2, earlier) * figure("outnumbered"), "undead.outnumbered")


def _counter(who: Character) -> checks.Check:
    weapon = gear.weapon_of(who, who.readied("melee"))
    return checks.of(who, weapon.skill, "fighting back", "undead.fight-back")


def can_defend(state: State, who: Character) -> bool:
    return who.side != "zombie" and not body.is_down(who) and not surprised(state, who)


def _defence(play: Play, who: Character, attacker: Character, chosen: str) -> str:
    if not can_defend(play.state, who):
        return ""
    if "crisis" in who.conditions:
        return DODGE
    order = chosen or who.details.get("defence", DODGE if play.state.solo or who.hostile else ASK)
    if order != ASK:
        return order
    options = [
        Option(DODGE, f"Dodge ({percent(checks.of(who, 'dodge').chance)}: any pass avoids it)", "careful"),
        Option(
            FIGHT_BACK,
            f"Fight back ({percent(_counter(who).chance)}: the better success does its damage)",
            "bold",
        ),
    ]
    return play.ask(f"How does {who.name} meet {attacker.name}?", options, who=who)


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
            play.tally(who, f"shots {item.id}", "fight")
    else:
        advance(play, who, [target])
        relieve(play, who, "cover", rule="undead.actions")
    defence = "" if weapon.gun else _defence(play, target, who, defence)
    roll = attack_check(who, target, weapon).plus(_outnumbering(play, who, target), *extra).roll(play)
    relieve(play, who, "observed", rule="undead.actions")
    answer = None
    if defence == FIGHT_BACK:
        answer = _counter(target).roll(play)
    elif defence == DODGE and roll.passed:
        answer = checks.of(target, "dodge", rule="undead.dodge").roll(play)
    if answer and defence == FIGHT_BACK and checks.grade(answer) > checks.grade(roll):
        play.detail(f"{target.name} meets it head on.", "undead.fight-back")
        _land(play, target, who, gear.weapon_of(target, target.readied("melee")), answer)
    elif answer and defence == DODGE and answer.passed:
        play.detail(_line(play, "dodge", who, target), "undead.dodge")
    elif roll.passed:
        _land(play, who, target, weapon, roll, wall)
    else:
        play.detail(
            _line(play, "wide" if weapon.gun else "lunge" if who.side == "zombie" else "miss", who, target)
        )
    _mishap(play, roll, item if weapon.gun else None)
    if answer:
        _mishap(play, answer, None)


def _mishap(play: Play, roll: Checked, gun: Item | None) -> None:
    who, rule = play[roll.who], "undead.fumble"
    if body.is_down(who):
        return
    if gun and checks.fumbled(play, roll, f"the {gun.name} jams"):
        play.say(f"{who.name}'s {gun.name} jams.", rule=rule)
        afflict(
            play,
            who,
            Condition(f"jammed:{gun.id}", f"{gun.name} jammed", ends_with_fight=bool(play.state.fight)),
            rule=rule,
        )
    elif not gun and checks.fumbled(play, roll, f"{who.name} falls"):
        (play.detail if who.hostile else play.say)(_line(play, "fall", who, who), rule=rule)
        if play.state.fight:
            afflict(play, who, Condition("fallen", "on the floor", ends_with_fight=True), rule=rule)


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
        play.detail(f"It does not get through to {target.name}.", "undead.armour")
        return
    if not target.hostile:
        kind = "bite" if bite else "maul" if who.side == "zombie" else "hurt"
        play.say(_line(play, kind, who, target), "warning" if bite else "prose")
    elif total(parts) >= target.pools["hp"].now:
        play.say(_line(play, "shot" if weapon.gun else "kill", who, target))
    else:
        play.detail(_line(play, "winged" if weapon.gun else "hit", who, target))
    cause = (
        "a bite" if bite else "a mauling" if who.side == "zombie" else "a gunshot" if weapon.gun else "a blow"
    )
    strike(play, who, target, parts, cause, rule="undead.damage", critical=roll.outcome == "critical")
    if bite:
        infection.expose(play, target)
    if not weapon.gun and play[who].in_play and (thorns := sync.react(play, target, "struck")):
        strike(play, target, who, [thorns], "a capability", rule=thorns.rule)
        if not play[who].in_play:
            play.say(f"{who.name} goes down smoking.")


def strike(
    play: Play,
    who: Character,
    target: Character,
    parts: Sequence[Modifier],
    cause: str,
    *,
    rule: str,
    critical: bool = False,
) -> None:
    wounds.wound(play, target, parts, cause, rule=rule, by=who, critical=critical)
    if (
        play[target].fate == "dead"
        and body.lost(play[who], "hp")
        and (meal := sync.react(play, who, "killed"))
    ):
        wounds.heal(play, who, [meal], meal.label, rule=meal.rule)

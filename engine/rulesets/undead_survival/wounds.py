"""Losing and regaining HP: the tiers, the sequelae, collapse and Dying."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.mechanics import deadlines
from deadlog.engine.mechanics.changes import afflict, drain, refill, relieve
from deadlog.engine.rulebook.modifiers import total, working
from deadlog.engine.rulebook.vocabulary import Harm
from deadlog.engine.rulesets.undead_survival import body, checks, gear, infection, legacy, sync
from deadlog.engine.rulesets.undead_survival.tables import LOCATIONS, damage_type, table
from deadlog.engine.text.words import percent
from deadlog.events.characters import DamageTaken, Healed
from deadlog.events.records import Character, Condition, Modifier

SERIOUS, MAJOR = 6, 12
_SEQUELAE = {
    "arm": ("maimed arm", "{name}'s arm hangs wrong."),
    "leg": ("maimed leg", "{name}'s leg will hardly take weight."),
    "torso": ("torn torso", "Something is torn under {name}'s ribs."),
    "head": ("concussed", "{name} reels, and the room will not hold still."),
}


def tier(damage: int) -> str:
    return "Major" if damage >= MAJOR else "Serious" if damage >= SERIOUS else "Light"


def softened(play: Play, who: Character, damage: Sequence[Modifier]) -> list[Modifier]:
    """The blow, less armour and whatever a capability takes off it, and never below nothing."""
    parts = list(damage)
    if total(parts) < 0:
        parts.append(Modifier("never below 0", -total(parts), "undead.damage"))
    for layer in gear.armour(who):
        parts.append(Modifier(layer.label, -min(layer.amount, total(parts)), layer.rule))
    if total(parts) and (plate := sync.react(play, who, "wounded")):
        parts.append(Modifier(plate.label, -min(plate.amount, total(parts)), plate.rule))
    return parts


def wound(
    play: Play,
    who: Character,
    parts: Sequence[Modifier],
    cause: str,
    *,
    rule: str,
    by: Character | None = None,
    location: str = "",
    critical: bool = False,
) -> None:
    """One blow. Its tier goes by its own size, whatever HP were left to take."""
    who, damage = play[who], total(parts)
    if damage <= 0 or not who.in_play:
        return
    before = who.pools["hp"].now
    drain(
        play,
        DamageTaken,
        who,
        "hp",
        damage,
        rule=rule,
        cause=cause,
        parts=working(parts),
        location=location,
        attacker=by.id if by else "",
    )
    if who.hostile and damage >= before:
        legacy.die(play, who, cause, by, rule="undead.foes")
        return
    play.set_tally(who, "treated", "day", 0)
    if play.state.setup.gm or (damage >= SERIOUS and not who.hostile):
        play.say(f"It is a {tier(damage)} Wound.", rule="undead.wound-tiers")
    if damage >= MAJOR:
        location = (
            location
            or LOCATIONS[play.roll(4, who=who, purpose="where it lands", rule="undead.sequela").total - 1]
        )
        if critical and location == "head":
            play.say(f"It takes {who.name} in the head.", "warning", "undead.head-critical")
            legacy.die(play, who, cause, by, rule="undead.head-critical")
            return
        _maim(play, who, location)
    settle(play, who, before, cause)
    infection.stress(play, who)


def _maim(play: Play, who: Character, location: str) -> None:
    (label, line), rule = _SEQUELAE[location], f"undead.sequela.{location}"
    play.say(line.format(name=who.name), rule=rule)
    afflict(play, who, Condition(body.SEQUELA + location, label), rule=rule)
    if location == "head" and play.state.fight:
        afflict(play, who, Condition("stunned", "stunned", ends_with_fight=True), rule=rule)


def settle(play: Play, who: Character, before: int, cause: str) -> None:
    """What follows from having had `before` HP a moment ago."""
    who = play[who]
    if who.pools["hp"].now > 0 or "dying" in who.conditions:
        return
    if who.hostile:
        legacy.die(play, who, cause, rule="undead.foes")
    elif pulse := sync.react(play, who, "emptied"):
        heal(play, who, [pulse], pulse.label, rule=pulse.rule)
    elif before > 0 and not body.sequelae(who):
        play.say(f"{who.name} has nothing left, and collapses.", "warning", "undead.collapse")
    else:
        afflict(play, who, Condition("dying", "Dying", subject=cause), rule="undead.dying")
        danger = f"{who.name} is Dying: {odds_of_death(who)} to die in each round without first aid."
        play.say(f"{who.name} is down, and the blood keeps coming.", "warning", "undead.dying")
        if checks.offer_fortune(play, who, danger, "stabilise"):
            relieve(play, who, "dying", rule="undead.fortune")


def _holding_on(who: Character) -> checks.Check:
    return checks.raw(who, "con", "holding on", "undead.dying")


def odds_of_death(who: Character) -> str:
    return percent(1 - _holding_on(who).chance)


def cling_on(play: Play, who: Character, rounds: int = 1) -> None:
    for _ in range(rounds):
        who = play[who]
        if not who.in_play or "dying" not in who.conditions:
            return
        if _holding_on(who).roll(play).failed:
            legacy.die(play, who, who.conditions["dying"].subject, rule="undead.dying")


def heal(play: Play, who: Character, parts: Sequence[Modifier], cause: str, *, rule: str) -> None:
    was_down = body.is_down(play[who])
    if refill(play, Healed, who, "hp", total(parts), rule=rule, cause=cause, parts=working(parts)):
        mend(play, who, rule=rule)
    if was_down and not body.is_down(play[who]):
        play.say(f"{who.name} comes round.", rule="undead.collapse")


def mend(play: Play, who: Character, *, rule: str) -> None:
    who = play[who]
    if who.pools["hp"].now > 0:
        relieve(play, who, "dying", rule=rule)
    for sequela in () if body.lost(who, "hp") else body.sequelae(who):
        relieve(play, who, sequela, rule="undead.recovery")


def typed_damage(play: Play, who: Character, kind: str) -> list[Modifier]:
    rule = "undead.damage-types"
    return [Modifier(f"{kind} damage", damage_type(kind).roll(play, who, f"{kind} damage", rule), rule)]


def harm(play: Play, who: Character, kind: Harm, cause: str) -> None:
    if not who.in_play:
        return
    parts = typed_damage(play, who, table("harms")[kind])
    if kind not in ("illness", "cold", "fall"):
        parts = softened(play, who, parts)
    if kind == "illness":
        deadlines.fall_ill(play, who, rule="undead.harm")
    wound(play, who, parts, cause, rule="undead.harm")
    if kind == "bite" and total(parts):
        infection.expose(play, who)

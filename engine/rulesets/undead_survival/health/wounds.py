"""Losing and regaining HP: the tiers, the sequelae, collapse and Dying."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.mechanics import deadlines, equipment, vitality
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.rulebook.keys import TREATED
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.vocabulary import Harm
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body, checks, gear, sync
from deadlog.engine.rulesets.undead_survival.figures import LOCATIONS, damage_type, table
from deadlog.engine.rulesets.undead_survival.health import infection, legacy
from deadlog.engine.rulesets.undead_survival.wording import LINES, because, line
from deadlog.engine.text.words import Cause
from deadlog.events.records import Character, Condition, Modifier

SERIOUS, MAJOR = 6, 12
# The label of each, and the key of its line.
_SEQUELAE = {
    "arm": ("maimed arm", "maimed-arm"),
    "leg": ("maimed leg", "maimed-leg"),
    "torso": ("torn torso", "torn-torso"),
    "head": ("concussed", "concussed"),
}


def tier(damage: int) -> str:
    return "Major" if damage >= MAJOR else "Serious" if damage >= SERIOUS else "Light"


def softened(play: Play, who: Character, damage: Sequence[Modifier]) -> list[Modifier]:
    """The blow, less armour and whatever a capability takes off it, and never below nothing."""
    parts = list(damage)
    if total(parts) < 0:
        parts.append(Modifier("never below 0", -total(parts), "undead.damage"))
    parts = equipment.soaked(parts, gear.armour(who))
    if total(parts) and (plate := sync.react(play, who, "wounded")):
        parts = equipment.soaked(parts, [plate])
    return parts


def wound(
    play: Play,
    who: Character,
    parts: Sequence[Modifier],
    cause: Cause,
    *,
    rule: str,
    by: Character | None = None,
    location: str = "",
    critical: bool = False,
    blow: bool = True,
) -> None:
    """Only a `blow` has a tier, which goes by its own size, whatever HP were left to take."""
    who, damage = play[who], total(parts)
    if damage <= 0 or not who.in_play:
        return
    before = keys.HP.now(who)
    vitality.lose(play, who, keys.HP, parts, cause, rule, by, location=location)
    if who.hostile and damage >= before:
        legacy.die(play, who, cause, by, rule="undead.foes")
        return
    if not blow:
        settle(play, who, before, cause)
        return
    play.set(TREATED.of(who), 0)
    if play.state.setup.gm or (damage >= SERIOUS and not who.hostile):
        play.say(line("tier", tier=tier(damage)), rule="undead.wound-tiers")
    if damage >= MAJOR:
        location = (
            location
            or LOCATIONS[play.roll(4, who=who, purpose="where it lands", rule="undead.sequela").total - 1]
        )
        if critical and location == "head":
            play.say(line("head-critical", who=who), "warning", "undead.head-critical")
            legacy.die(play, who, cause, by, rule="undead.head-critical")
            return
        _maim(play, who, location)
    settle(play, who, before, cause)
    infection.stress(play, who)


def _maim(play: Play, who: Character, location: str) -> None:
    (label, told), rule = _SEQUELAE[location], f"undead.sequela.{location}"
    play.say(line(told, who=who), rule=rule)
    afflict(play, who, Condition(keys.SEQUELA.about(location), label), rule=rule)
    if location == "head" and play.state.fight:
        afflict(play, who, Condition(keys.STUNNED, "stunned", ends_with_fight=True), rule=rule)


def settle(play: Play, who: Character, before: int, cause: Cause) -> None:
    """What follows from having had `before` HP a moment ago."""
    who = play[who]
    if keys.HP.now(who) > 0 or keys.DYING.on(who):
        return
    if who.hostile:
        legacy.die(play, who, cause, rule="undead.foes")
    elif pulse := sync.react(play, who, "emptied"):
        heal(play, who, [pulse], because("power", name=pulse.label), rule=pulse.rule)
    elif before > 0 and not body.sequelae(who):
        play.say(line("collapses", who=who), "warning", "undead.collapse")
    else:
        dying = Condition(keys.DYING, "Dying", subject=LINES.subject(cause))
        afflict(play, who, dying, rule="undead.dying")
        danger = line("ask-dying", who=who, chance=chance_of_death(who))
        play.say(line("starts-dying", who=who), "warning", "undead.dying")
        if checks.offer_fortune(play, who, danger, because("stabilise")):
            relieve(play, who, keys.DYING, rule="undead.fortune")


def _holding_on(who: Character) -> checks.Check:
    return checks.raw(who, keys.CON, "holding on", "undead.dying")


def chance_of_death(who: Character) -> float:
    return 1 - _holding_on(who).chance


def cling_on(play: Play, who: Character, rounds: int = 1) -> None:
    for _ in range(rounds):
        who = play[who]
        if not who.in_play or not keys.DYING.on(who):
            return
        if _holding_on(who).roll(play).failed:
            legacy.die(play, who, LINES.cause_in(who.conditions[keys.DYING].subject), rule="undead.dying")


def heal(play: Play, who: Character, parts: Sequence[Modifier], cause: Cause, *, rule: str) -> None:
    was_down = body.is_down(play[who])
    if vitality.regain(play, who, keys.HP, parts, cause, rule):
        mend(play, who, rule=rule)
    if was_down and not body.is_down(play[who]):
        play.say(line("comes-round", who=who), rule="undead.collapse")


def mend(play: Play, who: Character, *, rule: str) -> None:
    who = play[who]
    if keys.HP.now(who) > 0:
        relieve(play, who, keys.DYING, rule=rule)
    for sequela in () if body.lost(who, keys.HP) else body.sequelae(who):
        relieve(play, who, sequela, rule="undead.recovery")


def typed_damage(play: Play, who: Character, kind: str) -> list[Modifier]:
    rule = "undead.damage-types"
    return [Modifier(f"{kind} damage", damage_type(kind).roll(play, who, f"{kind} damage", rule), rule)]


def harm(play: Play, who: Character, kind: Harm, cause: Cause) -> None:
    if not (who := play[who]).in_play:
        return
    parts = typed_damage(play, who, table("harms")[kind])
    if kind not in equipment.NO_ARMOUR_HELPS:
        parts = softened(play, who, parts)
    if kind == "illness":
        deadlines.fall_ill(play, who, rule="undead.harm")
    wound(play, who, parts, cause, rule="undead.harm")
    if kind == "bite" and total(parts):
        infection.expose(play, who)

"""Losing Life Points, going down, dying and the fever that the book leaves out."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR
from deadlog.engine.mechanics import cast, deadlines, equipment, vitality
from deadlog.engine.mechanics.changes import afflict, drain
from deadlog.engine.mechanics.vitality import Parts
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.vocabulary import Harm
from deadlog.engine.rulesets.unisystem import checks, keys, points
from deadlog.engine.rulesets.unisystem.figures import TARGET, figure, table
from deadlog.engine.rulesets.unisystem.wording import because, line
from deadlog.engine.text.words import Cause
from deadlog.events.base import GM_WORD
from deadlog.events.characters import AttributeChanged, DamageTaken, Died, Exerted, InfectionChecked
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Modifier

BITES_INFECT = "bites-infect"
_LINE = 10  # Life Points between one survival check and the next


def roll_damage(play: Play, who: Character | str, die: int, times: int, label: str) -> list[Modifier]:
    face = play.roll(die, who=who, purpose="damage", rule="uni.weapons").total
    return [
        Modifier(f"on the d{die}", face, "uni.weapons"),
        Modifier(label, face * (times - 1), "uni.weapons"),
    ]


def past_armour(victim: Character, damage: Parts, *, slashing: bool = False) -> list[Modifier]:
    parts = equipment.soaked(damage, equipment.worn(victim, "uni.armour"))
    if slashing:
        parts.append(Modifier("slashing, doubled", total(parts), "uni.slashing"))
    return parts


def is_deep(bite: Parts) -> bool:
    return total(bite) >= figure("deep_bite")


def wound(
    play: Play,
    who: Character,
    parts: Parts,
    cause: Cause,
    *,
    rule: str,
    by: Character | None = None,
    bite: bool = False,
) -> None:
    before = keys.LIFE.now(play[who])
    vitality.lose(play, who, keys.LIFE, parts, cause, rule, by, floor=None)
    settle(play, who, before, cause, by)
    if bite and is_deep(parts):
        _risk_infection(play, who)


def settle(play: Play, who: Character, before: int, cause: Cause, by: Character | None = None) -> None:
    """What follows from having had `before` Life Points a moment ago."""
    who = play[who]
    now = keys.LIFE.now(who)
    if now > 0 or not who.in_play:
        return
    if who.hostile:
        die(play, who, cause, by, rule="uni.foes")
        return
    if before > 0:
        play.say(line("goes-down", who=who), "warning", "uni.dying")
    for step in range(max(0, -before) // _LINE + 1, -now // _LINE + 1):
        parts = [
            Modifier(name.title(), who.attributes[name], "uni.dying")
            for name in (keys.CONSTITUTION, keys.WILLPOWER)
        ]
        parts.append(Modifier(f"for reaching -{step * _LINE}", -step, "uni.dying"))
        if play.check(
            [10], who=who, purpose="survival", rule="uni.dying", target=TARGET, modifiers=parts
        ).failed:
            die(play, who, cause, by)
            return


def die(
    play: Play, who: Character, cause: Cause, by: Character | None = None, rule: str = "uni.dying"
) -> None:
    if play[who].in_play:
        play.emit(Died(who=who.id, cause=cause, killer=by.id if by else "", rule=rule))
        infected = keys.INFECTED.on(play[who]) or cause.key == "infection"
        if infected and not deadlines.made_sure(by):
            cast.rise(play, who, rule="uni.fever")


def heal(play: Play, who: Character, parts: Parts, cause: Cause, *, rule: str) -> None:
    was_down = keys.LIFE.now(play[who]) <= 0
    vitality.regain(play, who, keys.LIFE, parts, cause, rule)
    if was_down and keys.LIFE.now(play[who]) > 0:
        play.say(line("comes-round", who=who), rule="uni.dying")


def exert(play: Play, who: Character, cause: Cause, turns: int = 1) -> None:
    if who.side == "zombie":
        return
    spent = drain(play, Exerted, who, keys.ENDURANCE, turns, rule="uni.effort", cause=cause)
    if spent and keys.ENDURANCE.now(play[who]) <= 0:
        play.say(line("exhausted", who=who), "warning", "uni.effort")


def harm(play: Play, who: Character, kind: Harm, cause: Cause) -> None:
    if not (who := play[who]).in_play:
        return
    die_size, times = table("harms")[kind]
    parts = roll_damage(play, who, die_size, times, f"for x{times}")
    if kind not in equipment.NO_ARMOUR_HELPS:
        parts = past_armour(who, parts)
    if kind == "illness":
        deadlines.fall_ill(play, who, rule="uni.harm")
    wound(play, who, parts, cause, rule="uni.harm", bite=kind == "bite")


def _risk_infection(play: Play, who: Character) -> None:
    who = play[who]
    if not play.state.option(BITES_INFECT) or not who.in_play or who.side == "zombie":
        return
    with play.secretly(play.state.setup.gm):
        if keys.INFECTED.on(who):
            return
        parts = checks.of_attribute(who, keys.CONSTITUTION).parts
        caught = checks.Check(who, "resisting infection", "uni.infection", parts).roll(play).failed
        play.emit(InfectionChecked(who=who.id, infected=caught, rule="uni.infection"))
        if caught:
            infect(play, who)
        else:
            play.say(line("clean-wound"), rule="uni.infection")


def _half_the_fever(play: Play, who: Character) -> int:
    return play.state.clock + max(1, keys.CONSTITUTION.of(who)) * figure("fever_hours") * HOUR // 2


def infect(play: Play, who: Character) -> None:
    who = play[who]
    if who.in_play and not keys.INFECTED.on(who):
        fever = Condition(keys.INFECTED, "infected", until=_half_the_fever(play, who), secret=play.secret)
        afflict(play, who, fever, rule="uni.fever")


def fever_turns(play: Play, who: Character, fever: Condition) -> None:
    if fever.id != keys.INFECTED or not who.in_play:
        return
    if fever.level:
        die(play, who, because("infection"), rule="uni.fever")
        return
    play.say(line("fever-shows", who=who), "warning", "uni.fever")
    late = Condition(keys.INFECTED, "feverish", level=1, until=_half_the_fever(play, who))
    afflict(play, who, late, rule="uni.fever")


def hurt_by_gm(play: Play, who: Character, amount: int, location: str) -> None:
    wound(play, who, [Modifier("damage", amount)], because("wound"), rule=GM_WORD)


def heal_by_gm(play: Play, who: Character, amount: int) -> None:
    heal(play, who, [Modifier("healing", amount)], because("gm"), rule=GM_WORD)


def reconcile(play: Play, who: Character) -> None:
    if min(who.attributes.values()) < 1 or keys.LIFE.top(who) < 1:
        raise Refusal("An attribute is at least 1, and so is the top of Life Points.")
    others = (*who.skills.values(), *who.scores.values(), keys.ENDURANCE.now(who), keys.ESSENCE.now(who))
    if min(others) < 0:
        raise Refusal("Only Life Points go below 0.")
    for change in list(play.events):
        if isinstance(change, AttributeChanged):
            points.follow_attribute(play, who, change.attribute, change.before)
        elif isinstance(change, DamageTaken):
            settle(play, who, change.before, because("wound"))

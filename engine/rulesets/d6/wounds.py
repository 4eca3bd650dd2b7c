"""What befalls the living: bites, bleeding, lesser wounds, hunger and death."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR, State
from deadlog.engine.mechanics import care, deadlines, vitality
from deadlog.engine.mechanics.changes import afflict, drain, relieve
from deadlog.engine.mechanics.equipment import worn
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.vocabulary import Harm, Night
from deadlog.engine.rulesets.d6 import adds, karma, keys
from deadlog.engine.rulesets.d6.figures import FIGURES, THICK_SLEEVES, TURN, WOUNDS
from deadlog.engine.rulesets.d6.keys import TOUGHNESS
from deadlog.engine.rulesets.d6.wording import because, line
from deadlog.engine.text.words import Cause
from deadlog.events.base import GM_WORD
from deadlog.events.characters import DamageTaken, InfectionChecked
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Modifier

RULE = "d6.toughness"
_PIERCES = 7  # a d6 and the armour must reach this to stop a bite


def wound(
    play: Play, who: Character, amount: int, cause: Cause, *, rule: str = RULE, by: Character | None = None
) -> None:
    if play[who].in_play:
        drain(play, DamageTaken, who, TOUGHNESS, amount, rule=rule, cause=cause, attacker=by.id if by else "")
        if TOUGHNESS.now(play[who]) <= 0:
            kill(play, who, cause, by)


def mend(
    play: Play, who: Character, parts: vitality.Parts, cause: Cause, *, rule: str = "d6.recovery"
) -> None:
    vitality.regain(play, who, TOUGHNESS, parts, cause, rule)


def heal(play: Play, who: Character, amount: int) -> None:
    if who.side == "zombie":
        raise Refusal("A zombie has nothing to heal. `clear` ends one of its conditions.")
    mend(play, who, [Modifier("the GM's word", amount, GM_WORD)], because("gm"), rule=GM_WORD)


def kill(play: Play, who: Character, cause: Cause, killer: Character | None = None) -> None:
    let_go(play, who)
    rule = "d6.kill" if who.side == "zombie" else "d6.bleeding" if cause.key == "bleeding-out" else "d6.death"
    deadlines.die(play, who, cause, killer, rises=keys.BITTEN in play[who].conditions, rule=rule)
    karma.bequeath(play, who)


def let_go(play: Play, who: Character) -> list[Character]:
    """End any grip on them or of theirs. Gives those whom they were holding."""
    for holder in adds.grips(play[who]):
        relieve(play, who, keys.HELD.about(holder), rule="d6.grapple")
    everyone = play.state.characters.values()
    return [other for other in everyone if relieve(play, other, keys.HELD.about(who.id), rule="d6.grapple")]


def _protection(state: State, who: Character) -> list[Modifier]:
    parts = worn(who, "d6.armour")
    parts.append(Modifier("thick sleeves", FIGURES.sleeves * state.option(THICK_SLEEVES), "d6.thick-sleeves"))
    return [*parts, Modifier("a gap in any armour", min(0, _PIERCES - 2 - total(parts)), "d6.armour")]


def skin_chance(state: State, who: Character) -> float:
    """That a bite gets through."""
    return 1 - total(_protection(state, who)) / 6


def turned_aside(play: Play, who: Character, by: Character | None = None) -> bool:
    parts = _protection(play.state, who)
    if not total(parts):
        return False
    chances = adds.Chances("check", parts, needed=_PIERCES)
    check = karma.bend(play, karma.roll(play, who, chances, purpose="armour", rule="d6.armour"), who).check
    if check.passed:
        play.say(line("turned-aside", who=who))
        wound(play, who, 1, because("mauling"), rule="d6.armour", by=by)
    return check.passed


def infect(play: Play, who: Character, *, major: bool = False) -> None:
    hours = (FIGURES.major_bite_hours if major else FIGURES.bite_hours) * keys.ENDURANCE.of(play[who])
    bitten = Condition(keys.BITTEN, "badly bitten" if major else "bitten", secret=play.secret)
    deadlines.count_down(play, who, bitten, hours * HOUR, rule="d6.bite")


def bite(play: Play, who: Character, major: bool = False) -> None:
    play.emit(InfectionChecked(who=who.id, infected=True, rule="d6.bite"))
    infect(play, who, major=major)
    if play[who].conditions[keys.BITTEN].secret and not play.secret:  # this one, everybody saw
        afflict(play, who, Condition(keys.BITTEN, "badly bitten" if major else "bitten"), rule="d6.bite")
    turns = (FIGURES.major_bleed_turns if major else FIGURES.bleed_turns) * keys.ENDURANCE.of(who)
    deadlines.count_down(play, who, Condition(keys.BLEEDING, "bleeding"), turns * TURN, rule="d6.bleeding")


def dress(play: Play, who: Character, patient: Character) -> None:
    if deadlines.call_off(play, patient, keys.BLEEDING, rule="d6.bleeding"):
        play.say(line("binds-own" if who.id == patient.id else "binds", who=who, patient=patient))


def time_is_up(play: Play, who: Character, ended: Condition) -> None:
    if due := deadlines.come_due(play, who, ended, rule="d6.death"):
        kill(play, who, because("bleeding-out" if due.id == keys.BLEEDING else "bite"))


def mishap(play: Play, who: Character, harm: Harm, cause: Cause) -> None:
    who = play[who]
    if not who.in_play or who.side == "zombie":
        return
    if harm != "bite":
        wound(play, who, WOUNDS[harm], cause)
    elif not turned_aside(play, who):
        infect(play, who)
    if harm == "illness" and play[who].in_play:
        deadlines.fall_ill(play, who, rule=RULE)


def pass_night(play: Play, night: Night) -> None:
    for key, meals in night.meals.items():
        who = play[key]
        days = deadlines.count_hunger(play, who, meals, rule="d6.hunger") if who.in_play else 1
        if days > 1:
            wound(play, who, days, because("starvation"), rule="d6.hunger")
        elif not days and care.slept_well(night):
            parts = [Modifier("Endurance", keys.ENDURANCE.of(who), "d6.endurance")]
            parts += care.bed_and_board(night, meals, "d6.recovery", "d6.hunger")
            mend(play, who, parts, because("sleep"))


def holders(state: State, who: Character) -> list[Character]:
    return [foe for foe in state.foes if foe.id in adds.grips(who)]

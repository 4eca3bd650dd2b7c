"""What befalls the living: bites, bleeding, lesser wounds, hunger and death."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR, State
from deadlog.engine.mechanics import deadlines
from deadlog.engine.mechanics.changes import afflict, drain, refill, relieve
from deadlog.engine.rulebook.modifiers import total, working
from deadlog.engine.rulebook.vocabulary import Harm, Night
from deadlog.engine.rulesets.d6 import adds, karma
from deadlog.engine.rulesets.d6.tables import FIGURES, THICK_SLEEVES, TOUGHNESS, TURN, WOUNDS
from deadlog.events.characters import DamageTaken, Healed, InfectionChecked
from deadlog.events.records import Character, Condition, Modifier

RULE = "d6.toughness"
_PIERCES = 7  # a d6 and the armour must reach this to stop a bite


def wound(
    play: Play, who: Character, amount: int, cause: str, *, rule: str = RULE, by: Character | None = None
) -> None:
    if play[who].in_play:
        drain(play, DamageTaken, who, TOUGHNESS, amount, rule=rule, cause=cause, attacker=by.id if by else "")
        if play[who].pools[TOUGHNESS].now <= 0:
            kill(play, who, cause, by)


def mend(
    play: Play, who: Character, parts: Sequence[Modifier], cause: str, *, rule: str = "d6.recovery"
) -> None:
    refill(play, Healed, who, TOUGHNESS, total(parts), rule=rule, cause=cause, parts=working(parts))


def kill(play: Play, who: Character, cause: str, killer: Character | None = None) -> None:
    let_go(play, who)
    rule = "d6.kill" if who.side == "zombie" else "d6.bleeding" if cause == "bleeding out" else "d6.death"
    deadlines.die(play, who, cause, killer, rises="bitten" in play[who].conditions, rule=rule)
    karma.bequeath(play, who)


def let_go(play: Play, who: Character) -> list[Character]:
    """End any grip on them or of theirs. Gives those whom they were holding."""
    for holder in adds.grips(play[who]):
        relieve(play, who, f"held:{holder}", rule="d6.grapple")
    everyone = play.state.characters.values()
    return [other for other in everyone if relieve(play, other, f"held:{who.id}", rule="d6.grapple")]


def _protection(state: State, who: Character) -> list[Modifier]:
    worn = [item for item in who.items.values() if item.ready and item.stats.get("armour", 0) > 0]
    parts = [Modifier(item.name, item.stats["armour"], "d6.armour") for item in worn]
    parts.append(Modifier("thick sleeves", FIGURES.sleeves * state.option(THICK_SLEEVES), "d6.thick-sleeves"))
    return [*parts, Modifier("a gap in any armour", min(0, _PIERCES - 2 - total(parts)), "d6.armour")]


def skin_chance(state: State, who: Character) -> float:
    """That a bite gets through."""
    return 1 - total(_protection(state, who)) / 6


def turned_aside(play: Play, who: Character, by: Character | None = None) -> bool:
    parts = _protection(play.state, who)
    if not total(parts):
        return False
    check = play.check((6,), purpose="armour", rule="d6.armour", who=who, target=_PIERCES, modifiers=parts)
    if check.passed:
        told = (
            f"The teeth close on {who.name}'s sleeve and grind, and do not get through.",
            f"Teeth find {who.name}'s collar. There will be a bruise, and only that.",
        )
        play.say(play.flavour(told))
        wound(play, who, 1, "a mauling", rule="d6.armour", by=by)
    return check.passed


def infect(play: Play, who: Character, *, major: bool = False) -> None:
    hours = (FIGURES.major_bite_hours if major else FIGURES.bite_hours) * who.attributes["endurance"]
    bitten = Condition("bitten", "badly bitten" if major else "bitten", secret=play.secret)
    deadlines.count_down(play, who, bitten, hours * HOUR, rule="d6.bite")


def bite(play: Play, who: Character, *, major: bool) -> None:
    play.emit(InfectionChecked(who=who.id, infected=True, rule="d6.bite"))
    infect(play, who, major=major)
    if play[who].conditions["bitten"].secret and not play.secret:  # this one, everybody saw
        afflict(play, who, Condition("bitten", "bitten"), rule="d6.bite")
    turns = (FIGURES.major_bleed_turns if major else FIGURES.bleed_turns) * who.attributes["endurance"]
    deadlines.count_down(play, who, Condition("bleeding", "bleeding"), turns * TURN, rule="d6.bleeding")


def dress(play: Play, who: Character, patient: Character) -> None:
    if deadlines.call_off(play, patient, "bleeding", rule="d6.bleeding"):
        whose = f"{who.their} own" if who.id == patient.id else f"{patient.name}'s"
        play.say(f"{who.name} binds {whose} wound tight. It stops the blood, and that is all it stops.")


def time_is_up(play: Play, who: Character, ended: Condition) -> None:
    if due := deadlines.come_due(play, who, ended, rule="d6.death"):
        kill(play, who, "bleeding out" if due.id == "bleeding" else "a bite")


def mishap(play: Play, who: Character, harm: Harm, cause: str) -> None:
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
            wound(play, who, days, "starvation", rule="d6.hunger")
        elif not days and night.hours >= 6:
            parts = [
                Modifier("Endurance", who.attributes["endurance"], "d6.endurance"),
                Modifier("beds", int(night.beds), "d6.recovery"),
                Modifier("short rations", min(0, meals - 3), "d6.hunger"),
            ]
            mend(play, who, parts, "sleep")

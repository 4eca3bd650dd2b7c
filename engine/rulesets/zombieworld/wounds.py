"""Damage, grips, bites, going down and getting up."""

from collections.abc import Sequence

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR, MINUTE, State
from deadlog.engine.mechanics import deadlines
from deadlog.engine.mechanics.changes import change_store, drain, refill, relieve
from deadlog.engine.rulebook.modifiers import total, working
from deadlog.engine.rulebook.vocabulary import Harm, Night
from deadlog.engine.rulesets.zombieworld import gear, rolls
from deadlog.engine.rulesets.zombieworld.people import health
from deadlog.engine.rulesets.zombieworld.tables import FIGURES, HARMS, HEALTH
from deadlog.events.characters import DamageTaken, Healed, InfectionChecked
from deadlog.events.records import Character, Condition, Modifier


def halved(parts: Sequence[Modifier], label: str, rule: str) -> list[Modifier]:
    return [*parts, Modifier(label, half_up(total(parts)) - total(parts), rule)]


def wound(
    play: Play,
    who: Character,
    parts: Sequence[Modifier],
    cause: str,
    *,
    rule: str,
    by: Character | None = None,
    armoured: bool = False,
) -> int:
    """Gives the damage that got through. Armour never stops the last point."""
    who, amount = play[who], total(parts)
    if amount <= 0 or not who.in_play:
        return 0
    if armoured and (worn := gear.armour(who)):
        parts = [*parts, *worn]
        parts = [*parts, Modifier("1 always gets through", max(0, 1 - total(parts)), "zw.gear")]
        amount = total(parts)
    if health(who) <= 0:
        kill(play, who, cause, by)
        return amount
    drain(
        play,
        DamageTaken,
        who,
        HEALTH,
        amount,
        rule=rule,
        cause=cause,
        parts=working(parts),
        attacker=by.id if by else "",
    )
    settle(play, play[who], cause, by)
    return amount


def settle(play: Play, who: Character, cause: str, by: Character | None = None) -> None:
    """Bring being down, or destroyed, into line with health."""
    if health(who) > 0:
        deadlines.call_off(play, who, "down", rule="zw.down")
    elif who.hostile:
        kill(play, who, cause, by)
    elif "down" not in who.conditions:
        let_go(play, who)
        down = Condition("down", "down", subject=cause)
        deadlines.count_down(play, who, down, FIGURES.down_minutes * MINUTE, rule="zw.down")


def kill(play: Play, who: Character, cause: str, killer: Character | None = None) -> None:
    let_go(play, who)
    deadlines.die(play, who, cause, killer, rises="infected" in play[who].conditions, rule="zw.harm")


def mend(play: Play, who: Character, parts: Sequence[Modifier], cause: str, *, rule: str) -> None:
    refill(play, Healed, who, HEALTH, total(parts), rule=rule, cause=cause, parts=working(parts))
    if health(play[who]) > 0:
        deadlines.call_off(play, who, "down", rule="zw.down")


def hang_on(play: Play, who: Character) -> None:
    """Somebody who is down finds out whether they get up."""
    cause = who.conditions.get("down", Condition("down", subject="wounds")).subject
    parts = [rolls.stat_part(who, "guts")]
    if rolls.throw(play, who, parts, purpose="hanging on", rule="zw.down").failed:
        play.say(f"{who.name}'s breathing slows, and slows, and does not start again.")
        kill(play, who, cause)
    else:
        mend(play, who, [Modifier("hanging on", 1, "zw.down")], "hanging on", rule="zw.down")
        play.say(f"{who.name} opens {who.their} eyes and asks what happened.")


def holder(state: State, who: Character) -> Character | None:
    held = who.conditions.get("held")
    foe = state.characters.get(held.subject) if held else None
    return foe if foe and foe.in_play else None


def let_go(play: Play, who: Character) -> list[Character]:
    """End any grip on them or of theirs. Gives those whom they were holding."""
    relieve(play, who, "held", rule="zw.bite")
    freed = [
        other
        for other in play.state.characters.values()
        if "held" in other.conditions and other.conditions["held"].subject == who.id
    ]
    for other in freed:
        relieve(play, other, "held", rule="zw.bite")
    return freed


def risk_infection(play: Play, who: Character) -> None:
    who = play[who]
    if "infected" in who.conditions or not who.in_play or who.side == "zombie":
        return
    with play.secretly(play.state.setup.gm):
        parts = [rolls.stat_part(who, "guts")]
        check = rolls.throw(play, who, parts, purpose="the bite", rule="zw.infection")
        play.emit(InfectionChecked(who=who.id, infected=check.failed, rule="zw.infection"))
        if check.failed:
            infect(play, who)
        else:
            play.say("It tore the skin and bled clean.")


def infect(play: Play, who: Character) -> None:
    infected = Condition("infected", "infected", secret=play.secret)
    deadlines.count_down(play, who, infected, FIGURES.fever_hours * HOUR, rule="zw.infection")


def time_is_up(play: Play, who: Character, ended: Condition) -> None:
    due = deadlines.come_due(play, who, ended, rule="zw.infection")
    if due and due.id == "down":
        hang_on(play, who)
    elif due and not due.level:
        play.say(f"{who.name} is burning up. The skin around the bite has gone the colour of slate.")
        feverish = Condition("infected", "infected and feverish", 1)
        deadlines.count_down(play, who, feverish, FIGURES.last_hours * HOUR, rule="zw.infection")
    elif due:
        kill(play, who, "infection")


def mishap(play: Play, who: Character, harm: Harm, cause: str) -> None:
    if not who.in_play:
        return
    sides = HARMS[harm]
    rolled = play.roll(sides[0], len(sides), purpose="damage", rule="zw.mishaps", who=who)
    parts = [Modifier(harm, rolled.total, "zw.mishaps")]
    wound(play, who, parts, cause, rule="zw.mishaps", armoured=harm not in ("illness", "cold", "fall"))
    if harm == "bite":
        risk_infection(play, who)
    elif harm == "illness" and play[who].in_play:
        deadlines.fall_ill(play, who, rule="zw.mishaps")


def treat(play: Play, medic: Character, patient: Character, *, full: bool, medkit: bool) -> None:
    amount = FIGURES.full_treatment if full else FIGURES.partial_treatment
    parts = [Modifier(f"{medic.name}'s care", amount, "zw.healing")]
    if medkit and change_store(play, "medkits", -1, rule="zw.healing", cause=f"treating {patient.name}"):
        parts.append(Modifier("medkit", FIGURES.medkit, "zw.healing"))
    if play.state.sanctuary.get("infirmary") and not play.state.mission:
        parts.append(Modifier("infirmary", 2, "zw.healing"))
    mend(play, patient, parts, "treatment", rule="zw.healing")


def pass_night(play: Play, night: Night) -> None:
    for key, meals in night.meals.items():
        if not play[key].in_play:
            continue
        who, days = play[key], deadlines.count_hunger(play, key, meals, rule="zw.hunger")
        if days > 1:
            wound(play, who, [Modifier("days hungry", days, "zw.hunger")], "starvation", rule="zw.hunger")
        elif not days and night.hours >= 6 and health(who) > 0:
            parts = [
                Modifier("a night's sleep", FIGURES.night_healing, "zw.healing"),
                Modifier("beds", int(night.beds), "zw.healing"),
                Modifier("short rations", min(0, meals - 3), "zw.hunger"),
            ]
            mend(play, who, parts, "sleep", rule="zw.healing")

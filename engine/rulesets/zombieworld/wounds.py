"""Damage, grips, bites, going down and getting up."""

from collections.abc import Sequence

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR, MINUTE, State
from deadlog.engine.mechanics import care, deadlines, equipment, vitality
from deadlog.engine.mechanics.changes import drain, relieve, set_maximum
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.vocabulary import Harm, Night
from deadlog.engine.rulesets.zombieworld import gear, keys, rolls
from deadlog.engine.rulesets.zombieworld.figures import FIGURES, HARMS
from deadlog.engine.rulesets.zombieworld.keys import HEALTH
from deadlog.engine.rulesets.zombieworld.people import health, keep_possible
from deadlog.engine.rulesets.zombieworld.wording import LINES, because, line
from deadlog.engine.text.words import Cause
from deadlog.events.base import GM_WORD
from deadlog.events.characters import DamageTaken, InfectionChecked
from deadlog.events.records import Character, Condition, Modifier


def halved(parts: Sequence[Modifier], label: str, rule: str) -> list[Modifier]:
    return [*parts, Modifier(label, half_up(total(parts)) - total(parts), rule)]


def wound(
    play: Play,
    who: Character,
    parts: Sequence[Modifier],
    cause: Cause,
    *,
    rule: str,
    by: Character | None = None,
    armoured: bool = False,
) -> None:
    """Armour never stops the last point."""
    who = play[who]
    if total(parts) <= 0 or not who.in_play:
        return
    if armoured and (worn := gear.armour(who)):
        parts = [*parts, *worn]
        parts = [*parts, Modifier("1 always gets through", max(0, 1 - total(parts)), "zw.gear")]
    if health(who) <= 0:
        kill(play, who, cause, by)
        return
    vitality.lose(play, who, HEALTH, parts, cause, rule, by)
    settle(play, play[who], cause, by)


def settle(play: Play, who: Character, cause: Cause, by: Character | None = None) -> None:
    """Bring being down, or destroyed, into line with health."""
    if health(who) > 0:
        deadlines.call_off(play, who, keys.DOWN, rule="zw.down")
    elif who.hostile:
        kill(play, who, cause, by)
    elif not keys.DOWN.on(who):
        let_go(play, who)
        down = Condition(keys.DOWN, "down", subject=LINES.subject(cause))
        deadlines.count_down(play, who, down, FIGURES.down_minutes * MINUTE, rule="zw.down")


def kill(play: Play, who: Character, cause: Cause, killer: Character | None = None) -> None:
    let_go(play, who)
    deadlines.die(play, who, cause, killer, rises=keys.INFECTED in play[who].conditions, rule="zw.harm")


def mend(play: Play, who: Character, parts: Sequence[Modifier], cause: Cause, *, rule: str) -> None:
    vitality.regain(play, who, HEALTH, parts, cause, rule)
    if health(play[who]) > 0:
        deadlines.call_off(play, who, keys.DOWN, rule="zw.down")


def hurt(play: Play, who: Character, amount: int, location: str = "") -> None:
    wound(play, who, [Modifier("the ZM's word", amount, GM_WORD)], because("wounds"), rule=GM_WORD)


def heal(play: Play, who: Character, amount: int) -> None:
    mend(play, who, [Modifier("the ZM's word", amount, GM_WORD)], because("gm"), rule=GM_WORD)


def reconcile(play: Play, who: Character) -> None:
    """Health follows brawn only when brawn has just changed: a maximum that the GM set by hand stands."""
    keep_possible(who)
    if getattr(play.events[-1], "attribute", "") == keys.BRAWN:
        most = FIGURES.health + keys.BRAWN.of(who)
        set_maximum(play, who, HEALTH, most, rule="zw.harm", cause=because("brawn"))
        over = max(0, health(who) - most)
        drain(play, DamageTaken, who, HEALTH, over, rule="zw.harm", cause=because("less-brawn"))
    settle(play, play[who], because("wounds"))


def hang_on(play: Play, who: Character) -> None:
    """Somebody who is down finds out whether they get up."""
    down = keys.DOWN.on(who)
    cause = LINES.cause_in(down.subject) if down else because("wounds")
    parts = [rolls.stat_part(who, keys.GUTS)]
    if rolls.throw(play, who, parts, purpose="hanging on", rule="zw.down").failed:
        play.say(line("slips-away", who=who))
        kill(play, who, cause)
    else:
        mend(play, who, [Modifier("hanging on", 1, "zw.down")], because("hanging-on"), rule="zw.down")
        play.say(line("comes-round", who=who))


def holder(state: State, who: Character) -> Character | None:
    held = keys.HELD.on(who)
    foe = state.characters.get(held.subject) if held else None
    return foe if foe and foe.in_play else None


def holds(state: State, foe: Character, who: Character) -> bool:
    grip = holder(state, who)
    return grip is not None and grip.id == foe.id


def let_go(play: Play, who: Character) -> list[Character]:
    """End any grip on them or of theirs. Gives those whom they were holding."""
    relieve(play, who, keys.HELD, rule="zw.bite")
    everyone = play.state.characters.values()
    freed = [other for other in everyone if (held := keys.HELD.on(other)) and held.subject == who.id]
    for other in freed:
        relieve(play, other, keys.HELD, rule="zw.bite")
    return freed


def risk_infection(play: Play, who: Character) -> None:
    who = play[who]
    if keys.INFECTED.on(who) or not who.in_play or who.side == "zombie":
        return
    with play.secretly(play.state.setup.gm):
        parts = [rolls.stat_part(who, keys.GUTS)]
        check = rolls.throw(play, who, parts, purpose="the bite", rule="zw.infection")
        play.emit(InfectionChecked(who=who.id, infected=check.failed, rule="zw.infection"))
        if check.failed:
            infect(play, who)
        else:
            play.say(line("bled-clean"))


def infect(play: Play, who: Character) -> None:
    if not keys.INFECTED.on(play[who]):
        infected = Condition(keys.INFECTED, "infected", secret=play.secret)
        deadlines.count_down(play, who, infected, FIGURES.fever_hours * HOUR, rule="zw.infection")


def time_is_up(play: Play, who: Character, ended: Condition) -> None:
    due = deadlines.come_due(play, who, ended, rule="zw.infection")
    if due and due.id == keys.DOWN:
        hang_on(play, who)
    elif due and not due.level:
        play.say(line("fever", who=who))
        feverish = Condition(keys.INFECTED, "infected and feverish", 1)
        deadlines.count_down(play, who, feverish, FIGURES.last_hours * HOUR, rule="zw.infection")
    elif due:
        kill(play, who, because("infection"))


def mishap(play: Play, who: Character, harm: Harm, cause: Cause) -> None:
    if not play[who].in_play:
        return
    sides = HARMS[harm]
    rolled = play.roll(sides[0], len(sides), purpose="damage", rule="zw.mishaps", who=who)
    parts = [Modifier(harm, rolled.total, "zw.mishaps")]
    wound(play, who, parts, cause, rule="zw.mishaps", armoured=harm not in equipment.NO_ARMOUR_HELPS)
    if harm == "bite":
        risk_infection(play, who)
    elif harm == "illness" and play[who].in_play:
        deadlines.fall_ill(play, who, rule="zw.mishaps")


def treat(play: Play, medic: Character, patient: Character, *, full: bool, medkit: bool) -> None:
    amount = FIGURES.full_treatment if full else FIGURES.partial_treatment
    parts = [Modifier(line("care", medic=medic), amount, "zw.healing")]
    cause = because("treating", patient=patient)
    parts.append(care.medkit(play, FIGURES.medkit, cause, "zw.healing", wanted=medkit))
    parts.append(care.infirmary(play.state, "zw.healing"))
    mend(play, patient, parts, because("treatment"), rule="zw.healing")


def pass_night(play: Play, night: Night) -> None:
    for key, meals in night.meals.items():
        if not play[key].in_play:
            continue
        who, days = play[key], deadlines.count_hunger(play, key, meals, rule="zw.hunger")
        if days > 1:
            parts = [Modifier("days hungry", days, "zw.hunger")]
            wound(play, who, parts, because("starvation"), rule="zw.hunger")
        elif not days and care.slept_well(night) and health(who) > 0:
            parts = [Modifier("a night's sleep", FIGURES.night_healing, "zw.healing")]
            parts += care.bed_and_board(night, meals, "zw.healing", "zw.hunger")
            mend(play, who, parts, because("sleep"), rule="zw.healing")

"""Hunger, sleep and natural recovery."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR, State
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.mechanics.clock import next_dawn
from deadlog.engine.rulebook.keys import HUNGRY
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.vocabulary import Night
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import body
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments, bonus, granted
from deadlog.engine.rulesets.zombocalypse.checks import breath, checks
from deadlog.engine.rulesets.zombocalypse.health import damage, healing
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from deadlog.engine.rulesets.zombocalypse.wording import because
from deadlog.events.records import Character, Condition, Modifier

MEALS, MEALS_TO_RECOVER, FOODLESS_DAYS, STARVING_DIE = 3, 2, 3, 4
SLEEP, SHORT_BY, GROGGY_HOURS = 8, 2, 4
_HUNGER = "zomb.hunger"


def meals_needed(who: Character) -> int:
    """Of all that saves meals, only the best counts."""
    return MEALS + min((part.amount for part in adjustments(who, "meals")), default=0)


def _eat(play: Play, who: Character, meals: int) -> None:
    if not meals and play.state.count(keys.LAST_FAST.of(who)) == play.state.day:
        return
    missed = max(0, meals_needed(who) - meals)
    foodless = 0 if meals else play.state.count(keys.FOODLESS.of(who)) + 1
    play.set(keys.FOODLESS.of(who), foodless)
    fed = meals >= MEALS_TO_RECOVER + bonus(who, "meals-to-recover")
    if fed:
        relieve(play, who, keys.STARVED, rule=_HUNGER)
    if missed:
        owed = missed + (0 if fed else HUNGRY.level(who))
        afflict(play, who, Condition(HUNGRY, "hungry", owed), rule=_HUNGER)
        breath.lose(play, who, missed, rule=_HUNGER, cause=because("hunger"))
    else:
        relieve(play, who, HUNGRY, rule=_HUNGER)
    if foodless > FOODLESS_DAYS + bonus(who, "foodless-days"):
        lost = play.roll(STARVING_DIE, purpose="Starvation", rule=_HUNGER, who=who).total
        starving = Condition(keys.STARVED, "starving")
        damage.sap(play, who, lost, rule=_HUNGER, cause=because("starvation"), tally=starving)


def _full_night(state: State, who: Character) -> int:
    return SLEEP + bonus(who, "sleep-need") - 2 * state.count(keys.SHORT_NIGHT.of(who))


def hours_needed(state: State, who: Character, wakings: int) -> int:
    need = _full_night(state, who)
    return need + (0 if granted(who, "sleeps-again") else wakings + state.count(keys.WOKEN.of(who)))


def make_groggy(play: Play, who: Character, since: int) -> None:
    rule = "zomb.sleep.groggy"
    if play.state.count(keys.SHORT_NIGHT.of(who)) or play.state.count(keys.LIGHT_SLEEP.of(who)):
        return
    result = checks.save(play, who, "meat", "grogginess", "Meat, to shake off sleep", rule=rule)
    hours = max(1 + bonus(who, "least-grogginess"), GROGGY_HOURS - checks.margin(result))
    afflict(play, who, Condition(keys.GROGGY, "groggy", until=since + hours * HOUR), rule=rule)


def _hurt(who: Character) -> bool:
    sore = any(body.spent(who, where) > 0 for where in body.LOCATIONS if where not in body.missing_limbs(who))
    return not keys.BLEEDING.on(who) and (sore or healing.mendable(who) > 0)


def _recover(play: Play, who: Character, night: Night, short: int) -> None:
    rule, parts = "zomb.recovery", []
    if short <= SHORT_BY:
        tired = [Modifier("a short night", -2, "zomb.sleep.short")] if short else []
        result = checks.save(play, who, "guts", "recovery", "Recovery", *tired, rule=rule)
        if result.passed:
            parts.append(Modifier("recovery", 1 + checks.margin(result) // 2, rule))
            parts += adjustments(who, "healing")
    if play.state.option("rest-mends") and not body.ailing(who) and night.hours:
        parts.append(Modifier("rest", 1, "zomb.house.rest-mends"))
    if night.beds and night.hours:
        parts.append(Modifier("a bed", 1, "zomb.beds"))
    parts += adjustments(who, "night-blood")
    healing.mend(play, who, total(parts), rule=rule, cause=because("sleep"), parts=parts)


def _sleep(play: Play, who: Character, night: Night) -> None:
    short = max(0, hours_needed(play.state, who, night.wakings) - night.hours)
    if night.hours:
        need = _full_night(play.state, who)
        breath.sleep(play, who, night.hours, need, nap=need - night.hours > SHORT_BY)
    breath.lose(play, who, short // 2, rule="zomb.breath.lost-sleep", cause=because("lost-sleep"))
    if _hurt(who):
        _recover(play, who, night, short)
    if short:
        make_groggy(play, who, next_dawn(play.state))


def pass_night(play: Play, night: Night) -> None:
    play.add(keys.TURNED_IN)
    for who, meals in night.meals.items():
        if play[who].in_play:
            _eat(play, play[who], meals)
        if play[who].in_play:
            spirit.weigh_the_day(play, who, night)
        if play[who].in_play:
            relieve(play, who, keys.ASLEEP, rule="zomb.sleep")
            with play.quietly(play.state.solo):
                _sleep(play, play[who], night)

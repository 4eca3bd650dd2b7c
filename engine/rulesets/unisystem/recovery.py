"""First aid, rest, meals and sleep."""

from collections.abc import Sequence

from attrs import evolve

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import care
from deadlog.engine.mechanics.changes import afflict, refill, relieve
from deadlog.engine.rulebook.keys import HUNGRY, TREATED
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.vocabulary import Move, Night
from deadlog.engine.rulesets.unisystem import checks, health, keys
from deadlog.engine.rulesets.unisystem.figures import figure
from deadlog.engine.rulesets.unisystem.people import is_down, vitals
from deadlog.engine.rulesets.unisystem.wording import because, line
from deadlog.events.characters import Rested
from deadlog.events.records import Character, Condition, Modifier

MEALS = 3
_WORTH_A_MEDKIT = 10  # Life Points lost


def _lost(who: Character) -> int:
    return keys.LIFE.top(who) - keys.LIFE.now(who)


def treatable(state: State, who: Character) -> bool:
    return who.in_play and _lost(who) > 0 and not state.count(TREATED.of(who))


def treat(play: Play, who: Character, patient: Character) -> None:
    patient = play[patient]
    if is_down(play[who]) or not treatable(play.state, patient):
        return
    play.add(TREATED.of(patient))
    roll = checks.of_task(play[who], "medicine").roll(play)
    if roll.failed:
        play.say(line("aid-fails", who=who, whom=care.whom(who, patient)))
        return
    parts = [Modifier("First Aid", checks.yield_of(roll), "uni.first-aid")]
    grave = _lost(patient) >= _WORTH_A_MEDKIT
    kit = care.medkit(play, parts[0].amount, because("first-aid"), "uni.first-aid", wanted=grave)
    parts.append(evolve(kit, label="medkit, doubled"))
    parts.append(care.infirmary(play.state, "uni.first-aid"))
    short = 1 - keys.LIFE.now(patient) - total(parts)
    parts.append(Modifier("brought round", max(0, short), "uni.first-aid"))
    health.heal(play, patient, parts, because("first-aid"), rule="uni.first-aid")


def patch_up(play: Play, team: Sequence[Character]) -> None:
    for patient in team:
        if vitals(play[patient]).health <= 0.5 and (medic := care.best_medic(play, team)):
            treat(play, medic, patient)


def rest(play: Play, who: Character) -> None:
    if not play[who].in_play:
        return
    half = half_up(keys.ENDURANCE.top(who))
    refill(play, Rested, who, keys.ENDURANCE, half, rule="uni.recovery", cause=because("rest"))
    if not HUNGRY.on(who):
        health.heal(play, who, [Modifier("rest", 1)], because("rest"), rule="uni.recovery")


def jobs(state: State, who: Character, company: Sequence[Character]) -> list[Move]:
    found = [care.resting(who, rest, 0.8 - 0.7 * vitals(who).health)]
    patients = [one for one in (who, *company) if treatable(state, one)]
    if patients and not is_down(who):
        patient, chance = max(patients, key=_lost), checks.chance(state, who, "medicine")
        found.append(care.treating(who, patient, treat, chance, chance * _lost(patient) / 15))
    return found


def pass_night(play: Play, night: Night) -> None:
    slept = care.slept_well(night)
    for name, meals in night.meals.items():
        who = play[name]
        if not who.in_play:
            continue
        top = keys.ENDURANCE.top(who)
        back = top if slept and meals >= MEALS else half_up(top) if night.hours else 0
        refill(play, Rested, who, keys.ENDURANCE, back, rule="uni.recovery", cause=because("sleep"))
        if meals < MEALS:
            _go_hungry(play, who, MEALS - meals)
            continue
        relieve(play, who, HUNGRY, rule="uni.hunger")
        if slept:
            parts = [
                Modifier("Constitution", keys.CONSTITUTION.of(who), "uni.recovery"),
                Modifier("a bed", int(night.beds), "uni.recovery"),
            ]
            health.heal(play, who, parts, because("sleep"), rule="uni.recovery")


def _go_hungry(play: Play, who: Character, missed: int) -> None:
    owed = missed + HUNGRY.level(who)
    starving = owed >= figure("starving_meals")
    afflict(play, who, Condition(HUNGRY, "starving" if starving else "hungry", owed), rule="uni.hunger")
    if starving:
        parts = [Modifier("meals missed", owed * missed // MEALS)]
        health.wound(play, who, parts, because("starvation"), rule="uni.hunger")

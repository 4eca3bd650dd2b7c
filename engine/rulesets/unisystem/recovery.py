"""First aid, rest, meals and sleep."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import afflict, change_store, refill, relieve
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.vocabulary import Move, Night
from deadlog.engine.rulesets.unisystem import checks, health
from deadlog.engine.rulesets.unisystem.people import is_down, vitals
from deadlog.engine.rulesets.unisystem.tables import figure
from deadlog.engine.text.words import percent
from deadlog.events.characters import Rested
from deadlog.events.records import Character, Condition, Modifier

MEALS = 3
_FULL_SLEEP = 6  # hours
_WORTH_A_MEDKIT = 10  # Life Points lost


def _lost(who: Character) -> int:
    return who.pools["life"].max - who.pools["life"].now


def treatable(state: State, who: Character) -> bool:
    return who.in_play and _lost(who) > 0 and not state.tally(who.id, "treated", "day")


def treat(play: Play, who: Character, patient: Character) -> None:
    patient = play[patient]
    play.tally(patient, "treated", "day")
    roll = checks.of_task(play[who], "medicine").roll(play)
    if roll.failed:
        whom = f"{who.their} own wounds" if who.id == patient.id else patient.name
        play.say(f"{who.name} does what can be done for {whom}. It is not much.")
        return
    parts = [Modifier("First Aid", checks.yield_of(roll), "uni.first-aid")]
    if _lost(patient) >= _WORTH_A_MEDKIT and change_store(
        play, "medkits", -1, rule="uni.first-aid", cause="first aid"
    ):
        parts.append(Modifier("medkit, doubled", parts[0].amount, "uni.first-aid"))
    if play.state.sanctuary.get("infirmary") and not play.state.mission:
        parts.append(Modifier("infirmary", 2, "uni.first-aid"))
    short = 1 - patient.pools["life"].now - total(parts)
    parts.append(Modifier("brought round", max(0, short), "uni.first-aid"))
    health.heal(play, patient, parts, "first aid", rule="uni.first-aid")


def patch_up(play: Play, team: Sequence[Character]) -> None:
    for patient in team:
        able = [play[who] for who in team if not is_down(play[who])]
        if able and vitals(play[patient]).health <= 0.5 and treatable(play.state, play[patient]):
            treat(play, max(able, key=lambda who: checks.chance(who, "medicine")), patient)


def rest(play: Play, who: Character) -> None:
    half = half_up(who.pools["endurance"].max)
    refill(play, Rested, who, "endurance", half, rule="uni.recovery", cause="rest")
    if "hungry" not in who.conditions:
        health.heal(play, who, [Modifier("rest", 1)], "rest", rule="uni.recovery")


def jobs(state: State, who: Character, company: Sequence[Character]) -> list[Move]:
    found = [Move("rest", f"{who.name} rests", partial(rest, who=who), worth=0.8 - 0.7 * vitals(who).health)]
    patients = [one for one in (who, *company) if treatable(state, one)]
    if patients and not is_down(who):
        patient, chance = max(patients, key=_lost), checks.chance(who, "medicine")
        whom = f"{who.their} own wounds" if patient.id == who.id else patient.name

        def act(play: Play) -> None:
            if treatable(play.state, play[patient]) and not is_down(play[who]):
                treat(play, who, patient)

        worth = min(1, chance * _lost(patient) / 15)
        found.append(Move("treat", f"{who.name} treats {whom} ({percent(chance)})", act, "aid", worth))
    return found


def pass_night(play: Play, night: Night) -> None:
    slept = night.hours - night.wakings >= _FULL_SLEEP
    for name, meals in night.meals.items():
        who = play[name]
        if not who.in_play:
            continue
        top = who.pools["endurance"].max
        back = top if slept and meals >= MEALS else half_up(top) if night.hours else 0
        refill(play, Rested, who, "endurance", back, rule="uni.recovery", cause="sleep")
        if meals < MEALS:
            _go_hungry(play, who, MEALS - meals)
            continue
        relieve(play, who, "hungry", rule="uni.hunger")
        if slept:
            parts = [
                Modifier("Constitution", who.attributes["constitution"], "uni.recovery"),
                Modifier("a bed", int(night.beds), "uni.recovery"),
            ]
            health.heal(play, who, parts, "sleep", rule="uni.recovery")


def _go_hungry(play: Play, who: Character, missed: int) -> None:
    owed = missed + (who.conditions["hungry"].level if "hungry" in who.conditions else 0)
    starving = owed >= figure("starving_meals")
    afflict(play, who, Condition("hungry", "starving" if starving else "hungry", owed), rule="uni.hunger")
    if starving:
        health.wound(
            play, who, [Modifier("meals missed", owed * missed // MEALS)], "starvation", rule="uni.hunger"
        )

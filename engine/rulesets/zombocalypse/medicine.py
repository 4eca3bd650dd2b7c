"""Treating the hurt and the ill."""

from collections.abc import Iterator, Sequence
from functools import partial

from deadlog.engine.changes import change_store, relieve
from deadlog.engine.dice import percent
from deadlog.engine.play import Play
from deadlog.engine.rulesets.zombocalypse import checks, points, spends
from deadlog.engine.rulesets.zombocalypse.body import LOCATIONS, can_act, level, location_name
from deadlog.engine.rulesets.zombocalypse.checks import Check
from deadlog.engine.rulesets.zombocalypse.health import healing
from deadlog.engine.rulesets.zombocalypse.spends import Moment
from deadlog.engine.rulesets.zombocalypse.traits import adjustments, bonus
from deadlog.engine.state import State
from deadlog.engine.terms import Move
from deadlog.events.records import Character, Modifier

PRICES = {
    "first_aid": {"bleeding": 1, "blood": 3, "illness": 4, "disabled": 5, "destroyed": 5},
    "medicine": {"bleeding": 1, "blood": 2, "illness": 3, "disabled": 3, "destroyed": 5},
}
MEDKIT_BONUS, MEDKIT_POINTS = 2, 3


def treatment(
    medic: Character, patient: Character, skill: str = "first_aid", *, medkit: bool = False
) -> Check:
    return Check(
        skill,
        "self" if medic.id == patient.id else "",
        rule=f"zomb.points.{skill.replace('_', '-')}",
        modifiers=[Modifier("medkit", MEDKIT_BONUS, "zomb.medkit")] if medkit else [],
        other=patient,
        matters="bleeding" in patient.conditions and healing.rounds_left(patient) <= 1,
    )


def _price(patient: Character, skill: str, what: str) -> int:
    critical = healing.CRITICAL_PRICE if what == "bleeding" and level(patient, "bleeding") > 1 else 0
    return (
        PRICES[skill][what] + critical + bonus(patient, "price", "illness" if what == "illness" else "wound")
    )


def treat(
    play: Play, medic: Character, patient: Character, skill: str = "first_aid", *, medkit: bool = False
) -> bool:
    """One check. Its points go to bleeding, then illness, then hurt locations, then Blood."""
    check = treatment(medic, play[patient], skill, medkit=medkit)
    if checks.roll(play, medic, check).failed:
        return False
    used = medkit and change_store(play, "medkits", -1, rule="zomb.medkit", cause="treatment")
    kit = [Modifier("medkit", MEDKIT_POINTS, "zomb.medkit")] if used else []
    left = points.produce(
        play, medic, skill, "healing", tags=check.tags.split(), other=patient.id, modifiers=kit
    )
    patient, rule = play[patient], check.rule
    wanted = [
        "bleeding",
        "ill",
        *(f"{how}:{where}" for how in ("destroyed", "disabled") for where in LOCATIONS),
    ]
    for key in wanted:
        what, _, where = key.replace("ill", "illness").partition(":")
        if key in play[patient].conditions and left >= (price := _price(patient, skill, what)):
            left -= price
            if where:
                healing.set_right(play, patient, where, rule=rule)
                play.say(f"{medic.name} sees to {patient.name}'s {location_name(patient, where)}.")
            elif key == "ill":
                healing.cure(play, patient, rule=rule)
            else:
                relieve(play, patient, key, rule=rule)
    moment = Moment(frozenset({"healed"}), patient.id, medic.id)
    moment.adjust("Healing Points", left // _price(patient, skill, "blood"), rule)
    for part in adjustments(patient, "healing"):
        moment.adjust(part.label, part.amount, part.rule)
    if healing.mendable(play[patient]) > moment.amount:
        spends.offer(play, moment, lambda: f"{patient.name} is about to regain {moment.amount} Blood.")
    healing.mend(play, patient, moment.amount, rule=rule, cause="treatment", parts=moment.parts)
    return True


def _need(who: Character) -> float:
    lasting = sum(key == "ill" or key.startswith("destroyed:") for key in who.conditions)
    return healing.mendable(who) / max(1, who.pools["blood"].max) + 0.3 * lasting


def _shift(medic: Character, patient: Character, skill: str, medkit: bool, play: Play) -> None:
    if not treat(play, medic, patient, skill, medkit=medkit):
        play.say(f"{medic.name} changes the dressings. It does no good that anyone can see.")


def jobs(state: State, who: Character, company: Sequence[Character]) -> Iterator[Move]:
    patient = max([who, *company], key=_need)
    if can_act(who) and (need := _need(patient)) > 0:
        ward = state.sanctuary.get("infirmary") and patient.id != who.id
        skill = "medicine" if ward and who.skills.get("medicine") else "first_aid"
        medkit = need >= 0.25 and state.stores.get("medkits", 0) > 0
        chance = checks.odds(state, who, treatment(who, patient, skill, medkit=medkit))
        whom = f"{who.their} own wounds" if patient.id == who.id else patient.name
        label = f"{who.name} treats {whom} ({percent(chance)}{', with a medkit' * medkit})"
        if chance:
            act = partial(_shift, who, patient, skill, medkit)
            yield Move("treat", label, act, "aid", min(1.0, chance * (0.2 + 2 * need)))

"""Treating the hurt, the ill and the despairing."""

from collections.abc import Iterator, Sequence
from functools import partial

from deadlog.engine.core.keys import ConditionKey, PoolKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Flag, Verb, Who, Word, is_living
from deadlog.engine.mechanics.changes import change_store, relieve
from deadlog.engine.rulebook.keys import GM_MARK, ILL, INFIRMARY, MEDKITS
from deadlog.engine.rulebook.modifiers import working
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import LOCATIONS, can_act, location_name, senseless
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments, bonus
from deadlog.engine.rulesets.zombocalypse.checks import checks, moments, points, tasks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment
from deadlog.engine.rulesets.zombocalypse.checks.points import CROSS_SPECIES
from deadlog.engine.rulesets.zombocalypse.field import actions
from deadlog.engine.rulesets.zombocalypse.health import healing
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from deadlog.engine.rulesets.zombocalypse.wording import because, line, odds, stake
from deadlog.engine.text.names import fold_name
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Modifier

_MEDICINE = {"bleeding": 1, "blood": 2, "illness": 3, "disabled": 3, "destroyed": 5}
_SURGERY: dict[str, int] = {GM_MARK.about("internal-bleeding"): 5, GM_MARK.about("lodged-metal"): 4}
PRICES = {
    "first_aid": {"bleeding": 1, "blood": 3, "illness": 4, "disabled": 5, "destroyed": 5},
    "medicine": _MEDICINE,
    "surgery": _SURGERY,
    "veterinary": _MEDICINE | _SURGERY,
}
MEDKIT_BONUS, MEDKIT_POINTS = 2, 3
COUNSEL = "counsel"
_COUNSEL_RULE = "zomb.spirit.restore.counsel"
# Each condition that can be treated, with its row in PRICES, the most urgent first.
_AILMENTS = {
    keys.BLEEDING: "bleeding",
    **{ConditionKey(key): key for key in _SURGERY},
    ILL: "illness",
    **{keys.DESTROYED.about(where): "destroyed" for where in LOCATIONS},
    **{keys.DISABLED.about(where): "disabled" for where in LOCATIONS},
}


def treatment(
    medic: Character, patient: Character, skill: str = "first_aid", *, medkit: bool = False
) -> Check:
    if skill == COUNSEL:
        return Check(
            "medicine", COUNSEL, purpose="Counsel", rule=_COUNSEL_RULE, attribute="wit", other=patient
        )
    tags = ["self"] * (medic.id == patient.id)
    modifiers = [Modifier("medkit", MEDKIT_BONUS, "zomb.medkit")] if medkit else []
    if (skill == "veterinary") != (patient.side == "animal"):
        tags.append(CROSS_SPECIES)
        modifiers.append(Modifier("the wrong species", -2, "zomb.points.cross-species"))
    return Check(
        skill,
        " ".join(tags),
        rule=f"zomb.points.{skill.replace('_', '-')}",
        modifiers=modifiers,
        other=patient,
        matters=keys.BLEEDING in patient.conditions and healing.rounds_left(patient) <= 1,
    )


def _price(patient: Character, skill: str, what: str) -> int:
    critical = healing.CRITICAL_PRICE if what == "bleeding" and keys.BLEEDING.level(patient) > 1 else 0
    kind = "illness" if what == "illness" else "wound"
    return PRICES[skill][what] + critical + bonus(patient, "price", kind)


def _treatable(patient: Character, key: ConditionKey) -> bool:
    """A destroyed location is mended whole, at its own price, and a broken bone only knits."""
    kind, _, where = key.partition(":")
    worse = kind == "disabled" and (
        keys.DESTROYED.about(where).on(patient) or keys.BROKEN.about(where).on(patient)
    )
    return key in patient.conditions and not worse


def _relieve(play: Play, medic: Character, patient: Character, check: Check, key: ConditionKey) -> None:
    if _AILMENTS[key] in ("destroyed", "disabled"):
        where = PoolKey(key.partition(":")[2])
        healing.set_right(play, patient, where, rule=check.rule)
        play.say(line("sees-to", who=medic, patient=patient, place=location_name(patient, where)))
    elif key == ILL:
        healing.cure(play, patient, rule=check.rule)
    else:
        relieve(play, patient, key, rule=check.rule)


def _kept_for_blood(patient: Character, skill: str, first: str) -> int:
    """The points that would wake them, or that would heal them in full when Blood is to come first."""
    if "blood" not in PRICES[skill] or first not in ("", "blood"):
        return 0
    wanted = healing.mendable(patient)
    wanted = wanted if first else min(wanted, 1 - keys.BLOOD.now(patient))
    return max(0, wanted - bonus(patient, "healing")) * _price(patient, skill, "blood")


def _spend(play: Play, medic: Character, patient: Character, check: Check, left: int, first: str) -> int:
    """Gives the points that are left for Blood."""
    kept = _kept_for_blood(patient, check.what, first)

    def urgency(key: ConditionKey) -> tuple[bool, bool]:
        return key != keys.BLEEDING, first not in (_AILMENTS[key], key.partition(":")[2] or key)

    for key in sorted(_AILMENTS, key=urgency):
        if _treatable(play[patient], key) and _AILMENTS[key] in PRICES[check.what]:
            price = _price(patient, check.what, _AILMENTS[key])
            if left - price >= (0 if key == keys.BLEEDING else kept):
                left -= price
                _relieve(play, medic, patient, check, key)
    return left


def _administer(
    play: Play, medic: Character, patient: Character, check: Check, *, medkit: bool, first: str = ""
) -> bool:
    """One check. Its points go to bleeding, what is to come `first` or else waking, ailments, then Blood."""
    if checks.roll(play, medic, check).failed:
        return False
    used = medkit and change_store(play, MEDKITS, -1, rule="zomb.medkit", cause=because("treatment"))
    kit, tags = [Modifier("medkit", MEDKIT_POINTS, "zomb.medkit")] if used else [], check.tags.split()
    made = points.produce(play, medic, check.what, "healing", tags=tags, other=patient.id, modifiers=kit)
    care = Moment({"treated"}, patient.id, medic.id, made)
    moments.offer(play, care, lambda: line("given-healing", who=patient, amount=care.amount))
    if COUNSEL in tags:
        spirit.restore(
            play, patient, care.amount // _MEDICINE["blood"], rule=check.rule, cause=because("counsel")
        )
        return True
    left = _spend(play, medic, patient := play[patient], check, care.amount, first)
    moment = Moment({"healed"}, patient.id, medic.id, short=healing.mendable(play[patient]))
    if "blood" in PRICES[check.what]:
        moment.adjust("Healing Points", left // _price(patient, check.what, "blood"), check.rule)
    for part in adjustments(patient, "healing"):
        moment.adjust(part.label, part.amount, part.rule)
    moments.offer(play, moment, lambda: line("about-to-heal", who=patient, amount=moment.amount))
    healing.mend(
        play, patient, moment.amount, rule=check.rule, cause=because("treatment"), parts=working(moment.parts)
    )
    return True


def treat(
    play: Play, medic: Character, patient: Character, skill: str = "first_aid", *, medkit: bool = False
) -> bool:
    check = treatment(medic, play[patient], skill, medkit=medkit)
    return _administer(play, medic, patient, check, medkit=medkit)


@remembered
def _need(who: Character) -> float:
    lasting = sum(
        key in who.conditions for key, what in _AILMENTS.items() if what in ("illness", "destroyed")
    )
    return healing.mendable(who) / max(1, keys.BLOOD.top(who)) + 0.3 * lasting


def _shift(medic: Character, patient: Character, skill: str, medkit: bool, play: Play) -> None:
    if skill == COUNSEL:
        play.add(keys.COUNSELLED.of(patient))
    if treat(play, medic, patient, skill, medkit=medkit):
        return
    if skill == COUNSEL:
        play.say(line("counsel-fails", who=medic, patient=patient))
    else:
        play.say(line("treatment-fails", who=medic))


def jobs(state: State, who: Character, company: Sequence[Character]) -> Iterator[Move]:
    if not can_act(who):
        return
    patient = max([who, *company], key=_need)
    if (need := _need(patient)) > 0:
        ward = state.built(INFIRMARY) and patient.id != who.id
        skill = "medicine" if ward and keys.MEDICINE.of(who) else "first_aid"
        medkit = need >= 0.25 and state.stock(MEDKITS) > 0
        chance = checks.odds(state, who, treatment(who, patient, skill, medkit=medkit))
        label = line("treats-self" if patient.id == who.id else "treats", who=who, patient=patient)
        label = label.noting(odds("plain", chance), stake("medkit", 1) if medkit else None)
        if chance:
            act = partial(_shift, who, patient, skill, medkit)
            yield Move("treat", label, act, "aid", min(1.0, chance * (0.2 + 2 * need)))


def counsel(state: State, who: Character, company: Sequence[Character]) -> Iterator[Move]:
    if not (keys.MEDICINE.of(who) and can_act(who)):
        return
    low = [one for one in company if one.id != who.id and spirit.stressed(one) and not senseless(one)]
    if low := [one for one in low if not state.count(keys.COUNSELLED.of(one))]:
        patient = min(low, key=lambda one: keys.SPIRIT.now(one))
        chance = checks.odds(state, who, treatment(who, patient, COUNSEL))
        label = line("job-counsel", who=who, patient=patient).noting(odds("plain", chance))
        worth = chance * spirit.missing(patient) / keys.SPIRIT.top(patient)
        yield Move(COUNSEL, label, partial(_shift, who, patient, COUNSEL, False), "aid", worth)


def _refuse_the_unfit(state: State, who: Character, patient: Character, skill: str) -> None:
    infirmary = state.built(INFIRMARY)
    if skill in ("medicine", "surgery", COUNSEL) and who.id == patient.id:
        raise Refusal(f"{who.name} can only use First-Aid on {who.their} own wounds.")
    if skill != "first_aid" and state.fight:
        raise Refusal("There is only time for First-Aid in a fight.")
    if skill == "medicine" and not infirmary:
        raise Refusal("Medicine needs an infirmary. If there is one: stock infirmary 1")
    tools = any("surg" in fold_name(item.name) for item in who.items.values())
    if skill == "surgery" and not (tools or infirmary):
        raise Refusal(f'Surgery needs an infirmary or tools: give {who.id} called "surgical tools"')
    if skill == COUNSEL and (not spirit.missing(patient) or senseless(patient)):
        raise Refusal(f"{patient.name} has no Spirit to regain, or cannot listen.")


def _treat(
    play: Play,
    who: Character,
    patient: Character,
    skill: str = "",
    tn: int = 0,
    bonus: int = 0,
    with_: Sequence[Character] = (),
    spend: Sequence[str] = (),
    medkit: bool = False,
    free: bool = False,
    for_: str = "",
) -> None:
    vet = patient.side == "animal" and keys.VETERINARY.of(who) and not play.state.fight
    skill = skill or ("veterinary" if vet else "first_aid")
    _refuse_the_unfit(play.state, who, patient, skill)
    if medkit and (skill == COUNSEL or not play.state.stock(MEDKITS)):
        raise Refusal("A medkit is no use for that." if skill == COUNSEL else "The stores hold no medkit.")
    actions.take(play, who, "free" if free else "skill")
    check = tasks.as_called(who, treatment(who, patient, skill, medkit=medkit), (), tn, bonus, with_, spend)
    _administer(play, who, patient, check, medkit=medkit, first=for_)


VERBS = (
    Verb(
        "treat",
        _treat,
        (
            Who("who"),
            Who("patient", is_living),
            Word("skill", (*PRICES, COUNSEL), optional=True),
            *tasks.TERMS,
            Word("for_", ("blood", "illness", *LOCATIONS), keyed=True),
            Flag("medkit"),
            Flag("free", ruling=True),
        ),
    ),
)

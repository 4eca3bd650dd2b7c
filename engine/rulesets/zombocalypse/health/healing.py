"""Dying, and Blood coming back."""

from collections.abc import Iterable

from deadlog.engine.core.keys import ConditionKey, PoolKey
from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.mechanics.changes import afflict, refill, relieve
from deadlog.engine.rulebook.keys import ILL
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import LOCATIONS, missing_limbs, now
from deadlog.engine.rulesets.zombocalypse.creation.growth import step_attribute
from deadlog.engine.rulesets.zombocalypse.health import death
from deadlog.engine.rulesets.zombocalypse.wording import LINES, because, line
from deadlog.engine.text.words import Cause
from deadlog.events.characters import Healed
from deadlog.events.records import Character, Condition, Modifier

CRITICAL_PRICE = 3  # more Healing Points, for a Bleeder's worst wound
SYMPTOMS = (keys.ILL_BREATH, *map(keys.ILL_PENALTY.about, ("1", "2")), keys.BLIND, keys.DEAF, keys.COMA)


def rounds_left(who: Character) -> int:
    return max(1, -(-(now(who, keys.BLOOD) + keys.DEATH.of(who)) // max(1, keys.BLEEDING.level(who))))


def settle(
    play: Play, who: Somebody, cause: Cause, killer: Character | None = None, *, bleeds: bool = True
) -> None:
    """What follows from their Blood as it stands: death, or dying."""
    victim = play[who]
    blood = now(victim, keys.BLOOD)
    if not victim.in_play or blood > 0:
        return
    # Nobody stays to patch up a raider when the program is running the fight.
    if blood <= -keys.DEATH.of(victim) or (victim.hostile and play.state.solo):
        death.kill(play, victim, cause, killer)
    elif bleeds and not keys.BLEEDING.on(victim):
        play.say(line("falls", who=victim), "warning")
        afflict(play, victim, Condition(keys.BLEEDING, "dying", 1, LINES.subject(cause)), rule="zomb.dying")


def mendable(who: Character) -> int:
    """Blood that healing could bring back. What starvation took returns only after a proper meal."""
    return max(0, keys.BLOOD.top(who) - keys.STARVED.level(who) - now(who, keys.BLOOD))


def restore(
    play: Play,
    who: Somebody,
    amount: int,
    *,
    rule: str,
    cause: Cause | None = None,
    parts: Iterable[Modifier] = (),
) -> int:
    """Each point of Blood also mends a point in every hurt location."""
    patient = play[who]
    healed = refill(play, Healed, patient, keys.BLOOD, amount, rule=rule, cause=cause, parts=parts)
    for location in LOCATIONS:
        if location not in missing_limbs(patient):
            refill(play, Healed, patient, location, amount, rule=rule, cause=cause)
    if now(patient, keys.BLOOD) <= 0 < now(play[who], keys.BLOOD) and keys.BLEEDING.level(patient) == 1:
        relieve(play, patient, keys.BLEEDING, rule="zomb.dying")
    return healed


def mend(
    play: Play,
    who: Somebody,
    amount: int,
    *,
    rule: str,
    cause: Cause | None = None,
    parts: Iterable[Modifier] = (),
) -> int:
    if keys.STARVED.on(play[who]) and amount > (room := mendable(play[who])):
        parts, amount = (*parts, Modifier("starving", room - amount, "zomb.hunger")) if parts else (), room
    return restore(play, who, amount, rule=rule, cause=cause, parts=parts)


def set_right(play: Play, who: Somebody, location: PoolKey, *, rule: str) -> None:
    """Treatment gives back the use of a location, unless a bone in it is broken."""
    if relieve(play, who, keys.DESTROYED.about(location), rule=rule) and now(play[who], location) <= 0:
        refill(play, Healed, who, location, 1, rule=rule, cause=because("treatment"))
    if not keys.BROKEN.about(location).on(play[who]):
        relieve(play, who, keys.DISABLED.about(location), rule=rule)


def cure(play: Play, who: Somebody, *, rule: str) -> None:
    """An ordinary illness ends, with those of its symptoms that were not for good."""
    relieve(play, who, ILL, rule=rule)
    for symptom in play[who].conditions.values():
        key = ConditionKey(symptom.id)
        if key in SYMPTOMS and symptom.subject == ILL:
            relieve(play, who, key, rule=rule)
        elif key == keys.WEAKENED.about(symptom.subject):
            step_attribute(play, who, symptom.subject, symptom.level, rule=rule, cause=because("recovery"))
            relieve(play, who, key, rule=rule)

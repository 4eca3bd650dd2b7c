"""Blood going and coming back: bleeding, dying and mending."""

from collections.abc import Iterable

from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.mechanics.changes import afflict, drain, refill, relieve, set_attribute
from deadlog.engine.rulesets.zombocalypse.character.body import LOCATIONS, level, missing_limbs, now
from deadlog.engine.rulesets.zombocalypse.character.skills import stepped
from deadlog.engine.rulesets.zombocalypse.health import death
from deadlog.engine.rulesets.zombocalypse.prose import line
from deadlog.events.characters import DamageTaken, Healed
from deadlog.events.records import Character, Condition, Modifier

CRITICAL_PRICE = 3  # more Healing Points, for a Bleeder's worst wound
SYMPTOMS = ("ill-breath", "ill-1", "ill-2", "blind", "deaf", "coma")


def rounds_left(who: Character) -> int:
    return max(1, -(-(now(who, "blood") + who.scores.get("death", 0)) // max(1, level(who, "bleeding"))))


def settle(
    play: Play, who: Somebody, cause: str, killer: Character | None = None, *, bleeds: bool = True
) -> None:
    """What follows from their Blood as it stands: death, or dying."""
    victim = play[who]
    blood = now(victim, "blood")
    if not victim.in_play or blood > 0:
        return
    # Nobody stays to patch up a raider when the program is running the fight.
    if blood <= -victim.scores.get("death", 0) or (victim.hostile and play.state.solo):
        death.kill(play, victim, cause, killer)
    elif bleeds and "bleeding" not in victim.conditions:
        play.say(line(play, "falls", victim), "warning")
        afflict(play, victim, Condition("bleeding", "dying", 1, cause), rule="zomb.dying")


def lose_blood(play: Play, who: Somebody, amount: int, *, rule: str, cause: str, bleeds: bool = True) -> None:
    """A loss that touches no location."""
    drain(play, DamageTaken, who, "blood", amount, rule=rule, cause=cause, floor=None)
    settle(play, who, cause, bleeds=bleeds)


def bleed(play: Play, who: Somebody, rounds: int) -> None:
    victim = play[who]
    wound = victim.conditions.get("bleeding")
    if wound and victim.in_play and rounds > 0:
        lost = min(rounds, rounds_left(victim)) * wound.level
        drain(play, DamageTaken, victim, "blood", lost, rule="zomb.dying", cause="bleeding", floor=None)
        settle(play, victim, wound.subject)


def mendable(who: Character) -> int:
    """Blood that healing could bring back. What starvation took returns only after a proper meal."""
    return max(0, who.pools["blood"].max - level(who, "starved") - now(who, "blood"))


def restore(
    play: Play, who: Somebody, amount: int, *, rule: str, cause: str = "", parts: Iterable[Modifier] = ()
) -> int:
    """Each point of Blood also mends a point in every hurt location."""
    patient = play[who]
    healed = refill(play, Healed, patient, "blood", amount, rule=rule, cause=cause, parts=parts)
    for location in LOCATIONS:
        if location not in missing_limbs(patient):
            refill(play, Healed, patient, location, amount, rule=rule, cause=cause)
    if now(patient, "blood") <= 0 < now(play[who], "blood") and level(patient, "bleeding") == 1:
        relieve(play, patient, "bleeding", rule="zomb.dying")
    return healed


def mend(
    play: Play, who: Somebody, amount: int, *, rule: str, cause: str = "", parts: Iterable[Modifier] = ()
) -> int:
    if "starved" in play[who].conditions and amount > (room := mendable(play[who])):
        parts, amount = (*parts, Modifier("starving", room - amount, "zomb.hunger")) if parts else (), room
    return restore(play, who, amount, rule=rule, cause=cause, parts=parts)


def set_right(play: Play, who: Somebody, location: str, *, rule: str) -> None:
    """Treatment gives back the use of a location, unless a bone in it is broken."""
    if relieve(play, who, f"destroyed:{location}", rule=rule) and now(play[who], location) <= 0:
        refill(play, Healed, who, location, 1, rule=rule, cause="treatment")
    if f"broken:{location}" not in play[who].conditions:
        relieve(play, who, f"disabled:{location}", rule=rule)


def cure(play: Play, who: Somebody, *, rule: str) -> None:
    """An ordinary illness ends, with those of its symptoms that were not for good."""
    relieve(play, who, "ill", rule=rule)
    for key, symptom in play[who].conditions.items():
        if key in SYMPTOMS and symptom.subject == "ill":
            relieve(play, who, key, rule=rule)
        elif key.startswith("weakened:"):
            sides = stepped(play[who].attributes[symptom.subject], symptom.level)
            set_attribute(play, who, symptom.subject, sides, rule=rule, cause="recovery")
            relieve(play, who, key, rule=rule)

"""Anything that is not a fight: one die and a stat against 4."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import change_store
from deadlog.engine.mechanics.deadlines import HUNGRY
from deadlog.engine.rulebook.vocabulary import TASK_NAMES, YIELDING, Attempt, Move, Task
from deadlog.engine.rulesets.d6 import adds, karma, wounds
from deadlog.engine.rulesets.d6.people import vitals
from deadlog.engine.rulesets.d6.tables import FIGURES, STATS, TASK_STATS
from deadlog.engine.text.words import percent
from deadlog.events.records import Character, Modifier

RULE = "d6.tasks"
CHECKS = (*STATS, *TASK_NAMES)


def odds(who: Character, what: str, extra: Sequence[Modifier] = ()) -> adds.Odds:
    """`what` is a stat or a task."""
    stat = what if what in STATS else TASK_STATS.get(what)
    worn = any(state in who.conditions and not who.conditions[state].secret for state in (HUNGRY, "ill"))
    parts = [
        *([adds.stat(who, stat)] if stat else []),
        Modifier("knack", int(what in who.traits), RULE),
        Modifier("hungry or ill", -worn, "d6.hunger"),
        adds.hurt(who),
        *extra,
    ]
    return adds.Odds("check", [part for part in parts if part.amount])


def task_odds(who: Character, task: Task, difficulty: int, helpers: Sequence[Character]) -> adds.Odds:
    needed = task != "sneak" and task not in who.traits
    helped = needed and any(other.id != who.id and other.in_play for other in helpers)
    # A pip is a sixth of the chance, where a point of difficulty is a tenth.
    extra = [Modifier("difficulty", -half_up(3 * difficulty, 5), RULE), Modifier("help", int(helped), RULE)]
    return odds(who, task, extra)


def attempt(play: Play, who: Character, task: Task, difficulty: int, helpers: Sequence[Character]) -> Attempt:
    who = play[who]
    if not who.in_play:
        return Attempt(False)
    chances = task_odds(who, task, difficulty, helpers)
    check = karma.roll(play, who, chances, purpose=TASK_NAMES[task], rule=RULE).check
    if check.failed or task not in YIELDING:
        return Attempt(check.passed)
    return Attempt(True, check.total - 2 + (task in who.traits))


def treat(play: Play, medic: Character, patient: Character) -> None:
    if not play[patient].in_play or not attempt(play, medic, "medicine", 0, ()).passed:
        return
    parts = [Modifier(f"{medic.name}'s care", FIGURES.treatment, "d6.recovery")]
    cause = f"treating {patient.name}"
    if adds.badly_hurt(play[patient]) and change_store(play, "medkits", -1, rule="d6.recovery", cause=cause):
        parts.append(Modifier("medkit", FIGURES.medkit, "d6.recovery"))
    parts.append(Modifier("infirmary", 2 * bool(play.state.sanctuary.get("infirmary")), "d6.recovery"))
    wounds.mend(play, patient, parts, "treatment")


def jobs(state: State, who: Character, company: Sequence[Character]) -> list[Move]:
    rest = partial(wounds.mend, who=who, parts=[Modifier("a shift's rest", 1, "d6.recovery")], cause="rest")
    found = [Move("rest", f"{who.name} rests", rest, worth=0.5 * (1 - vitals(who).health))]
    patient = min((who, *company), key=lambda other: vitals(other).health)
    if (need := 1 - vitals(patient).health) > 0:
        chance = odds(who, "medicine").chance("success")
        whom = f"{who.their} own wounds" if patient.id == who.id else patient.name
        label = f"{who.name} treats {whom} ({percent(chance)})"
        found.append(Move("treat", label, partial(treat, medic=who, patient=patient), "aid", need * chance))
    return found

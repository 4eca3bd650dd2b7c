"""Anything that is not a fight: one die and a stat against 4."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.keys import AttributeKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import care, vitality
from deadlog.engine.rulebook.keys import HUNGRY, ILL
from deadlog.engine.rulebook.vocabulary import TASK_NAMES, YIELDING, Attempt, Move, Task
from deadlog.engine.rulesets.d6 import adds, karma, wounds
from deadlog.engine.rulesets.d6.figures import FIGURES, NEEDED, STATS, TASK_STATS
from deadlog.engine.rulesets.d6.people import vitals
from deadlog.engine.rulesets.d6.wording import because, line
from deadlog.engine.text.names import match
from deadlog.events.records import Character, Modifier

RULE = "d6.tasks"
CHECKS = (*STATS, *TASK_NAMES)


def check_chances(who: Character, what: str, extra: Sequence[Modifier] = ()) -> adds.Chances:
    """`what` is a stat or a task."""
    stat = AttributeKey(what) if what in STATS else TASK_STATS.get(what)
    worn = any(vitality.shows(who, key) for key in (HUNGRY, ILL))
    parts = [
        *([adds.stat(who, stat)] if stat else []),
        Modifier("knack", int(what in who.traits), RULE),
        Modifier("hungry or ill", -worn, "d6.hunger"),
        adds.hurt(who),
        *extra,
    ]
    return adds.Chances("check", [part for part in parts if part.amount])


def explain(state: State, who: Character, what: str) -> tuple[float, str]:
    chances = check_chances(who, match(what, CHECKS, "stat or task"))
    added = "".join(f" {part.amount:+} {part.label}" for part in chances.parts)
    return chances.chance("success"), f"d6{added}, needs {NEEDED}"


def _task_chances(who: Character, task: Task, difficulty: int, helpers: Sequence[Character]) -> adds.Chances:
    needed = task != "sneak" and task not in who.traits
    helped = needed and any(other.id != who.id and other.in_play for other in helpers)
    # A pip is a sixth of the chance, where a point of difficulty is a tenth.
    extra = [Modifier("difficulty", -half_up(3 * difficulty, 5), RULE), Modifier("help", int(helped), RULE)]
    return check_chances(who, task, extra)


def chance(
    state: State, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> float:
    return _task_chances(who, task, difficulty, helpers).chance("success")


def attempt(
    play: Play, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> Attempt:
    who = play[who]
    if not who.in_play:
        return Attempt(False)
    chances = _task_chances(who, task, difficulty, helpers)
    check = karma.roll(play, who, chances, purpose=TASK_NAMES[task], rule=RULE).check
    if check.failed or task not in YIELDING:
        return Attempt(check.passed)
    return Attempt(True, check.total - 2 + (task in who.traits))


def treat(play: Play, medic: Character, patient: Character) -> None:
    if not play[patient].in_play or not attempt(play, medic, "medicine").passed:
        return
    cause, grave = because("treating", patient=patient), adds.badly_hurt(play[patient])
    parts = [Modifier(line("care", medic=medic), FIGURES.treatment, "d6.recovery")]
    parts.append(care.medkit(play, FIGURES.medkit, cause, "d6.recovery", wanted=grave))
    parts.append(care.infirmary(play.state, "d6.recovery"))
    wounds.mend(play, patient, parts, because("treatment"))


def jobs(state: State, who: Character, company: Sequence[Character]) -> list[Move]:
    rest = partial(wounds.mend, parts=[Modifier("a shift's rest", 1, "d6.recovery")], cause=because("rest"))
    found = [care.resting(who, rest, 0.5 * (1 - vitals(who).health))]
    patient = min((who, *company), key=lambda other: vitals(other).health)
    if (need := 1 - vitals(patient).health) > 0:
        likely = chance(state, who, "medicine")
        found.append(care.treating(who, patient, treat, likely, need * likely))
    return found

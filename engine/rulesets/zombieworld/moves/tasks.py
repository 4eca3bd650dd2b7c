"""Act Under Pressure in the day loop, where the program is the ZM and names the cost of a 7-9."""

from collections.abc import Sequence
from functools import partial

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics import care
from deadlog.engine.mechanics.changes import afflict, change_store, draw_zombies, relieve
from deadlog.engine.rulebook.keys import FOOD, FUEL, MATERIALS, MEDKITS
from deadlog.engine.rulebook.vocabulary import TASK_NAMES, YIELDING, Attempt, Comfort, Horror, Move, Task
from deadlog.engine.rulesets.zombieworld import keys, rolls, wounds
from deadlog.engine.rulesets.zombieworld.figures import FIGURES, PARTIAL, TASK_STATS
from deadlog.engine.rulesets.zombieworld.moves import insights, ties
from deadlog.engine.rulesets.zombieworld.moves.ties import NOTHING_SAID, Table, make_move, step_in_chance
from deadlog.engine.rulesets.zombieworld.people import health, standing, vitals
from deadlog.engine.rulesets.zombieworld.wording import because, line, odds
from deadlog.engine.text.words import Cause
from deadlog.events.records import Character, Condition, Modifier

PRESSURE = "zw.act-under-pressure"

_COST = "zw.costs"
_MOVES = {"notice": insights.READ, "leads": insights.RECALL}
_PHYSICAL = ("search", "build", "repair", "traps", "force", "climb", "locks", "drive", "endure")
_NOISY = ("sneak", "search", "force", "climb", "locks", "drive", "repair", "electronics", "intimidate")
# The store that a task may eat into, and how that is told.
_SPENDS = {
    "build": (MATERIALS, "spends-build"),
    "traps": (MATERIALS, "spends-traps"),
    "repair": (MATERIALS, "spends-repair"),
    "electronics": (MATERIALS, "spends-electronics"),
    "medicine": (MEDKITS, "spends-medicine"),
    "drive": (FUEL, "spends-drive"),
    "persuade": (FOOD, "spends-persuade"),
}


def _difficulty(difficulty: int) -> Modifier:
    """A point on 2d6 is worth more than a tenth."""
    return Modifier("difficulty", -int(difficulty * 0.75 + (0.5 if difficulty > 0 else -0.5)), "zw.tasks")


def _company(who: Character, helpers: Sequence[Character]) -> Table:
    """The closest helper assists. One who has fallen out with them gets in the way."""
    able = [other for other in helpers if other.id != who.id and standing(other)]
    willing = [other for other in able if ties.ties(other, who) >= 0]
    return Table(
        assist=max(willing, key=lambda other: ties.ties(other, who), default=None),
        oppose=next((other for other in able if ties.ties(other, who) < 0), None),
    )


def chance(
    state: State, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> float:
    if not standing(who):
        return 0.0
    needed = PARTIAL - rolls.bonus(who, TASK_STATS[task], (task,)) - _difficulty(difficulty).amount
    said = _company(who, helpers)
    helped = step_in_chance(said.assist, who) if said.assist else 0.0
    hindered = step_in_chance(said.oppose, who) if said.oppose else 0.0

    def exactly(rolled: int) -> float:
        return rolls.at_least(rolled) - rolls.at_least(rolled + 1)

    # A helper steps in on a 6 or a 9, and a 9 passes even when it is opposed.
    unopposed = rolls.at_least(needed) + helped * exactly(needed - 1)
    return (1 - hindered) * unopposed + hindered * rolls.at_least(needed - ties.OPPOSE)


def attempt(
    play: Play, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> Attempt:
    who, stat, rule = play[who], TASK_STATS[task], _MOVES.get(task, PRESSURE)
    if not standing(who):
        return Attempt(False)
    outcome = make_move(
        play,
        who,
        stat,
        purpose=TASK_NAMES[task] if rule == PRESSURE else insights.MOVES[rule][0],
        rule=rule,
        said=_company(who, [play[other] for other in helpers]),
        use=(task,),
        parts=[_difficulty(difficulty)],
    ).outcome
    if outcome == "failure":
        return Attempt(False)
    base = FIGURES.full_points if outcome == "success" else FIGURES.partial_points
    points = max(1, base + stat.of(who)) if task in YIELDING else 0
    if rule == insights.READ and insights.first_look(play.state):
        insights.answer(play, who, rule, outcome)
    elif rule != PRESSURE and outcome == "success":
        rolls.take_forward(play, who, "search", TASK_NAMES["search"])
    elif rule == PRESSURE and outcome == "partial":
        points = _pay(play, who, task, points)
    return Attempt(True, points)


def _pay(play: Play, who: Character, task: Task, points: int) -> int:
    """Pick a cost that the situation can really bear. Gives the points that are left."""
    state = play.state
    possible = {
        "noise": state.mission is not None and task in _NOISY,
        "stores": task in _SPENDS and state.stock(_SPENDS[task][0]) > 0,
        "harm": task in _PHYSICAL and health(who) > 2,
        "less": points > 1,
    }
    cost = play.pick(
        [name for name, real in possible.items() if real] or ["nerve"], purpose="a cost", rule=_COST
    )
    if cost == "noise":
        play.say(line("cost-noise", who=who), rule=_COST)
        draw_zombies(play, 1, rule=_COST, cause=because("noise"))
    elif cost == "stores":
        store, told = _SPENDS[task]
        play.say(line(told, who=who), rule=_COST)
        change_store(play, store, -1, rule=_COST, cause=because("task", task=TASK_NAMES[task]))
    elif cost == "harm":
        play.say(line("cost-harm", who=who), rule=_COST)
        wounds.wound(play, who, [Modifier("the cost", 1, _COST)], because("accident"), rule=_COST)
    elif cost == "nerve":
        play.say(line("cost-nerve", who=who), rule=_COST)
        shake(play, who)
    else:
        play.say(line("cost-less", who=who), rule=_COST)
        points -= half_up(points, 3)
    return points


def shake(play: Play, who: Character) -> None:
    afflict(play, who, Condition(keys.SHAKEN, "shaken (-1 forward)"), rule="zw.nerve")


def keep_nerve(play: Play, who: Character, horror: Horror, about: Character | None = None) -> None:
    who = play[who]
    if standing(who) and not keys.SHAKEN.on(who):
        parts = [rolls.stat_part(who, keys.GUTS)]
        with play.quietly():
            check = rolls.throw(play, who, parts, purpose="keeping steady", rule="zw.nerve")
        if check.failed:
            shake(play, who)


def take_heart(play: Play, who: Character, occasion: Comfort | Cause) -> None:
    if play[who].in_play and not relieve(play, who, keys.SHAKEN, rule="zw.nerve"):
        rolls.take_forward(play, who)


def treat(play: Play, medic: Character, patient: Character, said: Table = NOTHING_SAID) -> None:
    """A medkit is opened for somebody at a third of their health or less."""
    if not (standing(play[medic]) and play[patient].in_play):
        return
    purpose = line("treating", patient=patient)
    result = make_move(play, medic, keys.BRAINS, purpose=purpose, rule=PRESSURE, said=said, use=["medicine"])
    if result.outcome == "failure":
        play.detail(line("still-bleeding", who=medic))
    else:
        grave = vitals(play[patient]).health <= 1 / 3
        wounds.treat(play, medic, patient, full=result.outcome == "success", medkit=grave)


def patch_up(play: Play, team: Sequence[Character]) -> None:
    for patient in team:
        if not play[patient].in_play or vitals(play[patient]).health > 2 / 3:
            continue
        able = [play[other] for other in team if standing(play[other])]
        if able and (health(play[patient]) <= 0 or play.once(keys.PATCHED_UP.of(patient))):
            treat(play, max(able, key=keys.BRAINS.of), play[patient])
        if health(play[patient]) <= 0:
            wounds.hang_on(play, play[patient])


def _rest(play: Play, who: Character) -> None:
    if standing(play[who]):
        relieve(play, who, keys.SHAKEN, rule="zw.nerve")
        wounds.mend(
            play, who, [Modifier("a shift's rest", 1, "zw.healing")], because("rest"), rule="zw.healing"
        )


def jobs(state: State, who: Character, company: Sequence[Character]) -> list[Move]:
    found = [care.resting(who, _rest, 0.7 * (1 - vitals(who).health))]
    if not standing(who):
        return found
    patient = min((who, *company), key=lambda other: vitals(other).health)
    likely, need = rolls.hit_chance(who, keys.BRAINS), 1 - vitals(patient).health
    if need > 0:
        heals = rolls.hit_chance(who, keys.BRAINS, ["medicine"])
        found.append(care.treating(who, patient, treat, heals, 1.5 * need * heals))
    if place := insights.unscouted(state):
        label = line("maps", who=who, place=place.name).noting(odds("to-scout", likely))
        recall = partial(insights.study, who=who, rule=insights.RECALL, thorough=True)
        found.append(Move("recall", label, recall, worth=0.4 * likely))
    return found

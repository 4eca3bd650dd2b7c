"""The day loop's tasks, and the table's `check` command."""

from collections.abc import Sequence

from deadlog.engine.names import match
from deadlog.engine.play import Play
from deadlog.engine.rulesets.zombocalypse import checks, karma, points, skills
from deadlog.engine.rulesets.zombocalypse.body import can_act
from deadlog.engine.rulesets.zombocalypse.checks import TN, Check
from deadlog.engine.rulesets.zombocalypse.combat import actions
from deadlog.engine.state import State
from deadlog.engine.terms import Attempt, Task
from deadlog.engine.verbs import Flag, Number, Verb, Who, Word
from deadlog.events.base import GM_WORD
from deadlog.events.records import Character, Json, Modifier

# The skill or attribute, the situation's tags, and the points that a pass produces.
_TASKS: dict[Task, tuple[str, str, str]] = {
    "sneak": ("stealth", "", ""),
    "notice": ("perception", "sight", ""),
    "search": ("search", "supplies", "scavenging"),
    "leads": ("area_knowledge", "", "rumor"),
    "build": ("carpentry", "", "build"),
    "repair": ("mechanics", "", "build"),
    "electronics": ("electronics", "", "build"),
    "traps": ("traps", "", "build"),
    "force": ("meat", "", ""),
    "climb": ("athletics", "", ""),
    "locks": ("lock_picking", "", ""),
    "drive": ("driving", "", ""),
    "medicine": ("first_aid", "", ""),
    "persuade": ("persuasion", "toward:npc", ""),
    "deceive": ("deceit", "toward:npc", ""),
    "intimidate": ("intimidation", "toward:npc", ""),
    "endure": ("guts", "", ""),
}


def _check_for(task: Task, difficulty: int, helpers: Sequence[Character]) -> Check:
    what, tags, _ = _TASKS[task]
    return Check(what, tags, target=TN + difficulty, helpers=helpers, save=task == "endure")


def chance(state: State, who: Character, task: Task, difficulty: int, helpers: Sequence[Character]) -> float:
    return checks.odds(state, who, _check_for(task, difficulty, helpers)) if can_act(who) else 0.0


def attempt(play: Play, who: Character, task: Task, difficulty: int, helpers: Sequence[Character]) -> Attempt:
    what, _, kind = _TASKS[task]
    if not can_act(play[who]) or checks.roll(play, who, _check_for(task, difficulty, helpers)).failed:
        return Attempt(False)
    return Attempt(True, points.produce(play, who, what, kind) if kind else 0)


def checkable(who: Character) -> dict[str, str]:
    known = {skills.label(key): key for key in (*skills.ATTRIBUTES, *skills.all_skills(), *who.skills)}
    return {name.lower(): key for name, key in known.items()}


def _plain(what: str) -> str:
    """The tags that a skill has unless the GM says otherwise."""
    return {"perception": "sight", "search": "supplies"}.get(what, "")


def check_odds(state: State, who: Character, what: str) -> tuple[float, str]:
    key = match(what, checkable(who), "skill or attribute")
    hand = checks.hand_of(state, who, Check(key, _plain(key)))
    return hand.chance(TN), checks.in_words(hand, TN)


def _check(
    play: Play,
    who: Character,
    skill: str,
    tn: int = TN,
    bonus: int = 0,
    using: str = "",
    with_: Sequence[Character] = (),
    against: Character | None = None,
    spend: Sequence[str] = (),
    free: bool = False,
) -> None:
    actions.take(play, who, "free" if free else "skill")
    extra = [Modifier("the GM's word", bonus, GM_WORD)]
    check = Check(
        skill, _plain(skill), target=tn, attribute=using, modifiers=extra, helpers=with_, spends=spend
    )
    if against is None:
        checks.roll(play, who, check)
        return
    resist = {
        "deceit": Check("brains", "deceived", save=True),
        "intimidation": Check("brains", "intimidated", save=True),
    }
    won = checks.contest(play, who, check, against, resist.get(skill, Check(skill, _plain(skill))))
    play.say(f"{(who if won else against).name} wins.", rule="zomb.opposed")


def _words(state: State, args: Json) -> dict[str, str]:
    return checkable(state.characters[args["who"]])


VERBS = (
    Verb(
        "check",
        _check,
        (
            Who("who"),
            Word("skill", _words),
            Number("tn", 1, 30, keyed=True),
            Number("bonus", -20, 20, keyed=True),
            Word("using", skills.ATTRIBUTES, keyed=True),
            Who("with_", many=True, keyed=True),
            Who("against", keyed=True),
            Word("spend", karma.BEFORE_A_ROLL, many=True, keyed=True),
            Flag("free"),
        ),
        "Roll a skill or an attribute, alone, with help or against somebody.",
        "Checks",
        example="check mara search tn 9 with dev",
    ),
)

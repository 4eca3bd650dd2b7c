"""The day loop's tasks, and the table's `check` command."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Flag, Number, Verb, Who, Word
from deadlog.engine.rulebook.vocabulary import Attempt, Task
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import skills
from deadlog.engine.rulesets.zombocalypse.character.body import can_act
from deadlog.engine.rulesets.zombocalypse.checks import breath, checks, karma, points, posing, teamwork
from deadlog.engine.rulesets.zombocalypse.checks.checks import TN, Check
from deadlog.engine.rulesets.zombocalypse.field import actions
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.engine.rulesets.zombocalypse.wording import because, line
from deadlog.engine.text.names import match
from deadlog.events.base import GM_WORD
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json, Modifier

_Group = Sequence[Character]


def _check_for(task: Task, difficulty: int, helpers: _Group) -> Check:
    return evolve(_unaided(task, difficulty), helpers=helpers) if helpers else _unaided(task, difficulty)


@lru_cache(maxsize=256)
def _unaided(task: Task, difficulty: int) -> Check:
    row = table("tasks")[task]
    what, tags = row["check"], row.get("tags", "")
    return Check(what, tags, target=TN + difficulty, save=task == "endure")


def chance(state: State, who: Character, task: Task, difficulty: int = 0, helpers: _Group = ()) -> float:
    return checks.odds(state, who, _check_for(task, difficulty, helpers)) if can_act(who) else 0.0


def attempt(play: Play, who: Character, task: Task, difficulty: int = 0, helpers: _Group = ()) -> Attempt:
    check, kind = _check_for(task, difficulty, helpers), table("tasks")[task].get("points")
    if not can_act(play[who]) or checks.roll(play, who, check).failed:
        return Attempt(False)
    return Attempt(True, points.produce(play, who, check.what, kind) if kind else 0)


DIFFICULTIES = {"very-easy": 3, "easy": 5, "average": TN, "difficult": 9, "very-difficult": 11}
_STRAINS = {"strenuous": 0, "gruelling": 1}  # Breath lost on a pass; a failure costs 1 more
_CIRCUMSTANCES = ("routine", "tool", "swimming", "hearing", "lie", "attracted", "consent", *_STRAINS)
_ROUTINE = ("driving", "piloting", "riding", "language")


def checkable(who: Character) -> dict[str, str]:
    """A specialty also goes by its subject, and by its bare name when they have just the one."""
    known = {skills.label(key).lower(): key for key in (*skills.ATTRIBUTES, *skills.all_skills())}
    subjects = [key for key in who.skills if ":" in key]
    for key in subjects:
        base, _, subject = key.partition(":")
        known |= {skills.label(key).lower(): key, subject: known.get(subject, key)}
        if sum(other.startswith(f"{base}:") for other in subjects) == 1:
            known[skills.label(base).lower()] = key
    return known


def usual_tags(what: str, how: Sequence[str] = ()) -> str:
    """The tags that a skill has unless the GM says otherwise."""
    return {"perception": "" if "hearing" in how else "sight", "search": "supplies"}.get(what, "")


def check_odds(state: State, who: Character, what: str) -> tuple[float, str]:
    key = match(what, checkable(who), "skill or attribute")
    hand = checks.hand_of(state, who, Check(key, usual_tags(key)))
    return hand.chance(TN), checks.in_words(hand, TN)


def as_called(
    who: Character,
    check: Check,
    how: Sequence[str] = (),
    tn: int = 0,
    bonus: int = 0,
    with_: _Group = (),
    spend: Sequence[str] = (),
) -> Check:
    """A check with all that the GM said about it."""
    teamwork.insist(who, check.what, with_)
    extra = [*check.modifiers, Modifier("the GM's word", bonus, GM_WORD)]
    if "tool" in how:
        tool = next((item for item in who.items.values() if "tool" in item.tags), None)
        if tool is None:
            raise Refusal(f"{who.name} carries nothing that was made as a tool.")
        extra.append(Modifier(tool.name, 1, "zomb.tag.tool"))
    target = tn or next((DIFFICULTIES[word] for word in how if word in DIFFICULTIES), TN)
    tags = " ".join([check.tags, usual_tags(check.what, how), *how])
    return evolve(check, tags=tags, target=target, modifiers=extra, helpers=with_, spends=spend)


def _answer(check: Check, other: Character, versus: str) -> Check:
    """What the other side of a contest rolls."""
    if other.side == "zombie":
        return Check(keys.MEAT)
    charmed = "charmed deceived" if "attracted" in check.tags.split() else ""
    minds = {"deceit": f"deceived {charmed}", "intimidation": "intimidated", "persuasion": charmed}
    if check.what in minds and versus in ("", "brains"):
        return Check(keys.BRAINS, minds[check.what], rule="zomb.skill.social-contest", save=True)
    what = versus or {"stealth": "perception", "perception": "stealth"}.get(check.what, check.what)
    wary = what not in skills.ATTRIBUTES and skills.skill(what).attribute == keys.BRAINS
    return Check(what, f"{usual_tags(what)} {minds.get(check.what, '') * wary}")


def _check(
    play: Play,
    who: Character,
    skill: str,
    how: Sequence[str] = (),
    tn: int = 0,
    bonus: int = 0,
    using: str = "",
    with_: _Group = (),
    against: Character | None = None,
    versus: str = "",
    toward: Character | None = None,
    noise: int = 0,
    spend: Sequence[str] = (),
    free: bool = False,
) -> None:
    if using and skill in skills.ATTRIBUTES:
        raise Refusal("`using` pairs a skill with another attribute. An attribute is rolled as it is.")
    if (versus and not against) or (against and against.id == who.id):
        raise Refusal("A contest takes somebody else: add `against WHO`.")
    actions.take(play, who, "free" if free else "skill")
    if "routine" in how:
        if skill.partition(":")[0] not in _ROUTINE:
            raise Refusal("Only driving, piloting, riding and one's own language are routine.")
        play.say(line("needs-no-roll", who=who), rule="zomb.skill.no-roll")
        return
    heard = [Modifier("the noise", noise, "zomb.noise.hearing")]
    plain = Check(skill, attribute=using, modifiers=heard, other=toward)
    check = as_called(who, plain, [*how, *["hearing"] * bool(noise)], tn, bonus, with_, spend)
    if against and skill == "perception" and keys.FACADE.on(against):
        posing.see_through(play, who, check, against)
        return
    if against:
        passed = checks.contest(play, who, check, against, _answer(check, against, versus))
        play.say(line("wins-contest", who=who if passed else against), rule="zomb.opposed")
    else:
        passed = checks.roll(play, who, check).passed
    if (strains := [_STRAINS[word] for word in how if word in _STRAINS]) and keys.BREATH.on(who):
        lost = max(strains) + (not passed)
        breath.lose(play, who, lost, rule="zomb.breath.strenuous", cause=because("hard-work"))


def _words(state: State, args: Json) -> dict[str, str]:
    return checkable(state.characters[args["who"]])


def _other_words(state: State, args: Json) -> dict[str, str]:
    return checkable(state.characters[args.get("against", args["who"])])


HOW = Word("how", (*DIFFICULTIES, *_CIRCUMSTANCES), many=True, optional=True, ruling=True)
TERMS = (
    Number("tn", 1, 30, keyed=True, ruling=True),
    Number("bonus", -20, 20, keyed=True, ruling=True),
    Who("with_", many=True, keyed=True),
    Word("spend", karma.BEFORE_A_ROLL, many=True, keyed=True),
)
VERBS = (
    Verb(
        "check",
        _check,
        (
            Who("who", each=True),
            Word("skill", _words),
            HOW,
            *TERMS,
            Word("using", skills.ATTRIBUTES, keyed=True),
            Who("against", keyed=True),
            Word("versus", _other_words, keyed=True),
            Who("toward", keyed=True),
            Number("noise", 1, 12, keyed=True, ruling=True),
            Flag("free", ruling=True),
        ),
    ),
)

"""The one mechanic: a D100 at or under a number. And the Fortune that can take back its worst."""

from collections.abc import Sequence
from enum import IntEnum

from attrs import evolve

from deadlog.engine.core.keys import AttributeKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import drain, give_item
from deadlog.engine.rulebook.keys import HUNGRY
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.vocabulary import TASK_NAMES, Attempt, Task
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body, gear, sync
from deadlog.engine.rulesets.undead_survival.figures import figure, spelled, table
from deadlog.engine.rulesets.undead_survival.keys import ATTRIBUTES, SKILLS
from deadlog.engine.rulesets.undead_survival.wording import because, line, stake
from deadlog.engine.text.words import Cause, Words, option
from deadlog.events.characters import PointsSpent
from deadlog.events.classes import record
from deadlog.events.records import Character, Modifier
from deadlog.events.rolls import Checked, Outcome

CRITICAL, FUMBLE = 5, 95
SPELLINGS: dict[str, str] = {
    **{name: name for name in (*SKILLS, *ATTRIBUTES)},
    "strength": keys.STR,
    "power": keys.STR,
    "constitution": keys.CON,
    "endurance": keys.CON,
    "dexterity": keys.DEX,
    "agility": keys.DEX,
    "mental strength": keys.MS,
}
_HELP, _MOST_HELPERS = 10, 2


class Grade(IntEnum):
    FAILURE = 0
    ORDINARY = 1
    EXCEPTIONAL = 2
    CRITICAL = 3


def exceptional(roll: Checked) -> bool:
    return roll.passed and roll.natural <= roll.target // 5


def grade(roll: Checked) -> Grade:
    if roll.outcome == "critical":
        return Grade.CRITICAL
    return Grade.EXCEPTIONAL if exceptional(roll) else Grade(roll.passed)


@record
class Check:
    who: Character
    purpose: str
    rule: str
    parts: tuple[Modifier, ...]
    second_try: str = ""  # the moment that a hybrid capability answers with another roll
    critical: int = CRITICAL

    def plus(self, *parts: Modifier) -> "Check":
        return evolve(self, parts=(*self.parts, *parts))

    @property
    def chance(self) -> float:
        return min(FUMBLE - 1, max(CRITICAL, total(self.parts))) / 100

    def roll(self, play: Play, *, own: bool = False) -> Checked:
        roll = self._roll(play, own, reroll=False)
        if roll.failed and self.second_try and sync.react(play, self.who, self.second_try):
            return self._roll(play, own, reroll=True)
        return roll

    def _roll(self, play: Play, own: bool, *, reroll: bool) -> Checked:
        cup = play.cup(self.purpose, self.who, own=own)
        cup.draw(100)
        return play.check(
            cup,
            who=self.who,
            purpose=self.purpose,
            rule=self.rule,
            modifiers=self.parts,
            judge=self._judge,
            under=True,
            reroll=reroll,
        )

    def _judge(self, face: int, _: int) -> tuple[Outcome, str]:
        target = total(self.parts)
        if face <= self.critical:
            return "critical", f"{self.critical} or under"
        if face >= FUMBLE:
            return "fumble", f"{FUMBLE} or over"
        if face <= CRITICAL and face > target:
            return "success", f"{CRITICAL} or under"
        return "success" if face <= target else "failure", ""

    def __str__(self) -> str:
        first, *rest = self.parts
        parts = "".join(f" {part.amount:+} {part.label}" for part in rest if part.amount)
        working = f": {first.amount} {first.label}{parts}" if parts else ""
        return f"d100, needs {total(self.parts)} or under{working}"


def raw(who: Character, attribute: AttributeKey, purpose: str, rule: str) -> Check:
    """The body's or the mind's own resistance, which no load or wound alters."""
    return Check(who, purpose, rule, (Modifier(f"{spelled(attribute)} x 5", 5 * attribute.of(who), rule),))


def of(who: Character, what: str, purpose: str = "", rule: str = "undead.check") -> Check:
    tags = {*what.split(), *table("tags")[what].split()}
    if what in ATTRIBUTES:
        parts = list(raw(who, AttributeKey(what), purpose, rule).parts)
    else:
        parts = [Modifier(spelled(what), who.skills.get(what, 0), rule)]
    parts += body.modifiers(who, tags)
    if "physical" in tags:
        parts.append(Modifier("overloaded", body.overload(who), "undead.overload"))
    if hunger := HUNGRY.on(who):
        amount = max(figure("hungry_most"), hunger.level * figure("hungry_day"))
        parts.append(Modifier("hungry", amount, "undead.hunger"))
    moment = "failed dodge" if what == keys.DODGE else ""
    return Check(who, purpose or spelled(what), rule, tuple(parts), moment)


def of_task(who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()) -> Check:
    what = table("tasks")[task]
    able = min(_MOST_HELPERS, sum(not body.is_down(helper) for helper in helpers if helper.id != who.id))
    return of(who, what, TASK_NAMES[task] if what in ATTRIBUTES else "").plus(
        Modifier("difficulty", -10 * difficulty, "undead.tasks"),
        Modifier("help", _HELP * able, "undead.tasks"),
    )


def chance(
    state: State, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> float:
    return 0 if body.is_down(who) else of_task(who, task, difficulty, helpers).chance


def attempt(
    play: Play, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> Attempt:
    if body.is_down(who := play[who]):
        return Attempt(False)
    roll = of_task(who, task, difficulty, helpers).roll(play)
    if roll.outcome == "critical" and task == "search":
        play.say(line("finds-pill", who=who), rule="undead.critical")
        give_item(play, who, gear.make_item(gear.PILL), rule="undead.critical")
    points = max(1, roll.target // 15) + 2 * (grade(roll) - 1)
    return Attempt(roll.passed, points if roll.passed else 0)


def spend_fortune(play: Play, who: Character, cause: Cause) -> None:
    drain(play, PointsSpent, who, keys.FORTUNE, 1, rule="undead.fortune", cause=cause)


def offer_fortune(play: Play, who: Character, danger: Words, gain: Cause, *, dire: bool = True) -> bool:
    fortune = play[who].pools.get(keys.FORTUNE)
    if not fortune or fortune.now <= 0:
        return False
    label = line("spend-fortune", who=who, gain=gain).noting(stake("fortune", 1, left=fortune.now))
    if not play.offer(danger, [option("fortune", label, "careful")], who=who, urged="fortune" * dire):
        return False
    spend_fortune(play, who, gain)
    return True


def fumbled(play: Play, roll: Checked, cost: Words, *, grave: bool = False) -> bool:
    """Whether a critical failure stands. A solo player is asked only about a `grave` one."""
    if roll.outcome != "fumble":
        return False
    who = play[roll.who]
    if play.state.solo and not grave:
        return True
    return not offer_fortune(play, who, line("fumble", cost=cost), because("plain-failure"), dire=False)

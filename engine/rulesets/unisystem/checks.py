"""The six kinds of check. Each is a d10 and a labelled sum, against 9."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.keys import HUNGRY, ILL
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulebook.vocabulary import Attempt, Task
from deadlog.engine.rulesets.unisystem import figures, keys
from deadlog.engine.rulesets.unisystem.figures import TARGET, Weapon, figure, skill_name, skill_of
from deadlog.engine.rulesets.unisystem.people import is_down
from deadlog.engine.rulesets.unisystem.sheets import typed_skill
from deadlog.engine.text.names import match
from deadlog.events.classes import record
from deadlog.events.records import Character, Modifier
from deadlog.events.rolls import Checked

UNTRAINED = -2
_MOST_HELP = 2


@record
class Check:
    who: Character
    purpose: str
    rule: str
    parts: tuple[Modifier, ...]

    def plus(self, *parts: Modifier) -> "Check":
        return Check(self.who, self.purpose, self.rule, (*self.parts, *parts))

    def chance(self, target: int = TARGET) -> float:
        return min(10, max(0, 11 + total(self.parts) - target)) / 10

    def roll(self, play: Play, target: int = TARGET) -> Checked:
        return play.check(
            [10], who=self.who, purpose=self.purpose, rule=self.rule, target=target, modifiers=self.parts
        )

    def __str__(self) -> str:
        parts = "".join(f" {part.amount:+} {part.label}" for part in self.parts if part.amount)
        return f"d10{parts}, needs {TARGET}"


def _hardships(who: Character) -> list[Modifier]:
    parts = []
    if keys.ENDURANCE.now(who) <= 0:
        parts.append(Modifier("exhausted", figure("exhausted"), "uni.effort"))
    if hunger := HUNGRY.on(who):
        parts.append(Modifier("hungry", max(figure("hungry_most"), -(hunger.level // 3)), "uni.hunger"))
    if ILL.on(who):
        parts.append(Modifier("ill", figure("ill"), "uni.harm"))
    return parts


def of_attribute(who: Character, attribute: str, *, difficult: bool = False) -> Check:
    name, level = attribute.title(), who.attributes[attribute]
    rule = "uni.check.difficult" if difficult else "uni.check.simple"
    part = Modifier(name, level, rule) if difficult else Modifier(f"twice {name}", 2 * level, rule)
    return Check(who, name, rule, (part, *_hardships(who)))


def of_skill(who: Character, skill: str, attribute: str = "", rule: str = "") -> Check:
    attribute = attribute or skill_of(skill).attribute
    name, level = skill_name(skill), who.skills.get(skill, 0)
    training = Modifier(name, level, "uni.check.trained")
    if level <= 0:
        training = Modifier("untrained", UNTRAINED, "uni.check.untrained")
    rule = rule or training.rule
    parts = (Modifier(attribute.title(), who.attributes[attribute], rule), training, *_hardships(who))
    return Check(who, name, rule, parts)


def _best(who: Character, among: Sequence[str]) -> str:
    return max(among, key=lambda skill: who.skills.get(skill, 0))


def of_attack(who: Character, weapon: Weapon) -> Check:
    skill = _best(who, (keys.BRAWLING, keys.MARTIAL_ARTS)) if weapon.skill == keys.BRAWLING else weapon.skill
    return of_skill(who, skill, keys.DEXTERITY, "uni.check.ranged" if weapon.ranged else "uni.check.close")


def spellings(who: Character) -> dict[str, str]:
    """What `check` takes. A type may be typed with or without its brackets."""
    typed = [
        *who.skills,
        *(weapon.skill for weapon in figures.weapons().values()),
        *(f"{key} ({kind})" for key, row in figures.skills().items() for kind in row.only_types),
    ]
    names = {name: name for name in (*keys.ATTRIBUTES, *figures.skills(), *typed)}
    return names | {name.replace("(", "").replace(")", ""): name for name in typed}


def with_type(who: Character, skill: str, kind: str = "") -> str:
    """With no type named, a typed skill is the one that they know best."""
    base = skill.partition(" (")[0]
    if kind:
        return typed_skill(base, kind)
    return _best(who, [skill, *(known for known in who.skills if known.startswith(f"{skill} ("))])


def odds(state: State, who: Character, what: str) -> tuple[float, str]:
    what = match(what, spellings(who), "skill or attribute")
    check = of_attribute(who, what) if what in keys.ATTRIBUTES else of_skill(who, with_type(who, what))
    return check.chance(), str(check)


def of_task(who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()) -> Check:
    attribute, *serving = figures.table("tasks")[task]
    check = of_skill(who, _best(who, serving), attribute) if serving else of_attribute(who, attribute)
    able = sum(not is_down(helper) for helper in helpers if helper.id != who.id)
    return check.plus(
        Modifier("difficulty", -difficulty, "uni.tasks"), Modifier("help", min(_MOST_HELP, able), "uni.tasks")
    )


def chance(
    state: State, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> float:
    return 0 if is_down(who) else of_task(who, task, difficulty, helpers).chance()


def attempt(
    play: Play, who: Character, task: Task, difficulty: int = 0, helpers: Sequence[Character] = ()
) -> Attempt:
    if is_down(who := play[who]):
        return Attempt(False)
    roll = of_task(who, task, difficulty, helpers).roll(play)
    return Attempt(roll.passed, yield_of(roll))


def yield_of(roll: Checked) -> int:
    """2 for a bare 9, and two thirds of the margin, rounded down."""
    return 2 + 2 * (roll.total - TARGET) // 3 if roll.passed else 0

"""What things cost, and what follows from the attributes."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial

from deadlog.engine.core.keys import AttributeKey, SkillKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import drain, refill, set_attribute, set_skill, shift_maximum
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.unisystem import keys
from deadlog.engine.rulesets.unisystem.figures import figure, quality_of, skill_name, skill_of, table
from deadlog.engine.rulesets.unisystem.wording import because, line, stake
from deadlog.engine.text.words import Cause
from deadlog.events.characters import PointsGained, PointsSpent, TraitGained
from deadlog.events.classes import record
from deadlog.events.errors import Refusal
from deadlog.events.records import Character

TOP_ATTRIBUTE = 6
TOP_SKILL = 20
_CHEAP_LEVELS = 5


def attribute_cost(level: int) -> int:
    return min(level, _CHEAP_LEVELS) + 3 * max(0, level - _CHEAP_LEVELS)


def step_cost(start: int, end: int) -> int:
    """In drawback points or experience, each step of an attribute costs the level that it reaches."""
    return sum(range(start + 1, end + 1))


def skill_cost(skill: str, level: int) -> int:
    cheap, dear = (2, 5) if skill_of(skill).special else (1, 3)
    return cheap * min(level, _CHEAP_LEVELS) + dear * max(0, level - _CHEAP_LEVELS)


@record
class Bill:
    """Points left in each pool. Whatever one cannot cover falls on the drawback points."""

    attributes: int
    skills: int
    qualities: int
    drawbacks_taken: int
    steps: int  # drawback points that go on attributes

    @property
    def drawbacks(self) -> int:
        return self.drawbacks_taken - self.steps + min(0, self.skills) + min(0, self.qualities)


@lru_cache(maxsize=256)
def _cheapest(levels: tuple[int, ...]) -> tuple[int, int]:
    """The fewest drawback points that reach these attributes, and the attribute points that go with them."""
    budget = table("budget")["attributes"]
    best = {0: 0}
    for level in levels:
        ways = [
            (used + attribute_cost(base), steps + step_cost(base, level))
            for used, steps in best.items()
            for base in range(1, min(TOP_ATTRIBUTE, max(1, level)) + 1)
        ]
        best = {used: steps for used, steps in sorted(ways, reverse=True) if used <= budget}
    return min((steps, used) for used, steps in best.items())


def bill(attributes: Mapping[str, int], skills: Mapping[str, int], traits: Mapping[str, str]) -> Bill:
    """A sheet shows only final levels, so it is charged the cheapest way of reaching them."""
    budget = table("budget")
    steps, used = _cheapest(tuple(attributes.values()))
    values = [int(value) for value in traits.values() if value]
    return Bill(
        budget["attributes"] - used,
        budget["skills"] - sum(skill_cost(skill, level) for skill, level in skills.items()),
        budget["qualities"] - sum(value for value in values if value > 0),
        -sum(value for value in values if value < 0),
        steps,
    )


def bought_traits(who: Character) -> dict[str, int]:
    """Qualities count up and drawbacks down. A trait with no value marks a raised attribute."""
    return {name: int(value) for name, value in who.traits.items() if value}


def maxima(attributes: Mapping[str, int], traits: Mapping[str, int]) -> dict[str, int]:
    body = attributes[keys.STRENGTH] + attributes[keys.CONSTITUTION]
    toughness = sum(quality_of(name).life * level for name, level in traits.items())
    return {
        keys.LIFE: 4 * body + 10 + toughness,
        keys.ENDURANCE: 3 * body + 5,
        keys.ESSENCE: sum(attributes.values()),
    }


def speed(who: Character) -> int:
    return 2 * (keys.DEXTERITY.of(who) + keys.CONSTITUTION.of(who))


def follow_attribute(play: Play, who: Character, attribute: str, before: int) -> None:
    """Move each pool, and its top, by as much as the formula has moved."""
    who = play[who]
    old, new = maxima({**who.attributes, attribute: before}, {}), maxima(who.attributes, {})
    rules = {keys.LIFE: "uni.life-points", keys.ENDURANCE: "uni.endurance", keys.ESSENCE: "uni.essence"}
    cause = because("attribute", name=attribute.title())
    for pool, rule in rules.items():
        shift_maximum(play, who, pool, new[pool] - old[pool], rule=rule, cause=cause)


def raised(attribute: str) -> str:
    return f"raised {attribute}"


def improve(play: Play, who: Character, what: str) -> None:
    rule = "uni.attribute-growth" if what in keys.ATTRIBUTES else "uni.experience"
    if what in keys.ATTRIBUTES:
        name, level = what.title(), who.attributes[what]
        if raised(what) in who.traits:
            raise Refusal(f"{who.name} has raised {name} once since creation, and once is the limit.")
        cost, top = step_cost(level, level + 1), TOP_ATTRIBUTE
    else:
        name, level = skill_name(what), who.skills.get(what, 0)
        cost, top = skill_cost(what, level + 1) - skill_cost(what, level), TOP_SKILL
    if level >= top:
        raise Refusal(f"{name} goes no higher than {top}.")
    if cost > (held := keys.EXPERIENCE.of(who)):
        raise Refusal(f"{name} {level + 1} costs {cost} experience, and {who.name} has {held}.")
    bought = because("level", name=name, level=level + 1)
    drain(play, PointsSpent, who, keys.EXPERIENCE, cost, rule=rule, cause=bought)
    if what in keys.ATTRIBUTES:
        set_attribute(play, who, AttributeKey(what), level + 1, rule=rule, cause=because("experience"))
        play.emit(TraitGained(who=who.id, trait=raised(what), label=f"Raised {name}", rule=rule))
        follow_attribute(play, who, what, level)
    else:
        set_skill(play, who, SkillKey(what), level + 1, rule=rule, cause=because("experience"))
    play.say(line("improved", who=who, name=name, level=level + 1))


def affordable(state: State, who: Character) -> Iterator[Move]:
    """For the growth menu: the two best of their skills that experience would stretch to."""
    held = keys.EXPERIENCE.of(who)
    costs = {
        key: skill_cost(key, level + 1) - skill_cost(key, level)
        for key, level in sorted(who.skills.items(), key=lambda skill: -skill[1])
        if level < TOP_SKILL
    }
    for key in [key for key in costs if costs[key] <= held][:2]:
        label = line("buy-level", name=skill_name(key), level=who.skills[key] + 1)
        cost = stake("experience", costs[key], held=held)
        yield Move(key, label.noting(cost), partial(improve, who=who, what=key))


def award(play: Play, who: Sequence[Character], amount: int, cause: Cause) -> None:
    for one in who:
        if keys.EXPERIENCE in one.scores:
            refill(play, PointsGained, one, keys.EXPERIENCE, amount, rule="uni.experience", cause=cause)


def reward(play: Play, who: Character, feat: Cause) -> None:
    award(play, [who], figure("feat_experience"), feat)


def end_session(play: Play) -> None:
    award(play, play.state.survivors, figure("session_experience"), because("session"))


def tell_of_experience(play: Play) -> None:
    earned = play.state.solo and any(map(keys.EXPERIENCE.of, play.state.survivors))
    if earned and play.once(keys.TOLD_OF_EXPERIENCE):
        play.say(line("experience-tip"), rule="uni.experience")

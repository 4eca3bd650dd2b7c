"""The points that a passed check produces: Healing, Scavenging, Build, Cook and Rumor."""

from collections.abc import Collection, Sequence

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulesets.zombocalypse.character.body import now
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments, granted
from deadlog.engine.rulesets.zombocalypse.character.skills import TOP_RANK
from deadlog.engine.rulesets.zombocalypse.checks import moments
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment
from deadlog.engine.text.names import counted
from deadlog.events.records import Character, Modifier

DICE_BY_RANK = ((1, 4), (1, 8), (1, 10), (2, 6), (2, 8), (2, 10))
CROSS_SPECIES = "cross-species"


def dice_for(rank: int) -> tuple[int, int]:
    return DICE_BY_RANK[max(0, min(TOP_RANK, rank))]


def outlay(who: Character, price: int) -> int:
    """What building or repairing really uses up."""
    return max(1, half_up(4 * price, 5)) if price > 0 and granted(who, "thrift") else price


def _name(moment: Moment) -> str:
    kind = next(kind for kind in ("healing", "scavenging", "build", "cook", "rumor") if kind in moment.tags)
    return f"{kind.title()} Points"


def throw(play: Play, moment: Moment, *again: Modifier) -> None:
    """Roll the moment's dice. `again` is what a second roll adds."""
    (count, sides), cup = moment.dice, play.cup(_name(moment), moment.who)
    faces = [cup.draw(sides, left) for left in range(count, 0, -1)]
    parts = [*moment.parts, *again]
    if CROSS_SPECIES in moment.tags:
        lost = sum(face - max(1, face - 2) for face in faces)
        parts.append(Modifier("the wrong species", -lost, "zomb.points.cross-species"))
    moment.amount = play.record(
        cup, purpose=_name(moment), rule="zomb.points", who=moment.who, modifiers=parts, reroll=bool(again)
    ).total


def _worth_another_roll(state: State, maker: Character, moment: Moment) -> Collection[str]:
    """The perks to offer in solo play, after dice in the lowest third. A role's own wait for a hard day."""
    (count, sides), rolled = moment.dice, moment.amount - total(moment.parts)
    if 3 * rolled > count * (sides + 1):
        return ()
    if "healing" in moment.tags:
        hard = moment.other in state.characters and now(state.characters[moment.other], "blood") <= 0
    else:
        hard = "scavenging" in moment.tags and "hungry" in maker.conditions
    return maker.traits if hard else moments.chosen_perks(maker)


def produce(
    play: Play,
    who: Somebody,
    skill: str,
    kind: str,
    *,
    tags: Sequence[str] = (),
    other: str = "",
    modifiers: Sequence[Modifier] = (),
) -> int:
    """`kind` is "healing", "scavenging", "build", "cook" or "rumor"."""
    maker, situation = play[who], ("points", kind, skill, *tags)
    parts, dice = [*adjustments(maker, *situation), *modifiers], dice_for(maker.skills.get(skill, 0))
    moment = Moment(frozenset(situation), maker.id, other, parts=parts, dice=dice)
    throw(play, moment)
    perks = _worth_another_roll(play.state, maker, moment)

    def text() -> str:
        usual = half_up(dice[0] * (dice[1] + 1)) + total(parts)
        poor = f", where {usual} is usual" if play.state.solo and moment.amount < usual else ""
        return f"{maker.name} has {counted(moment.amount, _name(moment)[:-1])}{poor}."

    moments.offer(play, moment, text, perks=perks)
    if kind == "build":
        play.first_time("", "award build", "session")
    return max(0, moment.amount)

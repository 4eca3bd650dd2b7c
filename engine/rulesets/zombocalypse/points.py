"""The points that a passed check produces: Healing, Scavenging, Build, Cook and Rumor."""

from collections.abc import Sequence

from deadlog.engine.dice import half_up
from deadlog.engine.play import Play, Somebody
from deadlog.engine.rulesets.zombocalypse import spends
from deadlog.engine.rulesets.zombocalypse.skills import TOP_RANK
from deadlog.engine.rulesets.zombocalypse.spends import Moment
from deadlog.engine.rulesets.zombocalypse.traits import adjustments, granted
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
    spends.offer(play, moment, lambda: f"{maker.name} has {moment.amount} {_name(moment)}.")
    if kind == "build":
        play.first_time("", "award build", "session")
    return max(0, moment.amount)

"""The points that a passed check produces: Healing, Scavenging, Build, Cook and Rumor."""

from collections.abc import Sequence

from deadlog.engine.play import Play, Somebody
from deadlog.engine.rulesets.zombocalypse import spends
from deadlog.engine.rulesets.zombocalypse.skills import TOP_RANK
from deadlog.engine.rulesets.zombocalypse.spends import Moment
from deadlog.engine.rulesets.zombocalypse.traits import adjustments
from deadlog.events.records import Modifier

DICE_BY_RANK = ((1, 4), (1, 8), (1, 10), (2, 6), (2, 8), (2, 10))


def dice_for(rank: int) -> tuple[int, int]:
    return DICE_BY_RANK[max(0, min(TOP_RANK, rank))]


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
    maker, name = play[who], f"{kind.title()} Points"
    count, sides = dice = dice_for(maker.skills.get(skill, 0))
    situation = ("points", kind, skill, *tags)
    parts = [*adjustments(maker, *situation), *modifiers]
    rolled = play.roll(sides, count, purpose=name, rule="zomb.points", who=maker, modifiers=parts)
    moment = Moment(frozenset(situation), maker.id, other, rolled.total, parts, dice=dice)
    spends.offer(play, moment, lambda: f"{maker.name} has {moment.amount} {name}.")
    return max(0, moment.amount)

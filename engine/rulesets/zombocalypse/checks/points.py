"""The points that a passed check produces: Healing, Scavenging, Build, Cook and Rumor."""

from collections.abc import Collection, Sequence

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.keys import HUNGRY
from deadlog.engine.rulebook.modifiers import total
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import now
from deadlog.engine.rulesets.zombocalypse.character.modifiers import adjustments, granted
from deadlog.engine.rulesets.zombocalypse.character.skills import TOP_RANK
from deadlog.engine.rulesets.zombocalypse.checks import moments
from deadlog.engine.rulesets.zombocalypse.checks.moments import Moment
from deadlog.engine.rulesets.zombocalypse.wording import line
from deadlog.engine.text.words import Words
from deadlog.events.records import Character, Modifier

DICE_BY_RANK = ((1, 4), (1, 8), (1, 10), (2, 6), (2, 8), (2, 10))
KINDS = ("healing", "scavenging", "build", "cook", "rumor")
CROSS_SPECIES = "cross-species"


def dice_for(rank: int) -> tuple[int, int]:
    return DICE_BY_RANK[max(0, min(TOP_RANK, rank))]


def outlay(who: Character, price: int) -> int:
    """What building or repairing really uses up."""
    return max(1, half_up(4 * price, 5)) if price > 0 and granted(who, "thrift") else price


def throw(play: Play, moment: Moment, *again: Modifier) -> None:
    """Roll the moment's dice. `again` is what a second roll adds."""
    purpose = next(f"{kind.title()} Points" for kind in KINDS if kind in moment.tags)
    (count, sides), cup = moment.dice, play.cup(purpose, moment.who)
    faces = [cup.draw(sides, left) for left in range(count, 0, -1)]
    parts = [*moment.parts, *again]
    if CROSS_SPECIES in moment.tags:
        lost = sum(face - max(1, face - 2) for face in faces)
        parts.append(Modifier("the wrong species", -lost, "zomb.points.cross-species"))
    moment.amount = play.record(
        cup, purpose=purpose, rule="zomb.points", who=moment.who, modifiers=parts, reroll=bool(again)
    ).total


def _worth_another_roll(state: State, maker: Character, moment: Moment) -> Collection[str]:
    """The perks to offer in solo play, after dice in the lowest third. A role's own wait for a hard day."""
    (count, sides), rolled = moment.dice, moment.amount - total(moment.parts)
    if 3 * rolled > count * (sides + 1):
        return ()
    if "healing" in moment.tags:
        hard = moment.other in state.characters and now(state.characters[moment.other], keys.BLOOD) <= 0
    else:
        hard = "scavenging" in moment.tags and HUNGRY in maker.conditions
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
    """`kind` is one of KINDS."""
    maker, situation = play[who], ("points", kind, skill, *tags)
    parts, dice = [*adjustments(maker, *situation), *modifiers], dice_for(maker.skills.get(skill, 0))
    moment = Moment(situation, maker.id, other, parts=parts, dice=dice)
    throw(play, moment)
    perks = _worth_another_roll(play.state, maker, moment)

    def text() -> Words:
        usual = half_up(dice[0] * (dice[1] + 1)) + total(parts)
        told = {"who": maker, "amount": moment.amount, "kind": kind.title(), "usual": usual}
        return line(
            "points-made-poor" if play.state.solo and moment.amount < usual else "points-made", **told
        )

    moments.offer(play, moment, text, perks=perks)
    if kind == "build":
        play.once(keys.AWARD.about("build"))
    return max(0, moment.amount)

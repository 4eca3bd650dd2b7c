"""Humanity: the Vibe, its modifier, and the deeds that move it."""

from collections.abc import Iterable
from functools import cache

from deadlog.engine.changes import drain, set_maximum, set_score
from deadlog.engine.modifiers import Add, Effect, Trait
from deadlog.engine.play import Play, Somebody
from deadlog.engine.terms import Deed
from deadlog.events.characters import PointsGained, PointsSpent
from deadlog.events.records import Character

BASE_KARMA = 3
# From the lowest score of each Vibe.
VIBES = (
    (28, "Faultless", 3), (25, "Honorable", 2), (22, "Trustworthy", 1), (19, "Honest", 1),
    (16, "Amicable", 0), (13, "Neutral", 0), (10, "Uncaring", 0), (7, "Shady", -1),
    (4, "Treacherous", -1), (1, "Ruthless", -2),
)  # fmt: skip
DEEDS: dict[Deed, int] = {
    "murder": -3, "kill-infected": -1, "robbery": -2, "vile": -5, "cannibalism": -3, "abandon": -2,
    "burial": 1, "rescue": 2, "sharing": 1, "lay-to-rest": 1, "guardian": 1,
}  # fmt: skip


def vibe(score: int) -> tuple[str, int]:
    return next(((name, by) for low, name, by in VIBES if score >= low), ("Bloodthirsty", -3))


def modifier(who: Character) -> int:
    return vibe(who.scores["humanity"])[1] if "humanity" in who.scores else 0


@cache
def _traits(by: int) -> tuple[Trait, ...]:
    if not by:
        return ()
    social: list[Effect] = [
        Add(f"check group:social toward:{side}", by, unless="deceit intimidation")
        for side in ("npc", "raider")
    ]
    found = [Trait("zomb.humanity.social", "Humanity", "", tuple(social))]
    if by < 0:
        menace = [
            Add(f"check {skill} toward:{side}", -by)
            for skill in ("deceit", "intimidation")
            for side in ("npc", "raider")
        ]
        found.append(Trait("zomb.humanity.menace", "Humanity", "", tuple(menace)))
        found.append(Trait("zomb.humanity.hardened", "hardened", "", (Add("check spirit", -by),)))
    return tuple(found)


def traits(who: Character) -> Iterable[Trait]:
    return _traits(modifier(who))


def track_karma(play: Play, who: Somebody) -> None:
    """Karma and its cap follow the modifier."""
    owner, rule = play[who], "zomb.karma.regain.humanity"
    karma, cap = owner.pools["karma"], BASE_KARMA + modifier(owner)
    if cap != karma.max:
        set_maximum(play, owner, "karma", cap, rule=rule, cause="Humanity")
        lost = karma.now - max(0, min(cap, karma.now + cap - karma.max))
        drain(play, PointsSpent if lost > 0 else PointsGained, owner, "karma", lost, rule=rule, floor=None)


def shift(play: Play, who: Somebody, by: int, *, rule: str, cause: str) -> None:
    owner = play[who]
    if "humanity" in owner.scores and owner.in_play:
        set_score(play, owner, "humanity", owner.scores["humanity"] + by, rule=rule, cause=cause)
        track_karma(play, owner)


def weigh_deed(play: Play, who: Character, deed: Deed, victim: Character | None = None) -> None:
    by = DEEDS[deed]
    shift(
        play,
        who,
        by,
        rule=f"zomb.humanity.{'gain' if by > 0 else 'loss'}.{deed}",
        cause=deed.replace("-", " "),
    )
    if by < 0 and victim and (bond := who.bonds.get(victim.id, 0)):
        shift(play, who, -bond, rule="zomb.humanity.loss.betrayal", cause="betrayal")

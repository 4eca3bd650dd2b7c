"""Humanity: the deeds that move it, and what moves with it."""

from deadlog.engine.core.play import Play, Somebody
from deadlog.engine.mechanics.changes import drain, set_maximum, set_score
from deadlog.engine.rulebook.vocabulary import Deed
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import bonds
from deadlog.engine.rulesets.zombocalypse.character.vibes import BASE_KARMA, modifier
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.engine.rulesets.zombocalypse.wording import because
from deadlog.engine.text.words import Cause
from deadlog.events.characters import PointsGained, PointsSpent
from deadlog.events.records import Character

DEEDS: dict[Deed, int] = table("morale")["deeds"]


def track_karma(play: Play, who: Somebody) -> None:
    """Karma, its cap and the room for bonds follow the modifier."""
    owner, rule = play[who], "zomb.karma.regain.humanity"
    karma, cap = owner.pools[keys.KARMA], BASE_KARMA + modifier(owner)
    if cap != karma.max:
        set_maximum(play, owner, keys.KARMA, cap, rule=rule, cause=because("humanity"))
        lost = karma.now - max(0, min(cap, karma.now + cap - karma.max))
        kind = PointsSpent if lost > 0 else PointsGained
        drain(play, kind, owner, keys.KARMA, lost, rule=rule, cause=because("humanity"), floor=None)
        bonds.fit(play, owner)


def shift(play: Play, who: Somebody, by: int, *, rule: str, cause: Cause) -> None:
    owner = play[who]
    if keys.HUMANITY in owner.scores and owner.in_play:
        set_score(play, owner, keys.HUMANITY, keys.HUMANITY.of(owner) + by, rule=rule, cause=cause)
        track_karma(play, owner)


def killed_partner(play: Play, who: Character, victim: Character, bond: int) -> None:
    """Once, whether the death or the deed is logged first."""
    if bond and play.once(keys.KILLED.of(who, victim.id)):
        cause = because("partner-killed", who=victim)
        shift(play, who, -2 * bond, rule="zomb.relationship.killed", cause=cause)


def weigh_deed(play: Play, who: Character, deed: Deed, victim: Character | None = None) -> None:
    by, bond = DEEDS[deed], play[who].bonds.get(victim.id, 0) if victim else 0
    rule = f"zomb.humanity.{'gain' if by > 0 else 'loss'}.{deed}"
    shift(play, who, by, rule=rule, cause=because(deed))
    if victim and deed in ("murder", "kill-infected"):
        killed_partner(play, who, victim, bond)
    elif by < 0 and bond:
        shift(play, who, -bond, rule="zomb.humanity.loss.betrayal", cause=because("betrayal"))

"""What a story may teach or give."""

from deadlog.engine.core.play import Play
from deadlog.engine.mechanics.changes import shift_maximum
from deadlog.engine.rulebook.ruleset import Lore
from deadlog.engine.rulebook.vocabulary import Rank, Task
from deadlog.engine.rulesets.unisystem import keys
from deadlog.engine.rulesets.unisystem.figures import qualities, table
from deadlog.engine.text.catalogue import reason
from deadlog.events.characters import TraitGained
from deadlog.events.records import Character


def _rank(who: Character, task: Task) -> Rank:
    attribute, *serving = table("tasks")[task]
    if not serving:
        return Rank("attributes", attribute, 1)
    return Rank("skills", max(serving, key=lambda skill: who.skills.get(skill, 0)))


def _grant(play: Play, who: Character, key: str, subject: str, rule: str) -> None:
    """At its lowest level."""
    row = qualities()[key]
    level = row.points[0] * (-1 if row.side == "drawback" else 1)
    play.emit(TraitGained(who=who.id, trait=key, label=key, subject=str(level), rule=rule))
    if row.life:
        shift_maximum(play, who, keys.LIFE, row.life * level, rule=rule, cause=reason(key))


LORE = Lore(rank=_rank, traits=lambda: {name: name for name in qualities()}, grant=_grant)

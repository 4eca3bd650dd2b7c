"""What a story may teach or give."""

from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.ruleset import Lore
from deadlog.engine.rulebook.vocabulary import Rank, Task
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import sync
from deadlog.engine.rulesets.undead_survival.figures import capabilities, table
from deadlog.events.records import Character


def _rank(_: Character, task: Task) -> Rank:
    key = table("tasks")[task]
    return Rank("attributes", key, 8, 2, 18) if key in keys.ATTRIBUTES else Rank("skills", key, 20, 15, 95)


def _grant(play: Play, who: Character, key: str, subject: str, rule: str) -> None:
    sync.awaken(play, who, rule=rule, chosen=key)


LORE = Lore(rank=_rank, traits=lambda: {row.name: key for key, row in capabilities().items()}, grant=_grant)

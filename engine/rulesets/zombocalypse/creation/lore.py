"""What a story may teach or give."""

from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.ruleset import Lore
from deadlog.engine.rulebook.vocabulary import Rank, Task
from deadlog.engine.rulesets.zombocalypse.character.skills import ATTRIBUTES
from deadlog.engine.rulesets.zombocalypse.creation import choices, growth
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.events.records import Character


def _rank(_: Character, task: Task) -> Rank:
    key = table("tasks")[task]["check"]
    return Rank("attributes", key, 4, 2, 12) if key in ATTRIBUTES else Rank("skills", key)


def _traits() -> dict[str, str]:
    return {name: key for name, key in choices.trait_names().items() if not choices.subjects(key)}


def _grant(play: Play, who: Character, key: str, rule: str) -> None:
    if not choices.barred({**who.traits, key: ""}):
        growth.gain_trait(play, who, key, "", rule=rule or key)


LORE = Lore(rank=_rank, traits=_traits, grant=_grant)

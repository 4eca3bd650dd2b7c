"""What a story may teach or give."""

from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.ruleset import Lore
from deadlog.engine.rulebook.vocabulary import Rank, Task
from deadlog.engine.rulesets.zombocalypse.character.body import MISSING_LIMB, missing_limbs
from deadlog.engine.rulesets.zombocalypse.character.skills import ATTRIBUTES
from deadlog.engine.rulesets.zombocalypse.checks import key_benefits
from deadlog.engine.rulesets.zombocalypse.creation import choices, growth
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.engine.rulesets.zombocalypse.health import damage
from deadlog.engine.rulesets.zombocalypse.wording import because
from deadlog.events.records import Character


def _rank(_: Character, task: Task) -> Rank:
    key = table("tasks")[task]["check"]
    return Rank("attributes", key, 4, 2, 12) if key in ATTRIBUTES else Rank("skills", key)


def _grant(play: Play, who: Character, key: str, subject: str, rule: str) -> None:
    if not choices.barred({**who.traits, key: subject}):
        growth.gain_trait(play, who, key, subject, rule=rule or key)
        for limb in missing_limbs(play[who]) if key == MISSING_LIMB else ():
            damage.empty(play, who, limb, rule=key, cause=because("lost-limb"))


LORE = Lore(
    rank=_rank,
    traits=choices.trait_names,
    subject=choices.subject_of,
    grant=_grant,
    uses=key_benefits.uses,
    price=key_benefits.price_in_a_story,
    call=key_benefits.call_in_a_story,
)

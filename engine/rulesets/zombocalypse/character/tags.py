"""Every tag that a situation may hold, and so that an effect may wait for."""

from functools import cache

from deadlog.engine.rulebook.modifiers import Tags
from deadlog.engine.rulesets.zombocalypse.character.skills import ATTRIBUTES, all_skills
from deadlog.engine.rulesets.zombocalypse.figures import table

NAMED = """
    check action raw contest toward:survivor toward:npc toward:animal toward:zombie toward:raider
    very-easy easy average difficult very-difficult routine tool swimming lie attracted consent strenuous
    gruelling sight hearing looking-around supplies learning performance deceived charmed intimidated
    spirit fear despair health attack melee ranged dodge stopping-power wound-save bones overload illness
    infection recovery grogginess waking self counsel cross-species

    before-check failed-check points scavenging build cook rumor healing treated healed shaken spirit-loss
    award key hit location damage-dealt damage living undead no-dodge winded wounded
    head torso left_arm right_arm left_leg right_leg

    base blood death speed breath humanity encumbrance relationships max-breath any-load crawling
    natural-one teamwork reading thrift rank-price performance-lift price wound free uneasy
    initiative minor-when-surprised aim aim-shift attacks nonlethal die-step recoil rate-of-fire
    free-rounds fatigue tireless guilt injury threshold meals meals-to-recover foodless-days
    sleep-need sleeps-again wakes chosen-sound least-grogginess night-blood night-breath
"""  # those of a check, of a moment, and of a number or a fact that a rule asks for


@cache
def vocabulary() -> Tags:
    """A weapon may have any tag that the GM gave it, and any trait a skill for its subject."""
    groups = (f"group:{group}" for skill in all_skills().values() for group in skill.groups)
    actions = (word for row in table("actions").values() for word in row.get("words", ()))
    known = frozenset({*NAMED.split(), *ATTRIBUTES, *all_skills(), *groups, *actions})
    return Tags(known, families=("tag:", "chosen:"))

"""Every tag that a situation may hold, and so that an effect may wait for."""

from functools import cache

from deadlog.engine.rulebook.modifiers import Tags
from deadlog.engine.rulesets.zombocalypse.character.skills import ATTRIBUTES, all_skills
from deadlog.engine.rulesets.zombocalypse.figures import table

NAMED = " ".join(table("tags").values())


@cache
def vocabulary() -> Tags:
    """A weapon may have any tag that the GM gave it, and any trait a skill for its subject."""
    groups = (f"group:{group}" for skill in all_skills().values() for group in skill.groups)
    actions = (word for row in table("actions").values() for word in row.get("words", ()))
    known = frozenset({*NAMED.split(), *ATTRIBUTES, *all_skills(), *groups, *actions})
    return Tags(known, families=("tag:", "chosen:"))

"""The five attributes and the 52 skills. A specialty's key carries its subject: "language:french"."""

from functools import cache

from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.events.classes import record

ATTRIBUTES = (keys.MEAT, keys.GRACE, keys.GUTS, keys.BRAINS, keys.WIT)
DIE_STEPS = (0, 4, 6, 8, 10, 12)
TOP_RANK = 5


@record
class Skill:
    key: str
    name: str
    attribute: str
    groups: tuple[str, ...]
    specialty: bool = False


@cache
def all_skills() -> dict[str, Skill]:
    rows = table("skills").items()
    return {key: Skill(key, **{**row, "groups": tuple(row["groups"])}) for key, row in rows}


def skill(key: str) -> Skill:
    return all_skills()[key.partition(":")[0]]


@cache
def label(key: str) -> str:
    """Of a skill or an attribute."""
    if key in ATTRIBUTES:
        return key.title()
    subject = key.partition(":")[2]
    return f"{skill(key).name} ({subject})" if subject else skill(key).name


def stepped(die: int, by: int) -> int:
    """The die `by` steps along, no further than nothing or a d12."""
    place = sum(step <= die for step in DIE_STEPS) - 1
    return DIE_STEPS[max(0, min(len(DIE_STEPS) - 1, place + by))]

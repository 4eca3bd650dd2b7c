"""What helpers add to a check."""

from collections.abc import Sequence

from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import bonds, prejudice, skills
from deadlog.engine.rulesets.zombocalypse.character.body import die, hindrance
from deadlog.engine.rulesets.zombocalypse.character.modifiers import forbidden
from deadlog.engine.rulesets.zombocalypse.wording import line
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Modifier


def limit(leader: Character, what: str) -> int:
    return max(leader.skills.get(what, 0), die(leader, keys.BRAINS) // 2)


def loner(*people: Character) -> str:
    """Why these people can neither help nor encourage each other."""
    return next((f"{who.name} {why}." for who in people if (why := forbidden(who, "teamwork"))), "")


def _obstacle(helper: Character, leader: Character, what: str) -> str:
    if helper.id == leader.id:
        return f"{leader.name} is the one being helped."
    if what not in skills.ATTRIBUTES and not helper.skills.get(what, 0):
        return f"{helper.name} needs a rank in {skills.label(what)} to help with it."
    return f"{helper.name} is {why}." if (why := hindrance(helper)) else loner(helper, leader)


def insist(leader: Character, what: str, helpers: Sequence[Character]) -> None:
    """Refuse helpers that a person named and the rules would pass over."""
    for helper in helpers:
        if why := _obstacle(helper, leader, what):
            raise Refusal(why)
    if len(helpers) > limit(leader, what):
        raise Refusal(f"{leader.name} can lead at most {limit(leader, what)} helpers in that.")


def crew(leader: Character, what: str, helpers: Sequence[Character]) -> list[Character]:
    return [helper for helper in helpers if not _obstacle(helper, leader, what)][: limit(leader, what)]


def grudging(leader: Character, helper: Character) -> Character | None:
    """Whichever of the two must get past a prejudice first."""
    if prejudice.against(helper, leader):
        return helper
    return leader if prejudice.against(leader, helper) else None


def bonuses(leader: Character, what: str, helpers: Sequence[Character]) -> list[Modifier]:
    """Leaving out those whose help must be rolled for."""
    found = []
    for helper in crew(leader, what, helpers):
        if not grudging(leader, helper):
            bond = leader.bonds.get(helper.id, 0)
            rule = "zomb.relationship.teamwork" if bond > 1 else "zomb.teamwork"
            found.append(Modifier(line("helps", who=helper), max(1, bond), rule))
            if bonds.is_named(leader, bonds.ALLY, helper):
                found.append(Modifier("Ally", 1, bonds.ALLY))
    return found

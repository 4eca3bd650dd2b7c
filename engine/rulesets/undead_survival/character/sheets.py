"""Reading, writing and building a survivor's sheet."""

from collections.abc import Mapping
from typing import Any

from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.sheets import SheetReader
from deadlog.engine.rulesets.undead_survival import keys
from deadlog.engine.rulesets.undead_survival.character import body
from deadlog.engine.rulesets.undead_survival.character.checks import SPELLINGS
from deadlog.engine.rulesets.undead_survival.figures import capability_names, figure, spelled
from deadlog.engine.rulesets.undead_survival.keys import ATTRIBUTES, SKILLS
from deadlog.engine.rulesets.undead_survival.wording import line
from deadlog.engine.text.names import fold_name, match
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json, Pool

_PASTS = (keys.PASTIME, keys.PASSION)
_FIELDS = ("attributes", "skills", "capabilities", "veteran", *_PASTS)
_ROLLED = (3, 18)
TOP_ATTRIBUTE, TOP_SKILL = 99, 200  # for a veteran, whom play has taken past the limits of creation


def points_left(skills: Mapping[str, int]) -> int:
    return figure("skill_points") - sum(level - figure("skill_base") for level in skills.values())


def read(sheet: Json) -> Character:
    reader = SheetReader(sheet, _FIELDS)
    veteran = reader.fields.get("veteran", False)
    if not isinstance(veteran, bool):
        reader.fault("veteran", "it should be true or false")
    names = {word: name for word, name in SPELLINGS.items() if name in ATTRIBUTES}
    attributes = reader.numbers(
        "attributes", names, "attribute", *((1, TOP_ATTRIBUTE) if veteran else _ROLLED), all_of=True
    )
    limits = (0, TOP_SKILL) if veteran else (figure("skill_base"), figure("skill_cap"))
    skills: dict[str, int] = dict.fromkeys(SKILLS, figure("skill_base")) | reader.numbers(
        "skills", SKILLS, "skill", *limits
    )
    if (left := points_left(skills)) < 0 and not veteran:
        reader.fault("skills", f"they cost {-left} more than the {figure('skill_points')} points there are")
    powers = [
        reader.known("capabilities", word, capability_names(), "capability")
        for word in reader.words("capabilities")
    ]
    details: dict[str, str] = {field: text for field in _PASTS if (text := reader.text(field))}
    reader.finish()
    return Character(
        "",
        reader.name,
        attributes={name: attributes[name] for name in ATTRIBUTES},
        skills=skills,
        pools={pool: Pool(top, top) for pool, top in body.maxima(attributes).items()},
        traits={power: "" for power in powers if power},
        details=details,
    )


def write(who: Character) -> dict[str, Any]:
    """As they would be in health: wounds, infection and Traumas are no part of a sheet."""
    skills: dict[str, int] = dict.fromkeys(SKILLS, figure("skill_base")) | dict(who.skills)
    fresh = (
        points_left(skills) >= 0
        and all(figure("skill_base") <= level <= figure("skill_cap") for level in skills.values())
        and all(_ROLLED[0] <= level <= _ROLLED[1] for level in who.attributes.values())
    )
    optional: dict[str, Any] = {
        "veteran": not fresh,
        "capabilities": [power.name for power in body.powers_of(who)],
        **{field: who.details.get(field) for field in _PASTS},
    }
    return {
        **{str(field): value for field, value in optional.items() if value},
        "attributes": {str(name): level for name, level in who.attributes.items()},
        "skills": {str(name): level for name, level in skills.items()},
    }


def build(play: Play, name: str) -> Character:
    """Each answer is checked as a sheet would be, so a bad one leaves its question open."""
    rolled = {
        key: play.roll(6, 3, purpose=spelled(key), rule="undead.characters").total for key in ATTRIBUTES
    }
    sheet: dict[str, Any] = {"name": name, "attributes": rolled, "skills": {}}
    play.say(
        line(
            "rolled-up",
            name=name,
            levels=", ".join((f"{spelled(key)} {level}" for key, level in rolled.items())),
        )
    )
    while left := points_left(read(sheet).skills):
        asking = line(
            "ask-skills",
            least=figure("skill_base"),
            most=figure("skill_cap"),
            left=left,
            skills=", ".join(map(spelled, SKILLS)),
        )
        answer = play.ask_text(asking, words=map(spelled, SKILLS), default="done")
        if fold_name(answer) == "done":
            break
        for entry in filter(str.strip, answer.split(",")):
            skill, _, level = entry.strip().rpartition(" ")
            if not skill:
                raise Refusal('Give a skill and its new level, such as: Dodge 60. "done" finishes.')
            sheet["skills"][match(skill, SKILLS, "skill")] = level
    sheet["pastime"] = play.ask_text(line("ask-pastime", name=name), default="playing cards")
    return read(sheet)

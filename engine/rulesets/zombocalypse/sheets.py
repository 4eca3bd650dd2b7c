"""Character sheets, in and out."""

import re
from typing import Any

from deadlog.engine.names import listed
from deadlog.engine.play import Play
from deadlog.engine.rulesets.zombocalypse import creation, skills
from deadlog.engine.rulesets.zombocalypse.body import LIMBS, MISSING_LIMB
from deadlog.engine.rulesets.zombocalypse.checks import TN
from deadlog.engine.rulesets.zombocalypse.creation import FORMULAS, Build, Rolls
from deadlog.engine.rulesets.zombocalypse.traits import catalogue, is_perk
from deadlog.engine.sheets import SheetReader
from deadlog.events.records import Character, Json

_FIELDS = ("perks", "flaws", "prejudice", "attributes", "skills", "rolls")
_SUBJECT = re.compile(r"([^(:]*)(?:[(:]([^)]*)\)?)?")
_BARE_DIE = {"brains": "a Spirit check", "guts": "a roll to heal or to resist infection"}


def _split(text: str) -> tuple[str, str]:
    """A name and its subject, from "Craftsman (Carpentry)"."""
    found = _SUBJECT.match(text)
    return (found[1].strip(), (found[2] or "").strip()) if found else (text, "")


def _skill_names() -> dict[str, str]:
    return {skill.name: key for key, skill in skills.all_skills().items()}


def _attributes(reader: SheetReader) -> dict[str, int]:
    given = reader.table("attributes", skills.ATTRIBUTES, "attribute")
    dice = {}
    for name in skills.ATTRIBUTES:
        field, sides = (
            f"attributes.{name}",
            str(given.get(name)).strip().lower().removeprefix("1d").lstrip("d"),
        )
        if name not in given:
            reader.fault(field, "it is missing")
        elif sides not in map(str, skills.DIE_STEPS[1:]):
            reader.fault(field, f'{given[name]!r:.40} is not a die from "d4" to "d12"')
        else:
            dice[name] = int(sides)
    if len(dice) == len(skills.ATTRIBUTES) and sorted(dice.values()) != sorted(creation.STARTING_DICE):
        reader.fault("attributes", f"the dice should be d12, d10, d8, d8 and d6, not {_dice(dice)}")
    return dice


def _dice(dice: dict[str, int]) -> str:
    return listed(f"d{sides}" for sides in sorted(dice.values(), reverse=True))


def _skills(reader: SheetReader) -> dict[str, int]:
    ranks = {}
    for text, value in reader.table("skills", None, "skill").items():
        field, (name, subject) = f"skills.{text}", _split(text)
        key = reader.known(field, name, _skill_names(), "skill")
        rank = reader.number(field, value, 0, creation.TOP_STARTING_RANK)
        if key and rank:
            ranks[f"{key}:{subject}" if subject else key] = rank
    return ranks


def _traits(reader: SheetReader) -> dict[str, str]:
    found = {}
    for field in ("perks", "flaws"):
        known = {t.name: key for key, t in catalogue().traits.items() if is_perk(key) == (field == "perks")}
        for name, subject in map(_split, reader.words(field)):
            key = reader.known(field, name, known, field[:-1])
            if key == MISSING_LIMB:
                subject = reader.known(field, subject, LIMBS, "limb") or ""
            elif key and any(f"chosen:{key}" in effect.on for effect in catalogue().traits[key].effects):
                subject = reader.known(field, subject, _skill_names(), "skill") or ""
            if key in found:
                reader.fault(field, f"{name} is given twice")
            elif key:
                found[key] = subject
    return found


def _rolls(reader: SheetReader, dice: dict[str, int]) -> Rolls:
    rolls = {}
    for formula, value in reader.table("rolls", list(FORMULAS), "roll").items():
        field, wanted = f"rolls.{formula}", FORMULAS[formula]
        faces = value if isinstance(value, list | tuple) else [value]
        if len(faces) != len(wanted):
            reader.fault(field, f"it should list one face for {listed(name.title() for name in wanted)}")
            continue
        read = [reader.number(field, f, 1, dice.get(name, 12)) for f, name in zip(faces, wanted, strict=True)]
        if all(read):
            rolls[formula] = tuple(face for face in read if face)
    return rolls


def read(play: Play, sheet: Json) -> Character:
    reader = SheetReader(sheet, _FIELDS)
    dice = _attributes(reader)
    prejudice = ", ".join(reader.words("prejudice"))
    build = Build(reader.name, dice, _skills(reader), _traits(reader), {"prejudice": prejudice})
    rolls = _rolls(reader, dice)
    if not reader.faults:
        rolls = creation.roll_secondaries(play, dice, rolls)
    if "cp" in rolls and build.price > (budget := creation.starting_cp(rolls)):
        reader.fault("skills", f"skills and perks cost {build.price} CP, and there are {budget}")
    reader.finish()
    for name, roll in _BARE_DIE.items():
        if dice[name] < TN:
            play.say(
                f"A bare d{dice[name]} in {name.title()} never makes {TN}: {build.name} cannot pass "
                f"{roll} unaided.",
                "warning",
            )
    return creation.assemble(build, rolls)


def trait_label(key: str, subject: str) -> str:
    name = catalogue().traits[key].name
    subject = skills.label(subject) if subject in skills.all_skills() else subject
    if key == MISSING_LIMB:
        subject = ", ".join(limb.replace("_", " ") for limb in subject.split())
    return f"{name} ({subject})" if subject else name


def write(who: Character) -> dict[str, Any]:
    return {
        "perks": [trait_label(*held) for held in who.traits.items() if is_perk(held[0])],
        "flaws": [trait_label(*held) for held in who.traits.items() if not is_perk(held[0])],
        "prejudice": who.details.get("prejudice", ""),
        "attributes": {name: f"d{sides}" for name, sides in who.attributes.items()},
        "skills": {skills.label(key).lower(): rank for key, rank in who.skills.items()},
        "rolls": {formula: list(faces) for formula, faces in who.rolls.items()},
    }

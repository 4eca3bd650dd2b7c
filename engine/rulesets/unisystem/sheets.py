"""Reading, writing and building a Norm's sheet."""

import re
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.sheets import SheetReader
from deadlog.engine.rulesets.unisystem import keys, points
from deadlog.engine.rulesets.unisystem.figures import qualities, quality_of, skill_name, skills, table
from deadlog.engine.rulesets.unisystem.keys import ATTRIBUTES
from deadlog.engine.rulesets.unisystem.wording import line
from deadlog.engine.text.names import fold_name
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json, Pool

_FIELDS = ("attributes", "skills", "qualities", "drawbacks", "experience", "experience_spent", "raised")
_TYPED = re.compile(r"([^(]*)(?:\((.*)\))?")
_LEVEL = re.compile(r"(.*?)(?:[\s:=]+\(?([+-]?[0-9]{1,3})\)?)?")
_SKILL_SPELLINGS = {"gun": "guns", "research": "research/investigation", "lockpicking": "lock picking"}
_SENSES = {"Acute Senses": "qualities", "Impaired Senses": "drawbacks"}
DONE = "done"


def norm(
    name: str, attributes: Mapping[str, int], levels: Mapping[str, int], traits: Mapping[str, str]
) -> Character:
    tops = points.maxima(attributes, {key: int(value) for key, value in traits.items() if value})
    return Character(
        "",
        name,
        attributes={key: attributes[key] for key in ATTRIBUTES},
        skills={skill: level for skill, level in levels.items() if level},
        pools={pool: Pool(top, top) for pool, top in tops.items()},
        scores={keys.EXPERIENCE: 0},
        traits=traits,
    )


def _split_type(text: str) -> tuple[str, str]:
    found = _TYPED.fullmatch(text.strip())
    return (found[1].strip(), (found[2] or "").strip()) if found else (text, "")


def _split_level(text: str) -> tuple[str, int | None]:
    found = _LEVEL.fullmatch(text.strip().replace("−", "-"))
    return (found[1], int(found[2])) if found and found[2] else (text.strip(), None)


def typed_skill(skill: str, kind: str) -> str:
    """The key of a skill with its type, or a Refusal that says what is wrong with the pair."""
    row, kind = skills()[skill], fold_name(kind)
    if skill == "guns":
        kind = kind.removesuffix("s").replace("pistol", "handgun")
    if row.typed and not kind:
        raise Refusal(f'{row.name} is bought by type, as in "{skill} ({(*row.only_types, "TYPE")[0]})"')
    if kind and not row.typed:
        raise Refusal(f"{row.name} has no types")
    if row.only_types and kind not in row.only_types:
        raise Refusal(f"{row.name} is either {' or '.join(row.only_types)}")
    return f"{skill} ({kind})" if kind else skill


def _read_skills(reader: SheetReader) -> dict[str, int]:
    read: dict[str, int] = {}
    spellings = {**_SKILL_SPELLINGS, **{skill: skill for skill in skills()}}
    for text, value in reader.table("skills", None, "skill").items():
        field, (base, kind) = f"skills.{text}", _split_type(text)
        skill = reader.known(field, base, spellings, "skill")
        level = reader.number(field, value, 0, points.TOP_SKILL)
        if skill is None or level is None:
            continue
        try:
            key = typed_skill(skill, kind)
        except Refusal as problem:
            reader.fault(field, str(problem))
            continue
        if key in read:
            reader.fault(field, "it is given twice")
        read[key] = level
    return read


def _read_traits(reader: SheetReader) -> dict[str, str]:
    read: dict[str, str] = {}
    for field in ("qualities", "drawbacks"):
        spellings = {name: name for name in qualities()}
        spellings |= {name: "Acute/Impaired Senses" for name, side in _SENSES.items() if side == field}
        for text in reader.words(field):
            named, level = _split_level(text)
            base, note = _split_type(named)
            if (name := reader.known(field, base, spellings, "quality or drawback")) is None:
                continue
            row, key = qualities()[name], f"{name} ({note})" if note else name
            (low, high), size = row.points, row.points[0] if level is None else abs(level)
            side = "drawback" if field == "drawbacks" or (level or 0) < 0 else "quality"
            if row.side not in (side, "either"):
                reader.fault(field, f"{name} is a {row.side}, not a {side}")
            elif not low <= size <= high:
                worth = low if low == high else f"{low} to {high}"
                reader.fault(field, f"{name} is worth {worth}, not {size}")
            elif key in read or (row.life and any(quality_of(other) is row for other in read)):
                reader.fault(field, f"{name} is given twice")
            else:
                read[key] = str(size if side == "quality" else -size)
    return read


def _overspending(bill: points.Bill, experience: int) -> str:
    budget = table("budget")
    needs = [
        f"{need} for {what} beyond the {budget[what]} {what[:-1].replace('ie', 'y')} points"
        for what, need in (
            ("attributes", bill.steps),
            ("skills", -bill.skills),
            ("qualities", -bill.qualities),
        )
        if need > 0
    ]
    earned = f" and {experience} experience" if experience else ""
    return f"it needs drawback points ({'; '.join(needs)}), and has {bill.drawbacks_taken}{earned}"


def read(sheet: Json) -> Character:
    reader = SheetReader(sheet, _FIELDS)
    attributes = reader.numbers("attributes", ATTRIBUTES, "attribute", 1, points.TOP_ATTRIBUTE, all_of=True)
    levels, traits = _read_skills(reader), _read_traits(reader)
    held, spent = (
        reader.number(field, reader.fields.get(field, 0), 0, 9999) or 0
        for field in ("experience", "experience_spent")
    )
    bill, cap = points.bill(attributes, levels, traits), table("budget")["drawbacks"]
    if bill.drawbacks_taken > cap:
        reader.fault("drawbacks", f"they come to {bill.drawbacks_taken} points, and the most is {cap}")
    if bill.drawbacks + spent < 0:
        reader.fault("points", _overspending(bill, spent))
    for word in reader.words("raised"):
        if attribute := reader.known("raised", word, ATTRIBUTES, "attribute"):
            traits[points.raised(attribute)] = ""
    reader.finish()
    return evolve(norm(reader.name, attributes, levels, traits), scores={keys.EXPERIENCE: held})


def trait_names(who: Character, sign: int) -> list[str]:
    names = []
    for key, value in points.bought_traits(who).items():
        if value * sign > 0:
            low, high = quality_of(key).points
            name = key.replace("Acute/Impaired", "Acute" if sign > 0 else "Impaired")
            names.append(name if low == high else f"{name} {abs(value)}")
    return names


def write(who: Character) -> dict[str, Any]:
    later = {
        "experience": keys.EXPERIENCE.of(who),
        "experience_spent": max(0, -points.bill(who.attributes, who.skills, who.traits).drawbacks),
        "raised": [name for name in ATTRIBUTES if points.raised(name) in who.traits],
    }
    return {
        "qualities": trait_names(who, 1),
        "drawbacks": trait_names(who, -1),
        **{field: value for field, value in later.items() if value},
        "attributes": {str(name): level for name, level in who.attributes.items()},
        "skills": {str(name): level for name, level in who.skills.items()},
    }


def _entries(answer: str) -> list[str]:
    return [] if fold_name(answer) in (DONE, "none") else [part for part in answer.split(",") if part.strip()]


def build(play: Play, name: str) -> Character:
    """Each answer is checked as a sheet would be, so a bad one leaves its question open."""
    sheet: dict[str, Any] = {"name": name, "attributes": dict.fromkeys(ATTRIBUTES, 1), "skills": {}}
    budget = table("budget")

    def left() -> points.Bill:
        who = read(sheet)
        return points.bill(who.attributes, who.skills, who.traits)

    def choices(side: str) -> list[str]:
        return [row.name for row in qualities().values() if row.side in (side, "either")]

    asking = line("ask-drawbacks", points=budget["drawbacks"])
    sheet["drawbacks"] = _entries(play.ask_text(asking, words=choices("drawback"), default="none"))
    asking = line("ask-qualities", points=budget["qualities"], drawbacks=left().drawbacks)
    sheet["qualities"] = _entries(play.ask_text(asking, words=choices("quality"), default="none"))
    asking = line(
        "ask-attributes",
        names=", ".join(map(str.title, ATTRIBUTES)),
        points=budget["attributes"],
        drawbacks=left().drawbacks,
    )
    numbers = play.ask_text(asking, default="2 3 3 2 2 2").replace(",", " ").split()
    if len(numbers) != len(ATTRIBUTES):
        raise Refusal("Give six numbers, such as: 2 3 3 2 2 2")
    sheet["attributes"] = dict(zip(ATTRIBUTES, numbers, strict=True))
    while max(0, (bill := left()).skills) + bill.drawbacks:
        asking = line("ask-skills", points=max(0, bill.skills), drawbacks=bill.drawbacks)
        entries = _entries(play.ask_text(asking, words=map(skill_name, skills()), default=DONE))
        if not entries:
            break
        for skill, level in map(_split_level, entries):
            if level is None:
                raise Refusal(f'Give a level after each skill, such as: {skill[:40]} 2. "{DONE}" finishes.')
            sheet["skills"][fold_name(skill)] = level
    return read(sheet)

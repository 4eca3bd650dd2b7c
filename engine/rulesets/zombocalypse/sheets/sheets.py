"""Character sheets, in and out."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.keys import GROUPS
from deadlog.engine.rulebook.sheets import SheetReader
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import bonds, prejudice, skills
from deadlog.engine.rulesets.zombocalypse.character.modifiers import is_perk
from deadlog.engine.rulesets.zombocalypse.character.prejudice import BETWEEN
from deadlog.engine.rulesets.zombocalypse.checks.checks import TN
from deadlog.engine.rulesets.zombocalypse.creation import choices, creation, fate_reroll
from deadlog.engine.rulesets.zombocalypse.creation.creation import AGE, BEFORE_AGE, FORMULAS, Build, Rolls
from deadlog.engine.rulesets.zombocalypse.morale import bond_changes
from deadlog.engine.rulesets.zombocalypse.wording import line
from deadlog.engine.text.names import find, fold_name, listed
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json

_FIELDS = (
    "perks", "flaws", "prejudice", "groups", "companion", "attributes", "skills", "relationships", "rolls",
    "veteran",
)  # fmt: skip
_DICE: dict[str, tuple[int, ...]] = {
    "": creation.STARTING_DICE,
    "ally": (10, 10, 8, 8, 6),
    "dependent": (10, 10, 8, 6, 6),
}
_BARE_DIE = {keys.BRAINS: "bare-brains", keys.GUTS: "bare-guts"}
# What a veteran's sheet gives outright, each with its lowest value.
_EARNED: dict[str, int] = {
    keys.BLOOD: 1, keys.BREATH: 1, keys.SPIRIT: 1, keys.DEATH: 0, keys.SPEED: 0, keys.HUMANITY: -999,
    keys.ENCUMBRANCE: 0, keys.CP: 0,
}  # fmt: skip


@contextmanager
def _field(reader: SheetReader, field: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        reader.fault(field, re.sub("^There is", "there is", str(refusal)))


def _dice(sides: list[int] | tuple[int, ...]) -> str:
    return listed(f"d{one}" for one in sorted(sides, reverse=True))


def _attributes(reader: SheetReader, traits: Mapping[str, str], veteran: bool) -> dict[str, int]:
    given, dice = reader.table("attributes", skills.ATTRIBUTES, "attribute"), dict[str, int]()
    for name in skills.ATTRIBUTES:
        sides = str(given.get(name)).strip().lower().removeprefix("1d").removeprefix("d")
        if name not in given:
            reader.fault(f"attributes.{name}", "it is missing")
        elif sides not in map(str, skills.DIE_STEPS[not veteran :]):
            reader.fault(f"attributes.{name}", f'{given[name]!r:.40} is not a die from "d4" to "d12"')
        else:
            dice[name] = int(sides)
    kind = reader.text("companion")
    wanted = _DICE[kind and (reader.known("companion", kind, list(_DICE)[1:], "kind of companion") or "")]
    if not veteran and len(dice) == len(wanted) and sorted(dice.values()) != sorted(wanted):
        aged = ", before Age" * (AGE in traits)
        reader.fault("attributes", f"the dice should be {_dice(wanted)}{aged}, not {_dice([*dice.values()])}")
    return dice


def _skills(reader: SheetReader, top: int) -> dict[str, int]:
    ranks: dict[str, int] = {}
    for text, value in reader.table("skills", None, "skill").items():
        field, (name, subject) = f"skills.{text}", choices.split(text)
        key = reader.known(field, name, choices.skill_names(), "skill")
        rank = reader.number(field, value, 0, top)
        with _field(reader, field):
            if key and (key := choices.skill_key(key, subject)) in ranks:
                reader.fault(field, "it is given twice")
            elif key and rank:
                ranks[key] = rank
    return ranks


def _traits(reader: SheetReader) -> dict[str, str]:
    found: dict[str, str] = {}
    for field in ("perks", "flaws"):
        known = {
            name: key for name, key in choices.trait_names().items() if is_perk(key) == (field == "perks")
        }
        for name, subject in map(choices.split, reader.words(field)):
            if (key := find(name, choices.trait_names(), exact=True)) and key not in known.values():
                other = "perk" if is_perk(key) else "flaw"
                reader.fault(field, f"{name} is a {other}, and belongs under {other}s")
                continue
            key = reader.known(field, name, known, field[:-1])
            if key in found:
                reader.fault(field, f"{name} is given twice")
            elif key:
                found[key] = ""
                with _field(reader, field):
                    found[key] = choices.subject_of(key, subject)
    if why := choices.barred(found):
        reader.fault("flaws", why)
    return found


def _details(reader: SheetReader, traits: Mapping[str, str], veteran: bool) -> dict[str, str]:
    faults, grudges = len(reader.faults), []
    for text in reader.words("prejudice"):
        with _field(reader, "prejudice"):
            grudges.append(prejudice.read(text))
    wolf = choices.LONE_WOLF in traits
    if len(reader.faults) == faults and not veteran and len(set(map(fold_name, grudges))) != 1 + wolf:
        two = 'a Lone Wolf has two, such as ["looters", "soldiers"]'
        reader.fault("prejudice", two if wolf else 'everyone has one, such as "looters"')
    named = reader.table("relationships", None, "person").items()
    values = {
        name: reader.number(f"relationships.{name}", value, 0, bonds.TOP_VALUE) for name, value in named
    }
    lists = {
        keys.PREJUDICE: grudges,
        GROUPS: reader.words("groups"),
        keys.RELATIONSHIPS: [f"{name}={value}" for name, value in values.items() if value],
    }
    return {
        key: BETWEEN.join(one.replace(";", ",") for one in words) for key, words in lists.items() if words
    }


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


def _earned(reader: SheetReader) -> dict[str, int]:
    given = reader.table("veteran", list(_EARNED), "value").items()
    read = {name: reader.number(f"veteran.{name}", value, _EARNED[name], 9999) for name, value in given}
    return {name: value for name, value in read.items() if value is not None}


def overspent(build: Build, rolls: Rolls) -> Iterator[tuple[str, str]]:
    """Each budget that is broken, with its field. One whose dice are not known yet is passed over."""
    who = creation.assemble(build, {name: rolls.get(name, (12,) * len(f)) for name, f in FORMULAS.items()})
    if keys.CP.of(who) < 0:
        there = f"there are {'at most ' * ('cp' not in rolls)}{build.price + keys.CP.of(who)}"
        yield "skills", f"skills and perks cost {build.price} CP, and {there}"
    asked, most = bond_changes.declared(who), bonds.maximum(who)
    tied = {
        fold_name(who.traits[key]) or key: value for key, value in bonds.TIED_UP.items() if key in who.traits
    }
    free = sum(max(0, value - tied.get(name, 0)) for name, value in asked.items())
    if free > most // 2:
        yield "relationships", f"they come to {free}, and half of {most} Relationship Points is {most // 2}"
    elif tied and free + sum(tied.values()) > most:
        yield "relationships", f"{free + sum(tied.values())} points are tied up, and there are {most}"


def warn(play: Play, who: Character) -> None:
    for attribute, words in _BARE_DIE.items():
        if 0 < (sides := attribute.of(who)) < TN:
            play.say(line(words, who=who, sides=sides, target=TN), "warning")
    for conflict in choices.conflicts(who.traits):
        play.say(conflict, "warning", "zomb.creation.conflicts")


def read(play: Play, sheet: Json) -> Character:
    reader = SheetReader(sheet, _FIELDS)
    veteran = "veteran" in reader.fields
    traits = _traits(reader)
    dice = _attributes(reader, traits, veteran)
    ranks = _skills(reader, skills.TOP_RANK if veteran else creation.TOP_STARTING_RANK)
    build = Build(reader.name, dice, ranks, traits, _details(reader, traits, veteran))
    rolls, earned = _rolls(reader, {} if veteran else dice), _earned(reader)
    unrolled = [] if reader.faults else [name for name in FORMULAS if name not in rolls]
    if not reader.faults:
        fresh = [] if play.state.solo else unrolled
        rolls = fate_reroll.reroll(play, dice, creation.roll_secondaries(play, dice, rolls), fresh)
    for field, problem in () if veteran else overspent(build, rolls):
        roll = "cp" if field == "skills" else field
        reader.fault(field, problem + f" (just rolled; rolls.{roll} would settle it)" * (roll in unrolled))
    reader.finish()
    who = creation.assemble(build, rolls, {keys.CP: 0, **earned} if veteran else None)
    if veteran:
        play.say(line("veteran", who=who), "warning")
    warn(play, who)
    return who


def _numbers(who: Character) -> dict[str, int]:
    return {name: who.pools[name].max if name in who.pools else who.scores[name] for name in _EARNED}


def _as_created(who: Character, build: Build, rolls: Rolls) -> bool:
    """Whether the plain sheet is legal, and gives back who they are now."""
    legal = (
        tuple(sorted(build.attributes.values(), reverse=True)) in _DICE.values()
        and max(who.skills.values(), default=0) <= creation.TOP_STARTING_RANK
        and len(prejudice.listed_in(who, keys.PREJUDICE)) == 1 + (choices.LONE_WOLF in who.traits)
        and all(
            face <= build.attributes[a] for f in rolls for face, a in zip(rolls[f], FORMULAS[f], strict=True)
        )
        and not any(overspent(build, rolls))
    )
    made = creation.assemble(build, rolls)
    return legal and _numbers(made) == _numbers(who) and made.attributes == who.attributes


def write(who: Character) -> dict[str, Any]:
    if "relationships" not in who.rolls:
        raise Refusal(f"{who.name} is not a person, and has no sheet to save.")
    ties = bond_changes.declared(who) | {fold_name(key): value for key, value in who.bonds.items()}
    aged = who.traits.get(AGE, "").split()
    dice = {name: skills.stepped(sides, name in aged) for name, sides in who.attributes.items()}
    rolls = {name: who.rolls.get(BEFORE_AGE + name, who.rolls[name]) for name in FORMULAS}
    asked = BETWEEN.join(f"{name}={value}" for name, value in ties.items())
    plain = _as_created(
        who, Build(who.name, dice, who.skills, who.traits, {keys.RELATIONSHIPS: asked}), rolls
    )
    if not plain:
        dice, rolls = dict(who.attributes), {name: who.rolls[name] for name in FORMULAS}
    kinds = {sides: kind for kind, sides in _DICE.items() if plain}
    grudges = prejudice.listed_in(who, keys.PREJUDICE)
    sheet = {
        "perks": choices.labels(who, perks=True),
        "flaws": choices.labels(who, perks=False),
        "prejudice": grudges[0] if len(grudges) == 1 else grudges,
        "groups": prejudice.listed_in(who, GROUPS),
        "companion": kinds.get(tuple(sorted(dice.values(), reverse=True))),
        "attributes": {name: f"d{sides}" for name, sides in dice.items()},
        "skills": {skills.label(key).lower(): rank for key, rank in who.skills.items() if rank},
        "relationships": ties,
        "rolls": {formula: list(faces) for formula, faces in rolls.items()},
        "veteran": {} if plain else _numbers(who),
    }
    return {field: value for field, value in sheet.items() if value or field in ("perks", "flaws")}

"""Reading what a player wrote for a skill, a perk or a flaw, with its subject: "Craftsman (Carpentry)"."""

import re
from collections.abc import Mapping

from deadlog.engine.rulesets.zombocalypse.character import skills
from deadlog.engine.rulesets.zombocalypse.character.body import LIMBS, MISSING_LIMB
from deadlog.engine.rulesets.zombocalypse.character.bonds import TIED_UP
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE, is_perk
from deadlog.engine.rulesets.zombocalypse.creation.creation import AGE
from deadlog.engine.rulesets.zombocalypse.figures import table
from deadlog.engine.rulesets.zombocalypse.wording import line
from deadlog.engine.text.names import fold_name, listed, match
from deadlog.engine.text.words import Words
from deadlog.events.errors import Refusal
from deadlog.events.records import Character

LONE_WOLF = "zomb.flaw.lone-wolf"
_PICKS, _CONFLICTS = table("traits")["picks"], table("traits")["conflicts"]
_SUBJECT = re.compile(r"([^(:]*)[(:]?(.*?)\)?", re.DOTALL)


def split(text: str) -> tuple[str, str]:
    found = _SUBJECT.fullmatch(text.strip())
    return (found[1].strip(), found[2].strip()) if found else (text, "")


def skill_names() -> dict[str, str]:
    return {skill.name: key for key, skill in skills.all_skills().items()}


def trait_names() -> dict[str, str]:
    return {trait.name: key for key, trait in CATALOGUE.traits.items()}


def skill_key(key: str, subject: str) -> str:
    skill, subject = skills.skill(key), fold_name(subject)
    if skill.specialty and not subject:
        raise Refusal(f'{skill.name} is bought for one subject, written as "{skill.name} (SUBJECT)".')
    if subject and not skill.specialty:
        raise Refusal(f"{skill.name} takes no subject.")
    return f"{key}:{subject}" if subject else key


def subjects(trait: str) -> dict[str, str]:
    """What a trait's subject is chosen from. Nothing, when it needs none."""
    if trait in _PICKS:
        group = _PICKS[trait]
        return {
            skill.name: key
            for key, skill in skills.all_skills().items()
            if not group or (group in skill.groups and key != "acrobatics")
        }
    fixed = skills.ATTRIBUTES if trait == AGE else LIMBS if trait == MISSING_LIMB else ()
    return {word.replace("_", " "): word for word in fixed}


def wanted(trait: str) -> str:
    return {AGE: "two attributes", MISSING_LIMB: "a limb"}.get(trait, "a skill")


def subject_of(trait: str, text: str) -> str:
    """As a character keeps it. Any other trait's subject is the player's own words."""
    known, name = subjects(trait), CATALOGUE.traits[trait].name
    if not known:
        return text
    parts = re.split(r"[\s,]+" if trait == AGE else r",", text) if trait not in _PICKS else [split(text)[0]]
    parts = [part for part in parts if part.strip() not in ("", "and")]
    if not parts:
        example = ", ".join(list(known)[: 1 + (trait == AGE)])
        raise Refusal(f'{name} needs {wanted(trait)}, written as "{name} ({example})".')
    found = dict.fromkeys(match(part, known, f"choice for {name}") for part in parts)
    if trait == AGE and len(found) != 2:
        raise Refusal("Age lowers two different attributes.")
    return " ".join(found)


def trait_label(key: str, subject: str) -> str:
    name = CATALOGUE.traits[key].name
    if names := {value: shown for shown, value in subjects(key).items()}:
        subject = ", ".join(names.get(word, word) for word in subject.split())
    return f"{name} ({subject})" if subject else name


def labels(who: Character, *, perks: bool) -> list[str]:
    return [trait_label(key, subject) for key, subject in who.traits.items() if is_perk(key) == perks]


def barred(traits: Mapping[str, str]) -> str:
    """Why these cannot be held together."""
    ties = [CATALOGUE.traits[key].name for key in TIED_UP if key in traits]
    return f"A Lone Wolf has no {listed(ties, 'or')}." if ties and LONE_WOLF in traits else ""


def conflicts(traits: Mapping[str, str]) -> list[Words]:
    known, pairs = CATALOGUE.traits, ((f"zomb.perk.{a}", f"zomb.flaw.{b}") for a, b in _CONFLICTS)
    return [
        line("traits-conflict", perk=known[perk].name, flaw=known[flaw].name)
        for perk, flaw in pairs
        if perk in traits and flaw in traits
    ]

"""Making a survivor question by question."""

import re
from collections.abc import Mapping

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.sheets import PRONOUNS
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import bonds, prejudice, skills
from deadlog.engine.rulesets.zombocalypse.character.body import LOCATIONS
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE, is_perk
from deadlog.engine.rulesets.zombocalypse.creation import choices, creation, fate_reroll
from deadlog.engine.rulesets.zombocalypse.creation.creation import FORMULAS, TOP_STARTING_RANK, Build, Rolls
from deadlog.engine.rulesets.zombocalypse.sheets import sheets
from deadlog.engine.rulesets.zombocalypse.wording import line
from deadlog.engine.text.names import find, listed, match
from deadlog.engine.text.words import Words, verbatim
from deadlog.events.errors import Refusal
from deadlog.events.records import Character

_RANK = re.compile(r"(.*?)(?:\s+([0-9]{1,4}))?")
_LISTS = ("skills", "perks", "flaws")
_BETWEEN_WARES = re.compile(r",(?![^(]*\))")  # a comma outside brackets
# What to ask of a perk or flaw whose subject is the player's own, and the usual answer.
_OWN_WORDS = {
    bonds.ALLY: ("which-ally", "Sam"),
    bonds.DEPENDENT: ("which-dependent", "Pip"),
    "zomb.flaw.addiction": ("which-addiction", "drink"),
    "zomb.flaw.phobia": ("which-phobia", "rats"),
}
_GRUDGES = ("looters", "soldiers", "hoarders", "strangers", "deserters", "the bitten")


def _attributes(play: Play, name: str) -> dict[str, int]:
    play.say(line("attributes-explained"))
    left, dice = list[str](skills.ATTRIBUTES), {str(one): 8 for one in skills.ATTRIBUTES}
    for sides, usual in ((12, "meat guts"), (10, "guts meat"), (6, "wit grace meat")):
        default = next(word for word in usual.split() if word in left)
        question = line("which-attribute", name=name, sides=sides, choices=listed(left, "or"))
        typed = play.ask_text(question, words=left, default=default)
        left.remove(chosen := match(typed, left, "attribute left"))
        dice[chosen] = sides
    return dice


def _summary(who: Character) -> Words:
    pools = [f"{name.title()} {pool.max}" for name, pool in who.pools.items() if name not in LOCATIONS]
    scores = [f"{name.title()} {value}" for name, value in who.scores.items() if name != keys.CP]
    return line("secondaries", values=", ".join([*pools, *scores]), relationships=bonds.maximum(who))


def _bought(build: Build) -> str:
    ranks = (f"{skills.label(key)} {rank}" for key, rank in build.skills.items())
    return ", ".join([*ranks, *(choices.trait_label(*held) for held in build.traits.items())])


def _about(play: Play, trait: str) -> Words:
    return verbatim(next(rule.text for rule in play.rules.reference() if rule.id == trait))


def _show(play: Play, kind: str) -> None:
    if kind == "skills":
        for attribute in skills.ATTRIBUTES:
            if names := [one.name for one in skills.all_skills().values() if one.attribute == attribute]:
                play.say(line("shop-entry", name=attribute.title(), text=", ".join(names)))
        return
    for key in CATALOGUE.traits:
        if is_perk(key) == (kind == "perks"):
            play.say(_about(play, key))


def _with_skill(play: Play, build: Build, key: str, subject: str, rank: str | None) -> Build:
    if skills.skill(key).specialty and not subject:
        subject = play.ask_text(line("which-specialty", skill=skills.label(key)))
    key = choices.skill_key(key, subject)
    wanted = int(rank) if rank else build.skills.get(key, 0) + 1
    if wanted > TOP_STARTING_RANK:
        raise Refusal(f"A new survivor's skills go up to {TOP_STARTING_RANK}.")
    return evolve(build, skills={name: held for name, held in {**build.skills, key: wanted}.items() if held})


def _with_trait(play: Play, build: Build, key: str, subject: str, rank: str | None) -> Build:
    trait = CATALOGUE.traits[key]
    if rank and not int(rank):
        return evolve(build, traits={held: text for held, text in build.traits.items() if held != key})
    if key in build.traits:
        raise Refusal(f'{build.name} has that already. "{trait.name} 0" drops it.')
    if why := choices.barred({**build.traits, key: ""}):
        raise Refusal(why)
    if (known := choices.subjects(key)) and not subject:
        told = {"name": trait.name, "wanted": choices.wanted(key), "choices": listed(known, "or")}
        subject = play.ask_text(
            line("which-subject-of" if len(known) <= 8 else "which-subject", **told), words=known
        )
    elif key in _OWN_WORDS and not subject:
        question, default = _OWN_WORDS[key]
        subject = play.ask_text(line(question), default=default)
    play.say(_about(play, key))
    return evolve(build, traits={**build.traits, key: choices.subject_of(key, subject)})


def _with_ware(play: Play, build: Build, typed: str, wares: Mapping[str, str]) -> Build:
    parts = _RANK.fullmatch(typed.strip())
    (name, subject), rank = choices.split(parts[1] if parts else typed), parts[2] if parts else None
    key = match(name, wares, "skill, perk or flaw")
    return (_with_trait if key in CATALOGUE.traits else _with_skill)(play, build, key, subject, rank)


def _shop(play: Play, build: Build, rolls: Rolls) -> Build:
    wares = choices.skill_names() | choices.trait_names()
    play.say(line("shop-explained"))
    while True:
        left, bought = keys.CP.of(creation.assemble(build, rolls)), f"{_bought(build)}\n".lstrip()
        spare = len(build.traits) > 2 * sum(map(is_perk, build.traits))
        text = line("shop-with-spare-flaw" if spare else "shop", bought=bought, left=left)
        typed = play.ask_text(text, words=[*wares, *_LISTS, "done"], default="done")
        if word := find(typed, {word: word for word in (*_LISTS, "done")}, exact=True):
            if word == "done":
                return build
            _show(play, word)
            continue
        several = [one for one in _BETWEEN_WARES.split(typed) if one.strip()]
        for one in several:
            # Said and not refused: a refusal could leave the question about a subject open for good.
            try:
                wanted = _with_ware(play, build, one, wares)
            except Refusal as refusal:
                if len(several) == 1:
                    raise
                play.say(verbatim(str(refusal)), "warning")
                continue
            if problem := next((problem for _, problem in sheets.overspent(wanted, rolls)), ""):
                play.say(line("shop-overspent", problem=problem), "warning")
            else:
                build = wanted


def _prejudices(play: Play, build: Build) -> str:
    found: list[str] = []
    for _ in range(1 + (choices.LONE_WOLF in build.traits)):
        spare = [grudge for grudge in _GRUDGES if grudge not in found]
        question = line("which-other-prejudice" if found else "which-prejudice", name=build.name)
        typed = play.ask_text(question, words=spare, default=spare[0])
        if (grudge := prejudice.read(typed)).casefold() in map(str.casefold, found):
            raise Refusal("A Lone Wolf needs two different prejudices.")
        found.append(grudge)
    return prejudice.BETWEEN.join(found)


def build(play: Play, name: str) -> Character:
    dice = _attributes(play, name)
    with play.quietly():
        rolls = creation.roll_secondaries(play, dice, {})
    rolls = fate_reroll.reroll(play, dice, rolls, FORMULAS)
    play.say(_summary(creation.assemble(Build(name, dice), rolls)))
    chosen = _shop(play, Build(name, dice), rolls)
    who = creation.assemble(evolve(chosen, details={keys.PREJUDICE: _prejudices(play, chosen)}), rolls)
    said = match(play.ask_text(line("which-pronoun"), words=PRONOUNS, default="they"), PRONOUNS, "pronoun")
    sheets.warn(play, who)
    return evolve(who, pronoun=next(known for known in PRONOUNS if known == said))

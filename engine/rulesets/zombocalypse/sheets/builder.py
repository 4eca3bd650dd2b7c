"""Making a survivor question by question."""

import re
from collections.abc import Mapping

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.rulebook.sheets import PRONOUNS
from deadlog.engine.rulesets.zombocalypse.character import bonds, prejudice, skills
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE, is_perk
from deadlog.engine.rulesets.zombocalypse.creation import choices, creation, fate_reroll
from deadlog.engine.rulesets.zombocalypse.creation.creation import FORMULAS, TOP_STARTING_RANK, Build, Rolls
from deadlog.engine.rulesets.zombocalypse.sheets import sheets
from deadlog.engine.text.names import find, listed, match
from deadlog.events.errors import Refusal
from deadlog.events.records import Character

_RANK = re.compile(r"(.*?)(?:\s+([0-9]{1,4}))?")
_LISTS = ("skills", "perks", "flaws")
_BETWEEN_WARES = re.compile(r",(?![^(]*\))")  # a comma outside brackets
# What to ask of a perk or flaw whose subject is the player's own, and the usual answer.
_OWN_WORDS = {
    bonds.ALLY: ("What is the ally called?", "Sam"),
    bonds.DEPENDENT: ("What is the dependent called?", "Pip"),
    "zomb.flaw.addiction": ("An addiction to what?", "drink"),
    "zomb.flaw.phobia": ("A fear of what?", "rats"),
}
_GRUDGES = ("looters", "soldiers", "hoarders", "strangers", "deserters", "the bitten")


def _attributes(play: Play, name: str) -> dict[str, int]:
    play.say(
        "Meat is strength, Grace speed and aim, Guts toughness, Brains nerve and know-how, Wit charm. "
        "Most rolls need a 7."
    )
    left, dice = list(skills.ATTRIBUTES), dict.fromkeys(skills.ATTRIBUTES, 8)
    for sides, usual in ((12, "meat guts"), (10, "guts meat"), (6, "wit grace meat")):
        default = next(word for word in usual.split() if word in left)
        typed = play.ask_text(
            f"Which gets {name}'s d{sides}: {listed(left, 'or')}?", words=left, default=default
        )
        left.remove(chosen := match(typed, left, "attribute left"))
        dice[chosen] = sides
    return dice


def _summary(who: Character) -> str:
    pools = [f"{name.title()} {who.pools[name].max}" for name in ("blood", "breath", "spirit", "karma")]
    scores = [f"{name.title()} {value}" for name, value in who.scores.items() if name != "cp"]
    return ", ".join([*pools, *scores, f"Relationship Points {bonds.maximum(who)}"]) + "."


def _bought(build: Build) -> str:
    ranks = (f"{skills.label(key)} {rank}" for key, rank in build.skills.items())
    return ", ".join([*ranks, *(choices.trait_label(*held) for held in build.traits.items())])


def _show(play: Play, kind: str) -> None:
    if kind == "skills":
        for attribute in skills.ATTRIBUTES:
            if names := [one.name for one in skills.all_skills().values() if one.attribute == attribute]:
                play.say(f"{attribute.title()}: {', '.join(names)}")
        return
    for key, trait in CATALOGUE.traits.items():
        if is_perk(key) == (kind == "perks"):
            play.say(f"{trait.name}: {trait.text}")


def _without(held: Mapping[str, int], key: str) -> dict[str, int]:
    return {name: value for name, value in held.items() if name != key}


def _with_skill(play: Play, build: Build, key: str, subject: str, rank: str | None) -> Build:
    if skills.skill(key).specialty and not subject:
        subject = play.ask_text(f"{skills.label(key)}: which one?")
    key = choices.skill_key(key, subject)
    wanted = int(rank) if rank else build.skills.get(key, 0) + 1
    if wanted > TOP_STARTING_RANK:
        raise Refusal(f"A new survivor's skills go up to {TOP_STARTING_RANK}.")
    return evolve(build, skills={**build.skills, key: wanted} if wanted else _without(build.skills, key))


def _with_trait(play: Play, build: Build, key: str, subject: str, rank: str | None) -> Build:
    trait = CATALOGUE.traits[key]
    if rank and not int(rank):
        return evolve(build, traits={held: text for held, text in build.traits.items() if held != key})
    if key in build.traits:
        raise Refusal(f'{build.name} has that already. "{trait.name} 0" drops it.')
    if why := choices.barred({**build.traits, key: ""}):
        raise Refusal(why)
    if (known := choices.subjects(key)) and not subject:
        hint = f" ({listed(known, 'or')})" if len(known) <= 8 else ""
        subject = play.ask_text(f"{trait.name} needs {choices.wanted(key)}{hint}:", words=known)
    elif key in _OWN_WORDS and not subject:
        question, default = _OWN_WORDS[key]
        subject = play.ask_text(question, default=default)
    play.say(f"{trait.name}: {trait.text}")
    return evolve(build, traits={**build.traits, key: choices.subject_of(key, subject)})


def _with_ware(play: Play, build: Build, typed: str, wares: Mapping[str, str]) -> Build:
    parts = _RANK.fullmatch(typed.strip())
    (name, subject), rank = choices.split(parts[1] if parts else typed), parts[2] if parts else None
    key = match(name, wares, "skill, perk or flaw")
    return (_with_trait if key in CATALOGUE.traits else _with_skill)(play, build, key, subject, rank)


def _shop(play: Play, build: Build, rolls: Rolls) -> Build:
    wares = choices.skill_names() | choices.trait_names()
    play.say(
        'A rank costs 1 CP and a perk 2; each flaw pays for a perk. Try "blades 3, stealth 2, fit". '
        '"blades 0" takes it back. '
        'Type "skills", "perks" or "flaws" to see them. Unspent CP are kept.'
    )
    while True:
        left = creation.assemble(build, rolls).scores["cp"]
        perks = sum(map(is_perk, build.traits))
        spare = ", and a flaw pays for the next perk" * (len(build.traits) > 2 * perks)
        text = f"{_bought(build)}\n{left} CP left{spare}. Add a skill, perk or flaw:".lstrip()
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
                play.say(str(refusal), "warning")
                continue
            if problem := next((problem for _, problem in sheets.overspent(wanted, rolls)), ""):
                play.say(f"That will not do: {problem}.", "warning")
            else:
                build = wanted


def _prejudices(play: Play, build: Build) -> str:
    found: list[str] = []
    for word in ("", " else")[: 1 + (choices.LONE_WOLF in build.traits)]:
        spare = [grudge for grudge in _GRUDGES if grudge not in found]
        typed = play.ask_text(f"Whom{word} does {build.name} distrust?", words=spare, default=spare[0])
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
    who = creation.assemble(evolve(chosen, details={"prejudice": _prejudices(play, chosen)}), rolls)
    said = match(play.ask_text("She, he or they?", words=PRONOUNS, default="they"), PRONOUNS, "pronoun")
    sheets.warn(play, who)
    return evolve(who, pronoun=next(known for known in PRONOUNS if known == said))

"""Learning new skills and spending CP for good: the `teach` and `advance` commands."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from deadlog.engine.core.keys import AttributeKey, Counter, SkillKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Flag, Name, Verb, Who, Word
from deadlog.engine.mechanics.changes import set_attribute, set_skill
from deadlog.engine.rulebook.vocabulary import Move
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import body, bonds, skills
from deadlog.engine.rulesets.zombocalypse.character.modifiers import CATALOGUE, bonus, chosen_tags, is_perk
from deadlog.engine.rulesets.zombocalypse.character.skills import ATTRIBUTES, DIE_STEPS, TOP_RANK
from deadlog.engine.rulesets.zombocalypse.checks import checks, tasks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.checks.moments import in_party, pay
from deadlog.engine.rulesets.zombocalypse.creation import choices, growth
from deadlog.engine.rulesets.zombocalypse.creation.creation import AGE
from deadlog.engine.rulesets.zombocalypse.health import damage
from deadlog.engine.rulesets.zombocalypse.morale import companions
from deadlog.engine.rulesets.zombocalypse.wording import because, line, odds, stake
from deadlog.events.base import GM_WORD
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Json, Modifier

TEACHER_RANK, TRAIT_PRICE = 3, 5
SECONDARY_PRICES = {"blood": 10, "spirit": 9, "death": 8, "speed": 7, "encumbrance": 6, "breath": 4}
_LEARNING = "zomb.learning"


def _learned(state: State, who: Character, skill: str) -> bool:
    return bool(who.skills.get(skill) or state.count(keys.LEARNED.of(who, skill)))


def _obstacle(state: State, teacher: Character, student: Character, skill: str) -> str:
    name = skills.label(skill)
    if teacher.skills.get(skill, 0) < TEACHER_RANK:
        return f"{teacher.name} needs rank {TEACHER_RANK} in {name} to teach it."
    if _learned(state, student, skill):
        return f"{student.name} needs no more lessons in {name}. `advance` buys the next rank."
    if state.count(keys.STUDIED.of(student)):
        return f"{student.name} has had today's lesson."
    if state.fight or student.id not in {one.id for one in state.around(teacher)}:
        return f"{teacher.name} and {student.name} need to be together, and at peace."
    return next(
        (f"{who.name} is {body.hindrance(who)}." for who in (teacher, student) if not body.can_act(who)), ""
    )


def _lesson(state: State, student: Character, skill: str, *more: Modifier) -> Check:
    days = Modifier("earlier lessons", state.count(keys.LESSONS.of(student, skill)), _LEARNING)
    purpose = f"Brains, to learn {skills.label(skill)}"
    return Check(keys.BRAINS, "learning", purpose=purpose, rule=_LEARNING, modifiers=[days, *more])


def _teach(play: Play, who: Character, student: Character, skill: str) -> None:
    if why := _obstacle(play.state, who, student, skill):
        raise Refusal(why)
    play.add(keys.STUDIED.of(student))
    taught = checks.roll(play, who, Check("teaching", rule=_LEARNING, other=student)).passed
    check = _lesson(play.state, student, skill, Modifier("well taught", int(taught), _LEARNING))
    name = skills.label(skill)
    if checks.roll(play, student, check).passed:
        play.add(keys.LEARNED.of(student, skill))
        play.say(line("has-the-knack", who=student, skill=name, typed=name.lower()))
    else:
        play.add(keys.LESSONS.of(student, skill))
        play.say(line("lesson-again", who=who, student=student, skill=name))


def jobs(state: State, who: Character, company: Sequence[Character]) -> Iterator[Move]:
    """A lesson for whoever could pay for the rank, and is not sitting on one already."""
    mastered = [skill for skill, rank in who.skills.items() if rank >= TEACHER_RANK]
    lessons = (
        (student, skill)
        for student in company
        if mastered and keys.CP.of(student) >= 2 and student.id != who.id
        for skill in mastered
        if not _obstacle(state, who, student, skill)
    )
    for student, skill in islice(lessons, 1):
        chance = checks.odds(state, student, _lesson(state, student, skill))
        label = line("teaches", who=who, student=student, skill=skills.label(skill))
        teach = partial(_teach, who=who, student=student, skill=skill)
        yield Move("teach", label.noting(odds("plain", chance)), teach, worth=0.1 * chance)


def earmarked(who: Character, thing: str) -> Counter:
    return keys.EARMARKED.of(who, thing.partition(":")[0])


def _charge(play: Play, who: Character, thing: str, price: int, rule: str) -> None:
    """CP that the diary set aside for this go first."""
    if rule != GM_WORD:
        saved = min(price, play.state.count(earmarked(who, thing)))
        play.add(earmarked(who, thing), -saved)
        pay(play, who, keys.CP, price - saved, rule=rule, cause=because("advancement"))


def _rank_price(who: Character, key: str) -> int:
    return max(1, 2 * (who.skills.get(key, 0) + 1) + bonus(who, "rank-price", *chosen_tags(who, key)))


def _skill(play: Play, who: Character, key: SkillKey, gift: bool) -> None:
    rule, rank, name = GM_WORD if gift else "zomb.advance.skill", key.of(who) + 1, skills.label(key)
    if rank > TOP_RANK:
        raise Refusal(f"{name} is at its highest rank.")
    if not gift and not _learned(play.state, who, key):
        raise Refusal(f"A new skill takes a teacher of rank 3 first: teach TEACHER {who.id} {name.lower()}")
    _charge(play, who, key, _rank_price(who, key), rule)
    set_skill(play, who, key, rank, rule=rule, cause=because("advancement"))
    if rank == 1 and not gift:
        play.once(keys.AWARD.about("learn"))


def _trait(play: Play, who: Character, key: str, subject: str, gift: bool) -> None:
    rule, name = GM_WORD if gift else "zomb.advance.perk", CATALOGUE.traits[key].name
    has = key in who.traits
    if has == is_perk(key) and not gift:
        raise Refusal(f"{who.name} {'has' if has else 'does not have'} {name}, so there is nothing to buy.")
    if play.state.solo and key in (AGE, body.MISSING_LIMB):
        raise Refusal(f"No amount of experience undoes {name}.")
    if not has and (why := choices.barred({**who.traits, key: ""})):
        raise Refusal(why)
    if not has and key == bonds.ALLY:
        bonds.insist_on_room(play.state, who, key, subject)
    _charge(play, who, key, TRAIT_PRICE, rule)
    if has:
        growth.lose_trait(play, who, key, rule=rule)
        return
    growth.gain_trait(play, who, key, choices.subject_of(key, subject), rule=rule)
    if key == bonds.ALLY and (subject or play.state.solo):
        companions.take_as_ally(play, play[who], subject)
    for limb in body.missing_limbs(play[who]):
        damage.empty(play, who, limb, rule=rule, cause=because("lost-limb"))


def _advance(play: Play, who: Character, what: str, subject: str = "", gift: bool = False) -> None:
    if gift and play.state.solo:
        raise Refusal("Only a GM gives that away. `takeover` makes you one.")
    if play.state.fight and not gift:
        raise Refusal("There is no time for that in a fight.")
    if what == "humanity":
        raise Refusal("Humanity is not for sale. Deeds and the diary raise it.")
    if what in CATALOGUE.traits:
        _trait(play, who, what, subject, gift)
    elif what in SECONDARY_PRICES:
        rule = GM_WORD if gift else "zomb.advance.secondary"
        _charge(play, who, what, SECONDARY_PRICES[what], rule)
        growth.shift_secondary(play, who, what, 1, rule=rule, cause=because("advancement"))
    elif what in ATTRIBUTES:
        rule, sides = GM_WORD if gift else "zomb.advance.attribute", skills.stepped(who.attributes[what], 1)
        if who.attributes[what] >= DIE_STEPS[-1]:
            raise Refusal(f"{what.title()} is already a d12.")
        _charge(play, who, what, 3 * sides, rule)
        set_attribute(play, who, AttributeKey(what), sides, rule=rule, cause=because("advancement"))
    else:
        base, _, known = what.partition(":")
        _skill(play, who, SkillKey(choices.skill_key(base, subject.strip("()") or known)), gift)


def affordable(state: State, who: Character) -> Iterator[Move]:
    """For the growth menu: a skill newly taught or else their dearest, a flaw to shed, and Breath."""
    cp, lasting = keys.CP.of(who), (AGE, body.MISSING_LIMB, bonds.DEPENDENT)
    known = [key for key in (*who.skills, *skills.all_skills()) if _learned(state, who, key)]
    ranks = [key for key in known if who.skills.get(key, 0) < TOP_RANK and _rank_price(who, key) <= cp]
    offers = [
        (
            key,
            _rank_price(who, key),
            line("buy-rank", skill=skills.label(key), rank=who.skills.get(key, 0) + 1),
        )
        for key in sorted(ranks, key=lambda key: (key in who.skills, -_rank_price(who, key)))[:1]
    ]
    flaws = [key for key in who.traits if not is_perk(key) and key not in lasting]
    offers += [(key, TRAIT_PRICE, line("buy-off", flaw=CATALOGUE.traits[key].name)) for key in flaws[:1]]
    offers.append((keys.BREATH, SECONDARY_PRICES[keys.BREATH], line("buy-breath")))
    for what, price, label in offers:
        if price <= cp:
            cost = stake("cp", price)
            yield Move(what, label.noting(cost), partial(_advance, who=who, what=what))


def purchases(state: State, args: Json) -> dict[str, str]:
    numbers = {name: name for name in (*SECONDARY_PRICES, "humanity")}
    traits = {name.lower(): key for name, key in choices.trait_names().items()}
    return tasks.checkable(state.characters[args["who"]]) | numbers | traits


def skills_of(state: State, args: Json) -> dict[str, str]:
    known = tasks.checkable(state.characters[args["who"]]).items()
    return {name: key for name, key in known if key not in ATTRIBUTES}


VERBS = (
    Verb(
        "advance",
        _advance,
        (
            Who("who", in_party, each=True),
            Word("what", purchases),
            Name("subject", optional=True),
            Flag("gift", ruling=True),
        ),
        where="anywhere",
    ),
    Verb(
        "teach",
        _teach,
        (Who("who", in_party), Who("student", in_party), Word("skill", skills_of)),
        where="anywhere",
    ),
)

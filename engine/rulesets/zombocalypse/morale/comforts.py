"""What gives Spirit back."""

from collections.abc import Iterator, Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import HOUR, State
from deadlog.engine.core.verbs import Name, Number, Verb, Who, Word
from deadlog.engine.mechanics.changes import afflict, change_store
from deadlog.engine.rulebook.keys import BOOKS, DRINK
from deadlog.engine.rulebook.vocabulary import Comfort, Move
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character import habits, skills
from deadlog.engine.rulesets.zombocalypse.character.body import can_act, senseless
from deadlog.engine.rulesets.zombocalypse.character.modifiers import bonus, forbidden
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.checks.moments import party
from deadlog.engine.rulesets.zombocalypse.field import noise as noises
from deadlog.engine.rulesets.zombocalypse.morale import spirit
from deadlog.engine.rulesets.zombocalypse.wording import because, line, stake
from deadlog.engine.text.catalogue import reason
from deadlog.engine.text.names import fold_name
from deadlog.engine.text.words import Cause
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition

PERFORMANCE_CAP = 2
_RULE = "zomb.spirit.restore"
# The usual amount, and the most that the GM may give.
_AMOUNTS = {
    "reading": (1, 1), "media": (2, 9), "comfort": (2, 3), "intoxication": (2, 3), "hope": (1, 9),
    "journal": (1, 1), "company": (0, 0),
}  # fmt: skip
_KINDS = {"music": "media", "drink": "intoxication"}


def _unable(who: Character, kind: str) -> str:
    return forbidden(who, "reading") if kind in ("reading", "journal") else ""


def _lift(play: Play, who: Character, kind: str, amount: int, cause: Cause) -> int:
    rule = f"{_RULE}.{kind}"
    gained = 0 if _unable(who, kind) else spirit.restore(play, who, amount, rule=rule, cause=cause)
    if kind == "intoxication" and gained:
        afflict(play, who, Condition(keys.TIPSY, "tipsy", until=play.state.clock + gained * HOUR), rule=rule)
    return gained


def hearten(play: Play, who: Character, comfort: Comfort) -> None:
    kind = _KINDS.get(comfort, comfort)
    _lift(play, who, kind, _AMOUNTS[kind][0], because(comfort))


def _write(play: Play, who: Character) -> None:
    if play.once(keys.JOURNAL.of(who)):
        _lift(play, who, "journal", 1, because("journal"))


def _comfort(
    play: Play,
    what: str,
    amount: int = 0,
    who: list[Character] | None = None,
    called: str = "",
    noise: int = 0,
) -> None:
    what = _KINDS.get(what, what)
    (usual, most), before = _AMOUNTS[what], len(play.events)
    if amount > most:
        raise Refusal(f"That restores at most {most} Spirit.")
    amount = amount or usual
    for one in who or party(play.state):
        if who and (why := _unable(one, what)):
            raise Refusal(f"{one.name} {why}.")
        if what == "company":
            habits.keep_company(play, one)
        elif what == "journal":
            _write(play, one)
        elif called and what in ("reading", "media"):
            had = keys.ENJOYED.of(one, what, fold_name(called))
            play.add(had, _lift(play, one, what, amount - play.state.count(had), reason(called)))
        else:
            _lift(play, one, what, amount, reason(called) if called else because(what))
    if len(play.events) == before:
        raise Refusal("That would do nobody any good: they have had it already, or lack for nothing.")
    if noise:
        noises.make(play, noise)


def perform(play: Play, who: Character, check: Check, audience: Sequence[Character]) -> None:
    result = checks.roll(play, who, check)
    lift = max(0, checks.margin(result) + bonus(who, "performance-lift")) if result.passed else 0
    capped = play.state.option("fear-cap")
    for one in audience:
        if lift and (not capped or play.once(keys.ENTERTAINED.of(one))):
            amount = min(lift, PERFORMANCE_CAP) if capped else lift
            spirit.restore(play, one, amount, rule=check.rule, cause=because("performance"))


def performance(skill: str) -> Check:
    return Check(skill, "performance", rule=f"{_RULE}.performance")


def evening(play: Play, party: Sequence[Character]) -> None:
    awake = [play[who] for who in party if spirit.feels(play[who]) and not senseless(play[who])]
    if not any(map(spirit.missing, awake)):
        return
    acts = [
        (who, performance(key))
        for who in awake
        if can_act(who)
        for key in ("oratory", *who.skills)
        if "entertainment" in skills.skill(key).groups
    ]
    if acts:
        star, act = max(acts, key=lambda act: checks.odds(play.state, *act))
        with play.quietly():
            perform(play, star, act, awake)
    for who in [who for who in awake if spirit.stressed(play[who])]:
        rule, read = f"{_RULE}.reading", because("book-read")
        if not _unable(who, "reading") and change_store(play, BOOKS, -1, rule=rule, cause=read):
            hearten(play, who, "reading")
        elif change_store(play, DRINK, -1, rule=f"{_RULE}.intoxication", cause=because("drink-drunk")):
            hearten(play, who, "drink")


def jobs(state: State, who: Character, company: Sequence[Character]) -> Iterator[Move]:
    if spirit.missing(who) and not _unable(who, "journal") and not state.count(keys.JOURNAL.of(who)):
        worth = 0.15 if spirit.stressed(who) else 0.01
        label = line("keeps-journal", who=who).noting(stake("spirit-back", 1))
        yield Move("journal", label, lambda play: _write(play, who), worth=worth)


VERBS = (
    Verb(
        "comfort",
        _comfort,
        (
            Word("what", (*_AMOUNTS, *_KINDS)),
            Number("amount", 1, 9, optional=True),
            Who("who", spirit.feels, many=True, optional=True),
            Name("called", keyed=True),
            Number("noise", 1, 12, keyed=True),
        ),
        word="ruling",
    ),
)

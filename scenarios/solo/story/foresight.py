"""What a player can foresee of a story's option, worked out from its effects."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.homebrew import lessons
from deadlog.engine.rulebook.reference import HEAVY_HEARTS
from deadlog.engine.rulebook.vocabulary import GOOD_DEEDS
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.words import Odds, Price, Words, together
from deadlog.events.records import Stake
from deadlog.scenarios.script.language import Clause, condition, effect, extremes
from deadlog.scenarios.script.model import Script
from deadlog.scenarios.script.passages import passages
from deadlog.scenarios.solo import facts
from deadlog.scenarios.solo.conditions import Cast, targets
from deadlog.scenarios.solo.telling import label_of
from deadlog.scenarios.solo.wording import line

FAILING = "fail:"
_GRAVE = ("bite", "scratch", "gunshot")
# Effects that count once, or once for each person that they touch.
_COUNTED = {
    "heal": "heal", "harm": "harm", "infect": "grave", "kill": "grave", "mercy": "grave", "vanish": "grave",
    "leave": "leaves", "wear": "wear", "scar": "scar", "recruit": "recruit", "gear": "gear", "lead": "lead",
    "scout": "lead", "retreat": "retreat",
}  # fmt: skip
_PERSONAL = ("spirit", "humanity", "bond", "skill")
_SIGNED = (*_PERSONAL, "complications", "horde", "threat", "drawn", "haul", "karma")
# Where an author's own brackets have one of these words, the label does not say it again.
_ALREADY_SAID = {
    "bond": ("bond", "closer", "trust", "feelings"), "complications": ("gm",), "drawn": ("draw",),
    "heal": ("heal", "mend"), "harm": ("hurt", "blow", "fall", "ill", "weak", "burn"),
    "grave": ("death", "die", "bit", "shot", "dead", "life"), "leaves": ("leave", "goes", "fewer"),
    "fight": ("fight", "dead", "ambush"), "recruit": ("join", "mouth", "more", "hands"), "gear": ("",),
    "spirit": ("comfort", "horror", "hard"), "end": ("end",), "skill": ("learn", "better"),
    "horde": ("horde", "fewer come"),
}  # fmt: skip


@lru_cache(maxsize=256)
def _mean(word: str) -> int:
    return int(sum(extremes(word)) / 2)


@lru_cache(maxsize=8)
def _flags_read(script: Script) -> dict[str, str]:
    """Each flag that a condition asks about, as a "goal" or a "sequel". An epilogue changes nothing."""

    def read(texts: Sequence[str]) -> Iterator[str]:
        clauses = (clause for text in texts for one in condition(text) for clause in one)
        return (clause.words[0] for clause in clauses if clause.kinds[:1] == ("flag",))

    asked = [
        text for place, when, *_ in passages(script) if not place.startswith("epilogues") for text in when
    ]
    goals = [*script.goals, *(goal for card in script.cards.values() for goal in card.goals)]
    done = [text for goal in goals for text in goal.done]
    return dict.fromkeys(read(asked), "sequel") | dict.fromkeys(read(done), "goal")


def _of_the_world(state: State, clause: Clause) -> tuple[str, int]:
    script, word = facts.script_of(state), "".join(clause.words[:1])
    match clause.form:
        case "change":
            kind = "store:" if word in script.stores else "work:" if word in script.works else ""
            return kind + word, _mean(clause.words[1])
        case "spoil":
            return f"store:{word}", -state.stores.get(word, 0) // 3
        case "fight" | "ambush":
            return "fight", max(1, _mean(word))
        case "remember":
            return _flags_read(script).get(word, ""), 1
        case "end":
            return "end", 1 if script.endings[word].won else -1
    return _COUNTED.get(clause.form, ""), 1


def _of_people(state: State, clause: Clause, cast: Cast) -> Iterator[tuple[str, int]]:
    word = "".join(clause.words[1:2])
    for who in targets(state, clause.words[0], cast):
        match clause.form:
            case "hearten" | "horrify":
                yield "spirit", 1 if clause.form == "hearten" else -1
            case "deed":
                yield "humanity", 1 if word in GOOD_DEEDS else -1
            case "bond":
                yield (
                    "bond",
                    _mean(clause.words[2]) * sum(one is not who for one in targets(state, word, cast)),
                )
            case "skill":
                yield "skill", _mean(clause.words[2])
            case "call" if call := lessons.callable_on(state, ruleset(state.setup.rules), who, word):
                yield call.dial, call.by
            case "harm" if word in _GRAVE:
                yield "grave", 1
            case _:
                yield _COUNTED.get(clause.form, ""), 1


def _all(state: State, effects: Sequence[str], cast: Cast, depth: int = 2) -> Iterator[tuple[str, int]]:
    """An event that is sure to follow is part of the price. What it then asks is not."""
    for clause in map(effect, effects):
        if clause.form == "then":
            sequel = facts.script_of(state).events[clause.words[0]]
            if depth and not sequel.when:
                yield from _all(state, sequel.effects, cast, depth - 1)
        elif clause.kinds[:1] == ("target",):
            yield from _of_people(state, clause, cast)
        else:
            yield _of_the_world(state, clause)


@remembered
def _uncounted(state: State) -> set[str]:
    rules = ruleset(state.setup.rules)
    parts = {"spirit": rules.morale, "humanity": rules.conscience, "bond": facts.keeps_bonds(state)}
    return {kind for kind, part in parts.items() if not part}


def unease(state: State, effects: Sequence[str], cast: Cast) -> int:
    """The Complication Point that stands in for feelings of which this rulebook keeps no count."""
    if not state.option(HEAVY_HEARTS.id):
        return 0
    uncounted = _uncounted(state)
    felt = sum(by for kind, by in _all(state, effects, cast, 0) if kind in uncounted)
    return (felt < 0) - (felt > 0)


def stakes(state: State, effects: Sequence[str], cast: Cast) -> list[Stake]:
    """One person's gain does not cancel another's loss."""
    if not effects:
        return []
    totals, uncounted = Counter[tuple[str, bool]](), _uncounted(state)
    for kind, by in (*_all(state, effects, cast), ("complications", unease(state, effects, cast))):
        if kind and by and kind not in uncounted:
            totals[kind, by > 0 and kind in _PERSONAL] += by
    return [Stake(kind, by) for (kind, _), by in totals.items() if by]


def _wording(state: State, one: Stake, found: Sequence[Stake]) -> tuple[Words, Sequence[str]]:
    """With the words that would show that the author has said it."""
    script, rules = facts.script_of(state), ruleset(state.setup.rules)
    kind, _, key = one.id.partition(":")
    said, way = _ALREADY_SAID.get(kind, (kind,)), "up" if one.amount > 0 else "down"
    if kind == "store":
        name = script.stores[key].label or key
        goods = [good.name for good in script.goods.values() if good.store == key]
        said = (key.removesuffix("s"), name, *goods, *["meal"] * (key == "food"))
        if key == "food":
            return line(f"foresee-meals-{way}", n=abs(one.amount)), said
        return line("foresee-number", name=name, n=one.amount), said
    if kind == "work":
        name = script.works[key].name.removeprefix("the ")
        return line("foresee-number", name=name, n=one.amount), (key, name)
    part = {"spirit": rules.morale, "humanity": rules.conscience}.get(kind)
    if word := getattr(part, "word", ""):
        mixed = one.amount < 0 and any(other.id == kind and other.amount > 0 for other in found)
        return line("foresee-word-mixed" if mixed else f"foresee-word-{way}", word=word), (word, *said)
    return line(f"foresee-{kind}" + f"-{way}" * (kind in _SIGNED), n=abs(one.amount)), said


def _unsaid(state: State, found: Sequence[Stake], brackets: str) -> list[Words]:
    worded = (_wording(state, one, found) for one in found if one.id != "sequel" or not brackets)
    new = (words for words, said in worded if not (brackets and any(w.casefold() in brackets for w in said)))
    return list({(words.key, *words.values.values()): words for words in new}.values())


def label(
    state: State,
    text: str,
    cast: Cast,
    effects: Sequence[str],
    failing: Sequence[str] = (),
    odds: Odds | None = None,
) -> Words:
    """It carries every stake as data, and words those that the author's brackets leave out."""
    written = label_of(state, text, {role: state.characters[who] for role, who in cast.items()})
    won, lost = stakes(state, effects, cast), stakes(state, failing, cast)
    brackets = "; ".join(written.notes).casefold()
    warned = any(word in f" {brackets}" for word in (" or ", "fail", "unless"))
    risks = [] if warned else _unsaid(state, [one for one in lost if one not in won], brackets)
    data = [(one.id, one.amount) for one in won] + [(FAILING + one.id, one.amount) for one in lost]
    return written.again().noting(
        *_unsaid(state, won, brackets),
        *written.notes,
        odds,
        line("foresee-failing", risks=together(risks, ", ")) if risks else None,
        *(Price(kind, [""], {"amount": by}) for kind, by in data),
    )

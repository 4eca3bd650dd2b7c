"""The small closed language of a scenario's conditions, effects and placeholders. Nothing is executed."""

import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from deadlog.engine.core.play import Play
from deadlog.events.errors import Refusal, did_you_mean
from deadlog.events.records import Modifier
from deadlog.scenarios.script.forms import CONDITIONS, EFFECTS, Form

COMPARISONS: Mapping[str, Callable[[int, int], bool]] = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne, ">=": operator.ge,
    ">": operator.gt,
}  # fmt: skip

# Numbers that a condition may compare, beside the stores and the works.
READINGS = (
    "day",
    "threat",
    "survivors",
    "healthy",
    "present",
    "lost",
    "complications",
    "food-days",
    "horde-in",
)
# Numbers that an effect may move, beside the stores and the works.
DIALS = ("threat", "horde", "complications", "drawn", "haul")
# What a survivor can be picked by, beside a role, a person, a Gear and the prefixed forms.
STATES = (
    "any",
    "healthy",
    "infected",
    "hurt",
    "low",
    "weary",
    "ill",
    "hungry",
    "down",
    "gun",
    "armour",
    "newcomer",
)
PREFIXES = ("marked", "remembered", "grudge", "scarred", "trait", "practised")
TIES = ("friend", "rival", "kin", "lover")  # logged by their place here
TARGETS = ("who", "other", "all", "rest")

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
TABLE_CALL = re.compile(r"\[\[([^\[\]]+)\]\]")
PERSON_PARTS = ("name", "they", "them", "their", "trade", "want", "grudge", "wears")
PLAIN_PLACEHOLDERS = ("place", "home", "day", "names")

_OPERATOR = re.compile(r"(<=|>=|!=|==|<|>|=)")
_SIGN = re.compile(r"(?<=[a-z]\s)([+-])\s+(?=d?[0-9])|(?<=[a-z])(\+)\s*(?=d?[0-9])")
_AMOUNT = r"(?:([0-9]{0,2})d([1-9][0-9]{0,2})([-+][0-9]{1,3})?|[0-9]{1,4})"
_NUMBER = {
    "count": re.compile(r"[0-9]{1,4}"),
    "amount": re.compile(_AMOUNT),
    "signed": re.compile(f"[+-]{_AMOUNT}"),
}
_BRANCH = re.compile(r"\{\s*(if\s[^{}]*|else|end)\s*\}", re.IGNORECASE)


class Clause(NamedTuple):
    form: str
    words: tuple[str, ...]
    kinds: tuple[str, ...]  # one for each word
    negated: bool = False


@lru_cache(maxsize=4096)
def condition(text: str) -> tuple[tuple[Clause, ...], ...]:
    """Its alternatives, each of which is some clauses that must all hold. `and` binds closer than `or`."""
    alternatives = re.split(r"(?i)\s+or\s+", text)
    return tuple(tuple(map(_test, re.split(r"(?i)\s+and\s+", one))) for one in alternatives)


def _test(text: str) -> Clause:
    words = _OPERATOR.sub(r" \1 ", text.casefold()).replace("==", "=").split()
    negated = words[:1] == ["not"]
    words = words[negated:]
    if words[1:2] and words[1] in COMPARISONS:
        words = ["compare", *words]
    return _clause(words, CONDITIONS, "condition", negated)


@lru_cache(maxsize=4096)
def effect(text: str) -> Clause:
    words = _SIGN.sub(r" \1\2", " ".join(text.casefold().replace("−", "-").split())).split()
    if len(words) == 2 and words[0] not in EFFECTS and words[1][0] in "+-0123456789":
        words = ["change", *words]
    if words[:1] in (["gear"], ["roll"]) and words[2:]:  # a name may have spaces
        words = [words[0], "-".join(words[1:])]
    return _clause(words, EFFECTS, "effect", False)


def _clause(words: list[str], forms: Mapping[str, Form], what: str, negated: bool) -> Clause:
    if not words:
        raise Refusal(f"an empty {what}.")
    name, *rest = words
    if name not in forms:
        raise Refusal(f'no {what} starts with "{name}".{did_you_mean(name, forms)}')
    form = forms[name]
    kinds = [kind.rstrip(".") for kind in form.kinds]
    if form.shape.endswith("..."):
        kinds += kinds[-1:] * (len(rest) - len(kinds))
    if len(kinds) != len(rest):
        raise Refusal(f'write it as "{form.shape.replace("NEW-", "")}", such as "{form.example}".')
    for word, kind in zip(rest, kinds, strict=True):
        if kind in _NUMBER and not _NUMBER[kind].fullmatch(word):
            more = {"signed": " or dice with its sign, such as +3", "amount": " or dice"}.get(kind, "")
            raise Refusal(f'"{word}" should be a whole number{more}.')
        if kind == "comparison" and word not in COMPARISONS:
            raise Refusal(f'"{word}" should be one of {" ".join(COMPARISONS)}.')
    return Clause(name, tuple(rest), tuple(kinds), negated)


def crowd(text: str) -> tuple[str, str]:
    """How many of which foe, from "5 average", "1d4 zombies" or "bloater"."""
    number, _, kind = text.casefold().strip().partition(" ")
    if not _NUMBER["amount"].fullmatch(number):
        number, kind = "1", text.casefold()
    if not kind.strip():
        raise Refusal('write it as a number and a foe, such as "5 average".')
    return number, foe_kind("-".join(kind.split()))


def foe_kind(word: str) -> str:
    return word.removesuffix("s") if word in ("zombies", "raiders") else word


def _dice(word: str) -> tuple[int, int, int, int]:
    """Its sign, how many dice of how many sides, and what is added."""
    found = _NUMBER["amount"].fullmatch(word.lstrip("+-"))
    sign = -1 if word.startswith("-") else 1
    if found and found[2]:
        return sign, int(found[1] or 1), int(found[2]), int(found[3] or 0)
    return sign, 0, 0, abs(int(word))


def extremes(word: str) -> tuple[int, int]:
    """The least and the most that an amount can come to."""
    sign, count, sides, added = _dice(word)
    ends = sign * max(0, count + added), sign * max(0, count * sides + added)
    return min(ends), max(ends)


def amount(play: Play, word: str, rule: str) -> int:
    sign, count, sides, added = _dice(word)
    if not count:
        return sign * added
    parts = [Modifier("added", added, rule)]
    return sign * max(0, play.roll(sides, count, purpose="how many", rule=rule, modifiers=parts).total)


def chosen(text: str, holds: Callable[[str], bool]) -> str:
    """Prose with each `{if ...}`, `{else}` and `{end}` settled."""
    kept, open_ifs, turned = [], list[bool](), set[int]()
    for index, part in enumerate(_BRANCH.split(text)):
        if not index % 2:
            kept += [part] * all(open_ifs)
        elif part[:2].casefold() == "if":
            open_ifs.append(holds(part[2:].strip()))
        elif not open_ifs:
            raise Refusal(f"this {{{part}}} has no {{if ...}} before it.")
        elif part.casefold() == "else":
            if len(open_ifs) in turned:
                raise Refusal("an {if ...} has only one {else}.")
            turned.add(len(open_ifs))
            open_ifs[-1] = not open_ifs[-1]
        else:
            turned.discard(len(open_ifs))
            open_ifs.pop()
    if open_ifs:
        raise Refusal("an {if ...} is never closed. Put {end} after the words that depend on it.")
    return text if kept == [text] else re.sub(" {2,}", " ", "".join(kept)).strip()


def conditions_in(text: str) -> list[str]:
    return [part[2:].strip() for part in _BRANCH.findall(text) if part[:2].casefold() == "if"]


def unbranched(text: str) -> str:
    return _BRANCH.sub(" ", text)

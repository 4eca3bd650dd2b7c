"""The small closed language of a scenario's conditions, effects and placeholders. Nothing is executed."""

import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from attrs import frozen

from deadlog.events.errors import Refusal, did_you_mean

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
STATES = ("any", "healthy", "infected", "hurt", "low", "ill", "hungry", "down", "gun", "armour", "newcomer")
PREFIXES = ("marked", "remembered", "grudge")
TARGETS = ("who", "other", "all", "rest")

# Each form's first word and the kinds of the words after it. A kind ending in "*" takes the rest.
CONDITIONS: Mapping[str, tuple[str, ...]] = {
    "compare": ("reading", "comparison", "count"),
    "remembered": ("flag",),
    "since": ("flag", "comparison", "count"),
    "happened": ("event",),
    "secured": ("place",),
    "visited": ("place",),
    "here": ("place",),
    "mission": ("mission",),
    "feature": ("feature",),
    "with": ("selector*",),
    "who": ("selector*",),
    "other": ("selector*",),
    "met": ("person",),
    "gone": ("person",),
    "gunfire": (),
}
EFFECTS: Mapping[str, tuple[str, ...]] = {
    "change": ("dial", "signed"),
    "spoil": ("store",),
    "remember": ("new-flag",),
    "forget": ("flag",),
    "mark": ("target", "new-mark"),
    "hearten": ("target", "comfort"),
    "horrify": ("target", "horror"),
    "deed": ("target", "deed"),
    "harm": ("target", "harm"),
    "heal": ("target", "count"),
    "bond": ("target", "target", "signed"),
    "reward": ("target",),
    "wear": ("target",),
    "infect": ("target",),
    "kill": ("target", "text*"),
    "mercy": ("target",),
    "vanish": ("target", "text*"),
    "leave": ("target",),
    "recruit": ("recruit",),
    "gear": ("gear",),
    "lead": ("lead",),
    "scout": ("place",),
    "fight": ("count", "foe"),
    "ambush": ("count", "foe"),
    "retreat": (),
    "hope": (),
    "then": ("event",),
    "end": ("ending",),
}

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
TABLE_CALL = re.compile(r"\[\[([^\[\]]+)\]\]")
PERSON_PARTS = ("they", "them", "their", "trade", "want", "grudge", "wears")
PLAIN_PLACEHOLDERS = ("place", "home", "day", "names")

_OPERATOR = re.compile(r"(<=|>=|!=|==|<|>|=)")
_SIGN = re.compile(r"(?<=\s)([+-])\s+(?=[0-9])|(?<=[a-z])(\+)\s*(?=[0-9])")
_NUMBER = {"count": re.compile(r"[0-9]{1,4}"), "signed": re.compile(r"[+-][0-9]{1,4}")}


@frozen
class Clause:
    form: str
    words: tuple[str, ...]
    kinds: tuple[str, ...]  # one for each word
    negated: bool = False


@lru_cache(maxsize=4096)
def condition(text: str) -> Clause:
    words = _OPERATOR.sub(r" \1 ", text.casefold()).replace("==", "=").split()
    negated = words[:1] == ["not"]
    words = words[negated:]
    if words[1:2] and words[1] in COMPARISONS:
        words = ["compare", *words]
    return _clause(words, CONDITIONS, "condition", negated)


@lru_cache(maxsize=4096)
def effect(text: str) -> Clause:
    words = _SIGN.sub(r" \1\2", text.casefold().replace("−", "-")).split()
    if len(words) == 2 and words[0] not in EFFECTS and words[1][0] in "+-0123456789":
        words = ["change", *words]
    return _clause(words, EFFECTS, "effect", False)


def _clause(words: list[str], forms: Mapping[str, tuple[str, ...]], what: str, negated: bool) -> Clause:
    if not words:
        raise Refusal(f"an empty {what}.")
    form, *rest = words
    if form not in forms:
        raise Refusal(f'no {what} starts with "{form}".{did_you_mean(form, forms)}')
    kinds = [kind.rstrip("*") for kind in forms[form]]
    if forms[form] and forms[form][-1].endswith("*"):
        kinds += kinds[-1:] * (len(rest) - len(kinds))
    if len(kinds) != len(rest):
        shape = " ".join(
            [form, *(kind.upper().removeprefix("NEW-").replace("*", "...") for kind in forms[form])]
        )
        raise Refusal(f'write it as "{shape}".')
    for word, kind in zip(rest, kinds, strict=True):
        if kind in _NUMBER and not _NUMBER[kind].fullmatch(word):
            raise Refusal(
                f'"{word}" should be a whole number{" with its sign, such as +3" * (kind == "signed")}.'
            )
        if kind == "comparison" and word not in COMPARISONS:
            raise Refusal(f'"{word}" should be one of {" ".join(COMPARISONS)}.')
    return Clause(form, tuple(rest), tuple(kinds), negated)

"""What a dice expression means, once parsed. The roller and the odds share these definitions."""

import itertools
import math
import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Literal

from attrs import evolve

from deadlog.events.classes import record
from deadlog.events.errors import Refusal

MAX_LENGTH = 500
MAX_NESTING = 20
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000_000
MAX_TOTAL = 10**12
# Explosions and rerolls: refused beforehand on the average, and stopped while rolling at the second limit.
MAX_AVERAGE_THROWS = 2_500
MAX_THROWS = 10_000

Exact = int | Fraction

_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@record
class Compare:
    sign: str
    number: int

    def holds(self, value: float) -> bool:
        return _COMPARISONS[self.sign](value, self.number)

    def count_in(self, values: Sequence[int]) -> int:
        """How many of a die's values match, without walking a million of them."""
        if not isinstance(values, range):
            return sum(map(self.holds, values))
        below = min(max(self.number - values.start, 0), len(values))
        equal = int(self.number in values)
        parts = ((-1, below), (0, equal), (1, len(values) - below - equal))
        return sum(count for offset, count in parts if self.holds(self.number + offset))

    def __str__(self) -> str:
        number = self.number
        return {
            "=": f"{number}",
            "<>": f"anything but {number}",
            "<": f"{number - 1} or less",
            "<=": f"{number} or less",
            ">": f"{number + 1} or more",
            ">=": f"{number} or more",
        }[self.sign]


@record
class Dice:
    """Like dice thrown together. Modifiers apply in the order of these fields, however they were typed."""

    count: int
    sides: int
    kind: Literal["plain", "fudge", "fudge.1", "digits"] = "plain"
    at_least: int | None = None
    at_most: int | None = None
    explode: Compare | None = None
    compound: bool = False
    penetrate: bool = False
    reroll: Compare | None = None
    reroll_once: bool = False
    unique: bool = False
    keep_highest: int | None = None
    keep_lowest: int | None = None
    drop_highest: int = 0
    drop_lowest: int = 0
    success: Compare | None = None
    failure: Compare | None = None
    written: str = ""

    @property
    def values(self) -> Sequence[int]:
        """What one die can show, lowest first, all equally likely."""
        if self.kind == "digits":
            return [int("".join(row)) for row in itertools.product("123456", repeat=len(str(self.sides)))]
        if self.kind == "fudge.1":
            return (-1, 0, 0, 0, 0, 1)
        return range(-1, 2) if self.kind == "fudge" else range(1, self.sides + 1)

    @property
    def selects(self) -> bool:
        return any((self.keep_highest, self.keep_lowest, self.drop_highest, self.drop_lowest))

    def kept(self, thrown: int) -> range:
        """The ranks that count among so many dice, sorted lowest first."""
        start = max(self.drop_lowest, thrown - (self.keep_highest or thrown))
        return range(start, max(start, min(thrown - self.drop_highest, self.keep_lowest or thrown)))

    def bounded(self, value: int) -> int:
        value = value if self.at_least is None else max(value, self.at_least)
        return value if self.at_most is None else min(value, self.at_most)

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        if self.success is None:
            return value
        if self.success.holds(value):
            return 1
        return -1 if self.failure and self.failure.holds(value) else 0


@record
class Number:
    value: Exact
    written: str


@record
class Operation:
    sign: str
    left: "Node"
    right: "Node"


@record
class Call:
    """A function of its arguments. Plain parentheses have the name "", and negation the name "-"."""

    name: str
    arguments: tuple["Node", ...]


@record
class Labelled:
    node: "Node"
    label: str


@record
class Group:
    """Several rolls, of which some totals are kept, as in `{3d6, 1d8}kh2`."""

    members: tuple["Node", ...]
    ranks: range  # that count, lowest first
    written: str  # after the brace


@record
class Counted:
    """Dice whose number is rolled first, as in `(1d4)d6`."""

    count: "Node"
    dice: Dice

    def thrown(self, count: Exact) -> Dice:
        if count != int(count) or not 0 <= count <= MAX_DICE:
            raise Refusal(f"The number of dice must come to a whole number from 0 to {MAX_DICE:,}.")
        return evolve(self.dice, count=int(count))


Node = Dice | Number | Operation | Call | Labelled | Group | Counted


@record
class Expression:
    root: Node
    text: str
    """The expression in its standard spelling, without the comment."""
    target: Compare | None = None
    comment: str = ""
    readings: tuple[str, ...] = ()
    """How it was understood, wherever another dice roller would differ."""


def dice_in(node: Node) -> Iterator[Dice]:
    match node:
        case Dice():
            yield node
        case Operation():
            yield from dice_in(node.left)
            yield from dice_in(node.right)
        case Call(arguments=members) | Group(members=members):
            for member in members:
                yield from dice_in(member)
        case Counted():
            yield from (*dice_in(node.count), node.dice)
        case Labelled():
            yield from dice_in(node.node)


def _round_half_away(value: Exact) -> int:
    return math.floor(max(value, -value) + Fraction(1, 2)) * (1 if value >= 0 else -1)


FUNCTIONS: dict[str, Callable[[Exact], Exact]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": _round_half_away,
    "abs": lambda value: max(value, -value),
    "-": lambda value: -value,
    "": lambda value: value,
}


def combine(sign: str, left: Exact, right: Exact) -> Exact:
    """One step of arithmetic. `min` and `max` count as signs."""
    if sign == "+":
        result = left + right
    elif sign == "-":
        result = left - right
    elif sign == "*":
        result = left * right
    elif sign == "/":
        if right == 0:
            raise Refusal("That divides by zero.")
        result = Fraction(left) / right
    else:
        result = min(left, right) if sign == "min" else max(left, right)
    if not -MAX_TOTAL <= result <= MAX_TOTAL:
        raise Refusal(f"That total passes the limit of {MAX_TOTAL:,}.")
    return result


def as_total(value: Exact) -> int | float:
    """A whole number, or a fraction to two decimal places."""
    if isinstance(value, int):
        return value
    hundredths = _round_half_away(value * 100)
    return hundredths // 100 if hundredths % 100 == 0 else hundredths / 100


def spell(node: Node, dice: Callable[[Dice], str] = lambda dice: dice.written) -> str:
    """The standard spelling. `dice` is called for each group of dice, from left to right."""
    match node:
        case Dice():
            return dice(node)
        case Number():
            return node.written
        case Operation():
            return f"{spell(node.left, dice)} {node.sign} {spell(node.right, dice)}"
        case Labelled():
            return f"{spell(node.node, dice)} [{node.label}]"
        case Group():
            return f"{{{', '.join(spell(member, dice) for member in node.members)}}}{node.written}"
        case Counted():
            return spell(node.count, dice) + dice(node.dice)
        case Call():
            inside = ", ".join(spell(argument, dice) for argument in node.arguments)
            return f"-{inside}" if node.name == "-" else f"{node.name}({inside})"

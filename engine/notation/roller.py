"""Rolls a parsed expression with whatever dice the caller supplies, and shows every one."""

from collections.abc import Callable
from functools import reduce

from attrs import define

from deadlog.engine.notation.parser import parse
from deadlog.engine.notation.syntax import (
    FUNCTIONS,
    MAX_THROWS,
    Call,
    Counted,
    Dice,
    Exact,
    Expression,
    Group,
    Labelled,
    Node,
    Number,
    Operation,
    as_total,
    combine,
    spell,
)
from deadlog.events.classes import record
from deadlog.events.errors import Refusal

Draw = Callable[[int], int]
"""Throws one die: given the number of sides, returns a face from 1 to that number."""


@record
class Rolled:
    expression: Expression
    total: int | float
    faces: tuple[int, ...]
    """Every die in the order thrown: a group's first dice, then its explosions, then its rerolls."""
    working: str
    """The expression with its dice, as in `4d6kh3 [6, 2, 3, (1)] + 2`."""

    @property
    def met(self) -> bool | None:
        """Whether the total meets the `vs` target, if there is one."""
        target = self.expression.target
        return None if target is None else target.holds(self.total)

    def __str__(self) -> str:
        line = f"{self.working} = {self.total}"
        if target := self.expression.target:
            line += f", needing {target}: {'success' if self.met else 'failure'}"
        return f"{line}  # {self.expression.comment}" if self.expression.comment else line


def roll(expression: Expression | str, draw: Draw, fudge: Callable[[], int] | None = None) -> Rolled:
    """`fudge` throws a Fudge die as -1, 0 or 1. Without it, that die is `draw(3) - 2`."""
    if isinstance(expression, str):
        expression = parse(expression)
    roller = _Roller(draw, fudge or (lambda: draw(3) - 2))
    total = as_total(roller.value(expression.root))
    shown = iter(roller.shown)
    working = spell(expression.root, lambda dice: f"{dice.written} [{next(shown)}]")
    return Rolled(expression, total, tuple(roller.faces), working)


@define
class _Die:
    value: int
    shown: str


class _Roller:
    def __init__(self, draw: Draw, fudge: Callable[[], int]) -> None:
        self.draw = draw
        self.fudge = fudge
        self.faces: list[int] = []
        self.shown: list[str] = []

    def value(self, node: Node) -> Exact:
        match node:
            case Number():
                return node.value
            case Dice():
                return self.group(node)
            case Group():
                totals = sorted(self.value(member) for member in node.members)
                return sum(totals[rank] for rank in node.ranks)
            case Counted():
                return self.group(node.thrown(self.value(node.count)))
            case Labelled():
                return self.value(node.node)
            case Operation():
                return combine(node.sign, self.value(node.left), self.value(node.right))
            case Call(name=name):
                values = [self.value(argument) for argument in node.arguments]
                if name in FUNCTIONS:
                    return FUNCTIONS[name](values[0])
                return reduce(lambda left, right: combine(name, left, right), values)

    def throw(self, dice: Dice) -> _Die:
        if len(self.faces) >= MAX_THROWS:
            raise Refusal(f"That roll passed the limit of {MAX_THROWS:,} dice without ending.")
        if dice.kind == "fudge":
            self.faces.append(value := self.fudge())
            return _Die(value, "-0+"[value + 1])
        if dice.kind == "fudge.1":
            self.faces.append(face := self.draw(6))
            return _Die(dice.values[face - 1], "-0000+"[face - 1])
        if dice.kind == "digits":
            digits = [self.draw(6) for _ in str(dice.sides)]
            self.faces += digits
            value = int("".join(map(str, digits)))
        else:
            self.faces.append(value := self.draw(dice.sides))
        return _Die(value, str(value))

    def group(self, dice: Dice) -> int:
        first = [self.throw(dice) for _ in range(dice.count)]
        thrown = [die for start in first for die in self.exploded(dice, start)]
        for index, die in enumerate(thrown):
            while dice.unique and die.value in (earlier.value for earlier in thrown[:index]):
                again = self.throw(dice)
                die.value, die.shown = again.value, f"{die.shown}→{again.shown}"
        for die in thrown:
            self.settle(dice, die)
        ranked = sorted(range(len(thrown)), key=lambda index: (thrown[index].value, -index))
        kept = {ranked[rank] for rank in dice.kept(len(thrown))}
        for index, die in enumerate(thrown):
            if index not in kept:
                die.shown = f"({die.shown})"
            elif dice.success:
                die.shown += {1: "*", 0: "", -1: "_"}[dice.score(die.value)]
        self.shown.append(", ".join(die.shown for die in thrown))
        return sum(dice.score(thrown[index].value) for index in kept)

    def exploded(self, dice: Dice, first: _Die) -> list[_Die]:
        chain = [first]
        while dice.explode and dice.explode.holds(chain[-1].value):
            chain[-1].shown += "!"
            chain.append(self.throw(dice))
        for die in chain[1:] if dice.penetrate else ():
            die.value -= 1
            die.shown += "-1"
        if dice.compound:
            return [_Die(sum(die.value for die in chain), "+".join(die.shown for die in chain))]
        return chain

    def settle(self, dice: Dice, die: _Die) -> None:
        while dice.reroll and dice.reroll.holds(die.value):
            again = self.throw(dice)
            die.value, die.shown = again.value, f"{die.shown}→{again.shown}"
            if dice.reroll_once:
                break
        if (bounded := dice.bounded(die.value)) != die.value:
            die.value, die.shown = bounded, f"{die.shown} as {bounded}"

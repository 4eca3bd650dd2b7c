"""The exact distribution of an expression, through icepool."""

import math
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from itertools import combinations

import icepool

from deadlog.engine.notation.syntax import (
    FUNCTIONS,
    Call,
    Compare,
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
)
from deadlog.events.classes import record
from deadlog.events.errors import Refusal

MAX_STEPS = 6_000_000
MAX_SIDES = 10_000
# An explosion has no last term. It is followed until the rest is less likely than this.
NEGLIGIBLE = 1e-9


@record
class Odds:
    chances: dict[int | float, Fraction]
    """Each possible total, lowest first."""
    explosions: int = 0
    """How many explosions were followed, when any die explodes."""

    @property
    def mean(self) -> float:
        return sum(total * float(chance) for total, chance in self.chances.items())

    def chance_of(self, target: Compare) -> Fraction:
        return sum((chance for total, chance in self.chances.items() if target.holds(total)), Fraction())


def odds(expression: Expression) -> Odds:
    solver = _Solver()
    die = solver.die(expression.root)
    weights: Counter[int | float] = Counter()
    for value, weight in die.items():
        weights[as_total(value)] += weight
    whole = die.denominator()
    return Odds({total: Fraction(weight, whole) for total, weight in weights.items()}, solver.explosions)


def _die(weighted: Iterable[tuple[int, int]]) -> "icepool.Die[int]":
    weights: Counter[int] = Counter()
    for value, weight in weighted:
        weights[value] += weight
    return icepool.Die(weights)


class _Solver:
    def __init__(self) -> None:
        self.steps = 0.0
        self.explosions = 0

    def spend(self, steps: float, bits: int = 0) -> None:
        """Called before the work, so a huge question is refused without a wait. Long weights cost more."""
        self.steps += steps * (1 + bits / 1000)
        if self.steps > MAX_STEPS:
            raise Refusal(
                f"Exact odds for that would pass the limit of {MAX_STEPS:,} steps (200d6 and 30d100 fit). "
                "Ask about fewer or smaller dice."
            )

    def die(self, node: Node) -> "icepool.Die[Exact]":
        match node:
            case Number():
                return icepool.Die([node.value])
            case Dice():
                return icepool.Die(dict[Exact, int](self.group(node).items()))
            case Group():
                return self.some_of([self.die(member) for member in node.members], node.ranks)
            case Counted():
                counts = self.die(node.count)
                pools = [self.die(node.thrown(count)) if count else icepool.Die([0]) for count in counts]
                return icepool.Die(pools, times=counts.quantities())
            case Labelled():
                return self.die(node.node)
            case Operation():
                return self.combined(node.sign, self.die(node.left), self.die(node.right))
            case Call(name=name):
                dice = [self.die(argument) for argument in node.arguments]
                if name not in FUNCTIONS:
                    return reduce(lambda left, right: self.combined(name, left, right), dice)
                self.spend(len(dice[0]) * 20)
                return dice[0].map(lambda value: FUNCTIONS[name](value), star=False)

    def combined(
        self, sign: str, left: "icepool.Die[Exact]", right: "icepool.Die[Exact]"
    ) -> "icepool.Die[Exact]":
        whole = sign != "/" and all(isinstance(value, int) for value in (*left, *right))
        cost = (2 if sign in "+-" else 20) if whole else 100
        self.spend(len(left) * len(right) * cost + (len(left) + len(right)) * 10)
        if sign == "/" and 0 in right:
            raise Refusal("That can divide by zero, so it has no odds.")
        weights: Counter[Exact] = Counter()
        for first, first_weight in left.items():
            for second, second_weight in right.items():
                weights[combine(sign, first, second)] += first_weight * second_weight
        return icepool.Die(weights)

    def some_of(self, dice: "list[icepool.Die[Exact]]", ranks: range) -> "icepool.Die[Exact]":
        self.spend(math.prod(map(len, dice)) * 20)
        return icepool.map(lambda *totals: sum(sorted(totals)[ranks.start : ranks.stop]), *dice, star=False)

    def all_different(self, dice: Dice) -> "icepool.Die[int]":
        if dice.kind == "fudge.1":
            raise Refusal("Exact odds do not cover u on dF.1.")
        self.spend(math.comb(len(dice.values), dice.count) * dice.count * 5)
        ranks, hands = dice.kept(dice.count), combinations(dice.values, dice.count)
        return _die((sum(dice.score(dice.bounded(hand[rank])) for rank in ranks), 1) for hand in hands)

    def group(self, dice: Dice) -> "icepool.Die[int]":
        if dice.sides > MAX_SIDES:
            raise Refusal(f"Exact odds stop at the limit of {MAX_SIDES:,} sides.")
        self.spend(len(dice.values) * 20)
        if dice.unique:
            return self.all_different(dice)
        plain = icepool.Die(dice.values)
        if not dice.explode or not dice.explode.count_in(dice.values):
            return self.pool(dice, self.settled(dice, plain))
        if dice.compound:
            return self.pool(dice, self.settled(dice, self.chain(dice, dice.explode, scored=False)))
        if dice.selects:
            return self.growing_pool(dice, dice.explode)
        return self.sum_of(dice.count, self.chain(dice, dice.explode, scored=True))

    def settled(self, dice: Dice, die: "icepool.Die[int]") -> "icepool.Die[int]":
        """After rerolls, each of which is a fresh plain die, and after min and max."""
        if reroll := dice.reroll:
            fresh = [value for value in dice.values if dice.reroll_once or not reroll.holds(value)]
            rerolled = sum(weight for value, weight in die.items() if reroll.holds(value))
            stays = [(value, weight * len(fresh)) for value, weight in die.items() if not reroll.holds(value)]
            die = _die([*stays, *((value, rerolled) for value in fresh)]).simplify()
        return _die((dice.bounded(value), weight) for value, weight in die.items())

    def chain(self, dice: Dice, explode: Compare, *, scored: bool) -> "icepool.Die[int]":
        """One die with all its explosions: the sum of their faces or, if `scored`, of their scores."""
        again = [value for value in dice.values if explode.holds(value)]
        stop = [value for value in dice.values if not explode.holds(value)]
        depth = math.ceil(math.log(NEGLIGIBLE / dice.count, len(again) / len(dice.values)))
        self.explosions = max(self.explosions, depth)

        def worth(values: Iterable[int], less: int) -> "icepool.Die[int]":
            die = icepool.Die([value - less for value in values])
            return self.scores(dice, self.settled(dice, die)) if scored else die

        rest = worth(dice.values, int(dice.penetrate))
        for left in reversed(range(depth)):
            less = int(dice.penetrate and left > 0)
            bursting = worth(again, less)
            self.spend(
                (len(bursting) + 20) * len(rest) + len(dice.values) * 20, rest.denominator().bit_length()
            )
            rest = icepool.Die([bursting + rest, worth(stop, less)], times=[len(again), len(stop)])
        return rest

    @staticmethod
    def scores(dice: Dice, die: "icepool.Die[int]") -> "icepool.Die[int]":
        return _die((dice.score(value), weight) for value, weight in die.items())

    def sum_of(self, count: int, die: "icepool.Die[int]") -> "icepool.Die[int]":
        span = die.max_outcome() - die.min_outcome() + 1
        self.spend(count * (count - 1) / 2 * span * (len(die) + 6), count * die.denominator().bit_length())
        return count @ die

    def pool(self, dice: Dice, die: "icepool.Die[int]") -> "icepool.Die[int]":
        if not dice.selects:
            return self.sum_of(dice.count, self.scores(dice, die))
        self.spend_on_keeping(dice, dice.count, die, 1)
        return self.kept(dice, [die] * dice.count)

    def spend_on_keeping(self, dice: Dice, thrown: int, die: "icepool.Die[int]", kinds: int) -> None:
        kept = dice.kept(thrown)
        reach = min(kept.stop, thrown - kept.start)
        span = 3 if dice.success else die.max_outcome() - die.min_outcome() + 1
        states = 1 + (len(kept) * span * reach / 2 if len(kept) > 1 else span)
        self.spend(kinds * len(die) * (states * reach + thrown * 60), thrown * die.denominator().bit_length())

    @staticmethod
    def kept(dice: Dice, thrown: "list[icepool.Die[int]]") -> "icepool.Die[int]":
        ranks = dice.kept(len(thrown))
        if not ranks:
            return icepool.Die([0])
        pool = icepool.Pool(thrown).keep(slice(ranks.start, ranks.stop))
        return pool.sum(map=dice.score) if dice.success else pool.sum()

    def growing_pool(self, dice: Dice, explode: Compare) -> "icepool.Die[int]":
        """Each chain ends in one die that did not explode, so only the number of those that did varies."""
        if dice.penetrate:
            raise Refusal("Exact odds do not cover keeping or dropping among !p dice. !!p works.")
        again = [value for value in dice.values if explode.holds(value)]
        stop = [value for value in dice.values if not explode.holds(value)]
        burst, last = self.settled(dice, icepool.Die(again)), self.settled(dice, icepool.Die(stop))
        chance = Fraction(len(again), len(dice.values))
        shares: list[Fraction] = []
        left = Fraction(1)
        while left > NEGLIGIBLE:
            extra = len(shares)
            self.spend_on_keeping(dice, dice.count + extra, icepool.Die([burst, last]), 3)
            shares.append(
                math.comb(dice.count + extra - 1, extra) * chance**extra * (1 - chance) ** dice.count
            )
            left -= shares[-1]
        self.explosions = max(self.explosions, len(shares) - 1)
        whole = math.lcm(*(share.denominator for share in shares))
        pools = [self.kept(dice, [last] * dice.count + [burst] * extra) for extra in range(len(shares))]
        return icepool.Die(pools, times=[int(share * whole) for share in shares])

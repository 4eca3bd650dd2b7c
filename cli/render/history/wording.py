"""Words that `why`, the audit and comparisons share."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from deadlog.cli.render.narration.numbers import label
from deadlog.engine.history.ledger import OTHER, Account
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.events.base import DiceEvent
from deadlog.events.codec import to_plain
from deadlog.events.rolls import Checked, Rolled

MOST_CAUSES = 5


def thing_label(rules: Ruleset, kind: str, key: str) -> str:
    if kind == "complications":
        return "Complication Points"
    if kind == "bond":
        return f"{rules.labels.get('bond', 'bond')} with {key}"
    if (kind, key) == ("store", "food"):
        return "Food, in meals"
    return f"{'maximum ' * (kind == 'max')}{label(rules, key)}"


def flow(account: Account, indent: str, most: int | None = MOST_CAUSES) -> Iterator[str]:
    """What came in and what went out, the largest causes first."""
    for sign, side in (("+", account.gains), ("-", account.losses)):
        if side:
            yield f"{indent}{sign}{side.total()}: {_causes(side, most)}"


def _causes(side: Counter[str], most: int | None) -> str:
    if len(side) == 1:
        return next(iter(side))
    named = [(cause, amount) for cause, amount in side.most_common() if cause != OTHER][:most]
    rest = side.total() - sum(amount for _, amount in named)
    return "; ".join(f"{cause} {amount}" for cause, amount in (*named, (OTHER, rest)) if amount)


def plain_roll(roll: DiceEvent) -> dict[str, Any]:
    plain: dict[str, Any] = {"sides": roll.sides, "faces": roll.faces, "typed": roll.typed}
    if isinstance(roll, Rolled):
        modifiers = list(map(to_plain, roll.modifiers))
        plain |= {"purpose": roll.purpose, "modifiers": modifiers, "total": roll.total}
    if isinstance(roll, Checked):
        plain |= {"target": roll.target, "outcome": roll.outcome, "chance": roll.chance}
    return plain

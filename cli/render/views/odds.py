"""The exact distribution of an expression, as a histogram."""

import math
from fractions import Fraction

from deadlog.cli.terminal import output
from deadlog.cli.terminal.output import beneath
from deadlog.engine.notation.odds import Odds, odds
from deadlog.engine.notation.syntax import Expression

_MOST_BARS = 20
_LONGEST_BAR = 40
_TAIL = Fraction(1, 1000)

_Bar = list[tuple[int | float, Fraction]]


def _percent(chance: Fraction) -> str:
    """Rounding never shows a possible total as impossible, or as certain."""
    if 0 < chance < Fraction(1, 10_000):
        return "<0.01%"
    if 1 > chance > Fraction(9_999, 10_000):
        return ">99.99%"
    return f"{math.floor(chance * 10_000 + Fraction(1, 2)) / 100:.2f}%"


def _bars(found: Odds) -> list[_Bar]:
    """Too many totals for a screen share bars: each thin tail has one, and the rest go in equal steps."""
    totals = list(found.chances.items())
    if len(totals) <= _MOST_BARS:
        return [[each] for each in totals]

    def tail(ends: _Bar) -> int:
        so_far = Fraction()
        for count, (_, chance) in enumerate(ends):
            so_far += chance
            if so_far > _TAIL:
                return count if chance > ends[0][1] else 0
        return 0

    low, high = tail(totals), len(totals) - tail(totals[::-1])
    step = math.ceil((high - low) / (_MOST_BARS - (low > 0) - (high < len(totals))))
    middle = [totals[start : min(start + step, high)] for start in range(low, high, step)]
    return [bar for bar in (totals[:low], *middle, totals[high:]) if bar]


def histogram(expression: Expression) -> list[output.Styled]:
    found, target = odds(expression), expression.target
    bars = _bars(found)
    chances = [sum((chance for _, chance in bar), Fraction()) for bar in bars]
    labels = [f"{bar[0][0]}" if len(bar) == 1 else f"{bar[0][0]} to {bar[-1][0]}" for bar in bars]
    if found.explosions and len(bars[-1]) > 1:
        labels[-1] = f"{bars[-1][0][0]} and up"
    wide = max(5, *map(len, labels))
    room = max(5, min(_LONGEST_BAR, output.screen_size()[0] - wide - 22))
    lines: list[output.Styled] = [[("dim", f"{'Total':>{wide}}   Chance  At least")]]
    at_least = Fraction(1)
    for bar, label, chance in zip(bars, labels, chances, strict=True):
        meets = target is not None and all(target.holds(total) for total, _ in bar)
        marks = "#" * math.floor(room * chance / max(chances) + Fraction(1, 2))
        numbers = f"{label:>{wide}}  {_percent(chance):>7}  {_percent(at_least):>8}"
        lines.append([("", numbers), ("good" if meets else "", f"  {marks}".rstrip())])
        at_least -= chance
    summary = f"{expression.text}: mean {found.mean:.2f}."
    if target:
        summary += f" The chance of {target} is {_percent(found.chance_of(target))}."
    notes = list(expression.readings)
    if found.explosions:
        notes.append(f"Explosions are followed {found.explosions} deep; the rest is under one in a billion.")
    return [*lines, [("bold", summary)], *map(beneath, notes)]

"""Whether typed dice look like fair ones. A small p is a surprise, never a proof."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import erfc, exp, lgamma, log, sqrt

from deadlog.events.classes import record

# Of all tables whose dice are fair, at most this share will see any test flagged.
ALPHA = 0.01
FEWEST_DICE = 20
_FEWEST_EXPECTED = 5  # in each of a chi-square test's groups
_MOST_GROUPS = 20

# How often each face came up, by the die's sides.
Faces = Mapping[int, Counter[int]]


@record
class Test:
    who: str
    sides: int  # 0 for all their dice together, high against low
    counts: tuple[int, ...]  # in equal runs of faces, from low to high
    p: float  # corrected for the number of tests

    @property
    def unusual(self) -> bool:
        return self.p < ALPHA


def examine(people: Mapping[str, Faces]) -> list[Test]:
    """Every test that there are enough dice for."""
    raw = [(who, *test) for who, faces in people.items() for test in _tests(faces)]
    corrected = holm([test[-1] for test in raw])
    return [Test(who, sides, counts, p) for (who, sides, counts, _), p in zip(raw, corrected, strict=True)]


def _tests(dice: Faces) -> Iterator[tuple[int, tuple[int, ...], float]]:
    shown = [(2 * face - sides - 1, times) for sides, faces in dice.items() for face, times in faces.items()]
    low = sum(times for side, times in shown if side < 0)  # the middle face of an odd die is neither
    high = sum(times for side, times in shown if side > 0)
    if low + high >= FEWEST_DICE:
        yield 0, (low, high), sign_test(low, high)
    for sides, faces in sorted(dice.items()):
        rolled = faces.total()
        most = min(sides, _MOST_GROUPS, rolled // _FEWEST_EXPECTED)
        groups = next((groups for groups in range(most, 2, -1) if sides % groups == 0), 0)
        if groups and rolled >= FEWEST_DICE:
            counts = [0] * groups
            for face, times in faces.items():
                counts[(face - 1) * groups // sides] += times
            expected = rolled / groups
            statistic = sum((count - expected) ** 2 for count in counts) / expected
            yield sides, tuple(counts), chi_square_tail(statistic, groups - 1)


def sign_test(low: int, high: int) -> float:
    """The exact chance that fair coins split at least this unevenly, either way."""
    n = low + high
    logs = (lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) - n * log(2) for k in range(min(low, high) + 1))
    return min(1.0, 2 * sum(map(exp, logs)))


def chi_square_tail(statistic: float, freedom: int) -> float:
    """For whole degrees of freedom the tail is a finite sum."""
    if statistic <= 0:
        return 1.0
    half, odd = statistic / 2, freedom % 2
    powers = (index + odd / 2 for index in range(freedom // 2))
    terms = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, terms + (erfc(sqrt(half)) if odd else 0.0))


def holm(chances: Sequence[float]) -> list[float]:
    """Holm's correction, which holds however the tests depend on one another."""
    corrected, floor = [1.0] * len(chances), 0.0
    for rank, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        floor = corrected[index] = max(floor, min(1.0, (len(chances) - rank) * chances[index]))
    return corrected

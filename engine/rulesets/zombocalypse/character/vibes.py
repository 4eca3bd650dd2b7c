"""The Vibe that a Humanity score gives off, and what it does to rolls."""

from collections.abc import Iterable
from functools import cache

from deadlog.engine.rulebook.modifiers import Add, Trait
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.events.records import Character

BASE_KARMA = 3
# From the lowest score of each Vibe.
VIBES = (
    (28, "Faultless", 3), (25, "Honorable", 2), (22, "Trustworthy", 1), (19, "Honest", 1),
    (16, "Amicable", 0), (13, "Neutral", 0), (10, "Uncaring", 0), (7, "Shady", -1),
    (4, "Treacherous", -1), (1, "Ruthless", -2), (0, "Bloodthirsty", -3),
)  # fmt: skip
NAMES = tuple(name for _, name, _ in VIBES)
_THINKING = ("npc", "raider")


@cache
def vibe(score: int) -> tuple[str, int]:
    return next((name, by) for low, name, by in VIBES if max(0, score) >= low)


def true_name(who: Character) -> str:
    return vibe(keys.HUMANITY.of(who))[0]


def modifier(who: Character) -> int:
    return vibe(keys.HUMANITY.of(who))[1] if keys.HUMANITY in who.scores else 0


@cache
def _traits(true: int, shown: int) -> tuple[Trait, ...]:
    found = []
    if shown:
        social = (
            Add(f"check group:social toward:{s}", shown, unless="deceit intimidation") for s in _THINKING
        )
        found.append(Trait("zomb.humanity.social", "Humanity", tuple(social)))
    if shown < 0:
        menace = (Add(f"check {k} toward:{s}", -shown) for k in ("deceit", "intimidation") for s in _THINKING)
        found.append(Trait("zomb.humanity.menace", "Humanity", tuple(menace)))
    if true < 0:
        found.append(Trait("zomb.humanity.hardened", "hardened", (Add("check spirit", -true),)))
    return tuple(found)


def traits(who: Character) -> Iterable[Trait]:
    true, facade = modifier(who), keys.FACADE.on(who)
    return _traits(true, VIBES[NAMES.index(facade.subject)][2] if facade else true)

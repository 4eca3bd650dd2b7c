"""The reference: what each rule says, in our words, and where it comes from."""

from pathlib import Path
from typing import Literal

from deadlog.engine.text.data import read_data
from deadlog.events.classes import record


@record
class Rule:
    id: str
    text: str
    # A ruling fills a gap in print. A house rule changes print, and can be switched off.
    source: Literal["printed", "ruling", "house"] = "printed"
    # A judged rule leaves its effect to the story; the program still charges and logs it.
    handling: Literal["automatic", "judged"] = "automatic"


@record
class Switch:
    """A house option or one of a rulebook's optional rules."""

    id: str
    rule: str
    text: str
    house: bool = False  # on in solo scenarios unless played by the book


def read_rules(*paths: Path) -> list[Rule]:
    """Rules from TOML tables that are named by their ids."""
    tables = (read_data(path) for path in paths)
    return [Rule(rule_id, **fields) for table in tables for rule_id, fields in table.items()]


# The day loop's own, under every rulebook. A scenario's `switches` switches them on.
HARD_LESSONS = Switch("hard-lessons", "solo.growth", "Every third evening, each survivor grows.", house=True)
FREE_EVENINGS = Switch(
    "free-evenings", "solo.evening", "Each evening has a free choice, and bonds have names."
)
HEAVY_HEARTS = Switch(
    "heavy-hearts",
    "solo.unease",
    "Feelings that the rulebook does not count move the GM's points.",
    house=True,
)
SOLO_SWITCHES = (HARD_LESSONS, FREE_EVENINGS, HEAVY_HEARTS)

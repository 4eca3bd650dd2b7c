"""The lines of one rulebook, or of the day loop: the TOML files in a `lines` folder.

Each file may have these tables. A key that the folder lacks is looked for among the common lines.

    [lines]     prose, questions and labels. A list gives several ways to say one thing
    [causes]    why a number moved
    [odds]      an option's chance, such as "{chance:%} to hit"
    [stakes]    what an option costs or wins
    [warnings]  never shown, and never to be reworded: see `Catalogue.peril`. So are [subjects]
"""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any
from zlib import crc32

from deadlog.engine.text.data import read_data
from deadlog.engine.text.words import Cause, Odds, Price, Words, write
from deadlog.events.classes import record

_COMMON = Path(__file__).with_name("lines")


@record
class Peril:
    """A danger that is worth stopping a fight for. The same `mark` is not warned of twice."""

    words: Words
    mark: int


# Menus show the same few figures over and over.
@lru_cache(maxsize=2048, typed=True)
def _odds(key: str, chance: float, *variants: str) -> Odds:
    return Odds(key, variants, {"chance": chance})


@lru_cache(maxsize=512, typed=True)
def _price(key: str, amount: int, *variants: str) -> Price:
    return Price(key, variants, {"amount": amount})


class Catalogue:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def own(self) -> dict[tuple[str, str], list[str]]:
        """The variants of each table's each key."""
        found = {}
        for path in sorted(self.folder.glob("[!.]*.toml")):
            for table, rows in read_data(path).items():
                for key, text in rows.items():
                    if (table, key) in found:
                        raise ValueError(f"{path} gives {table}.{key} a second time")
                    found[table, key] = [text] if isinstance(text, str) else text
        return found

    def variants(self, table: str, key: str) -> list[str]:
        return self.own.get((table, key)) or COMMON.own[table, key]

    def line(self, key: str, /, **values: Any) -> Words:
        return Words(key, self.variants("lines", key), values)

    def because(self, key: str, /, **values: Any) -> Cause:
        return Cause(key, self.variants("causes", key), values)

    def odds(self, key: str, chance: float, /, **values: Any) -> Odds:
        said = self.variants("odds", key)
        return Odds(key, said, {"chance": chance, **values}) if values else _odds(key, chance, *said)

    def stake(self, key: str, amount: int = 0, /, **values: Any) -> Price:
        said = self.variants("stakes", key)
        return Price(key, said, {"amount": amount, **values}) if values else _price(key, amount, *said)

    def subject(self, cause: Cause) -> str:
        """A cause as a condition keeps it, until somebody dies of it."""
        if cause.key == "reason":
            return str(cause)
        return COMMON.own.get(("subjects", cause.key), [cause.key.replace("-", " ")])[0]

    def cause_in(self, subject: str) -> Cause:
        causes = (key for table, key in (*self.own, *COMMON.own) if table == "causes")
        known = (key for key in causes if self.subject(Cause(key, [""], {})) == subject)
        return next(map(self.because, known), reason(subject))

    def peril(self, key: str, /, **values: Any) -> Peril:
        """Released logs mark a warning with a checksum of its first wording, less the figures.

        So that wording is kept apart, and the line itself is free to change.
        """
        first = write(self.variants("warnings", key)[0], values)
        mark = crc32("".join(char for char in first if not char.isdigit()).encode()) % 9973 + 1
        return Peril(self.line(key, **values), mark)


def reason(text: str) -> Cause:
    """A cause as a GM or a scenario's author gave it. Two words are ids too, since rules go by them."""
    return Cause(text if text in ("mercy", "infection") else "reason", ["{text}"], {"text": text})


COMMON = Catalogue(_COMMON)
line, because, odds, stake = COMMON.line, COMMON.because, COMMON.odds, COMMON.stake

"""What the words of play mean. They are in the terms.toml beside the queries, and in each rulebook's."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from deadlog.cli.terminal.output import Styled
from deadlog.engine.core.state import State
from deadlog.engine.rulesets import package_of
from deadlog.engine.text.data import read_beside
from deadlog.events.classes import record
from deadlog.scenarios.solo import facts


@record
class Term:
    spellings: tuple[str, ...]
    meaning: str

    @property
    def name(self) -> str:
        return self.spellings[0]

    @property
    def line(self) -> Styled:
        return [("key", f"{self.name}:"), ("", f" {self.meaning}")]

    def mentions(self, text: str) -> Iterator[re.Match[str]]:
        """A spelling with a capital needs it, so that "End" is not found in "the end"."""
        words = "|".join(
            re.escape(one) if one[0].isupper() else f"(?i:{re.escape(one)})" for one in self.spellings
        )
        return re.finditer(rf"\b(?:{words})\b", text)


@cache
def _written(package: str) -> list[Term]:
    page = read_beside(package, "terms.toml")
    return [Term(tuple(names.split("|")), meaning) for names, meaning in page.items()]


def terms(view: State) -> list[Term]:
    """A scenario's works and kinds of place explain themselves."""
    script = facts.script_of(view)
    own = [
        *(
            Term((key.capitalize(), key), work.hint[:1].upper() + work.hint[1:])
            for key, work in script.works.items()
        ),
        *(Term((feature.label,), feature.hint) for feature in script.features.values()),
    ]
    found: dict[str, Term] = {}
    for term in (*_written(package_of(view.setup.rules)), *_written("deadlog.cli.repl.queries"), *own):
        if term.meaning and term.name:
            found.setdefault(term.name.casefold(), term)
    return list(found.values())


def named(view: State, word: str) -> Term | None:
    wanted = word.strip().casefold()
    return next((term for term in terms(view) if wanted in map(str.casefold, term.spellings)), None)


def mentioned(view: State, text: str) -> list[Term]:
    """In the order that they come."""
    firsts = ((next(term.mentions(text), None), term) for term in terms(view))
    return [
        term for _, term in sorted(((at.start(), term) for at, term in firsts if at), key=lambda one: one[0])
    ]


def listing(some: Iterable[Term]) -> list[Styled]:
    return [term.line for term in sorted(some, key=lambda term: term.name.casefold())]

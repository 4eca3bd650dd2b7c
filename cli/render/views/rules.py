"""Looking things up in the rules reference."""

import re
from collections import Counter
from collections.abc import Sequence

from attrs import evolve

from deadlog.cli.terminal.output import Styled
from deadlog.engine.rulebook.reference import Rule
from deadlog.engine.text.names import fold_name
from deadlog.events.errors import Refusal, did_you_mean

_LONG = 400


def matching(rules: Sequence[Rule], word: str) -> list[Rule]:
    """The rule of that id, or those named by the words and then those that mention them."""
    if exact := [rule for rule in rules if rule.id == word.strip().casefold()]:
        return exact
    wanted = _words(word)
    named = [rule for rule in rules if f" {wanted}" in f" {_words(rule.id)}"]
    return named + [
        rule for rule in rules if rule not in named and wanted in _words(f"{rule.id} {rule.text}")
    ]


def _words(text: str) -> str:
    return fold_name(text.replace(".", " ").replace("'", "").replace("’", ""))


def _abridged(rule: Rule, word: str) -> Rule:
    """A table of weapons is one long rule, and somebody who asks about a katana wants its row."""
    wanted = _words(word)
    if len(rule.text) <= _LONG or wanted in _words(rule.id):
        return rule
    rows = [row for row in re.split(r"(?<=\.) ", rule.text) if wanted in _words(row)]
    if not rows:
        return rule
    footnotes = re.findall(r"A starred [^.]*\.", rule.text) if "*" in "".join(rows) else []
    return evolve(rule, text=" ".join([*rows, *footnotes, "(Look up its id for the rest.)"]))


def search(rules: Sequence[Rule], word: str) -> list[Rule]:
    if found := matching(rules, word):
        return [_abridged(rule, word) for rule in found]
    known = {part for rule in rules for part in _words(rule.id).split()}
    raise Refusal(f'No rule mentions "{word[:40]}".{did_you_mean(word, known)}')


def rule_lines(rules: Sequence[Rule]) -> list[Styled]:
    lines: list[Styled] = []
    for rule in rules:
        judged = ", left to the story" * (rule.handling == "judged")
        lines += [[("key", rule.id), ("dim", f" ({rule.source}{judged})")], f"  {rule.text}"]
    return lines


def index_lines(rules: Sequence[Rule]) -> list[Styled]:
    books: dict[str, Counter[str]] = {}
    for rule in rules:
        book, subject = [*rule.id.split("."), ""][:2]
        books.setdefault(book, Counter())[subject] += 1
    return [
        [
            ("key", f"{book}: "),
            ("", ", ".join(name + f" ({n})" * (n > 1) for name, n in sorted(counts.items()))),
        ]
        for book, counts in books.items()
    ]

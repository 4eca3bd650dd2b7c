"""A line as a rule says it: by key, with the characters in it as references.

Words are a `str`, so the log keeps plain text. Until then they remember what they were made from, and
that is what secrecy, options and rules go by. A template has fields in braces:

    {who} {item}      a character's or an item's name; a list of them is joined with "and"
    {who.their}       also `them` and `pronoun`
    {chance:%}        a chance from 0 to 1, as a percentage
    {n:#round}        "1 round", "2 rounds"; give an odd plural as {n:#entry/entries}
    {who:works/work}  the first for one, the second for several
    {foe:^}           with a capital letter
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from string import Formatter
from typing import Any, Self

from attrs import evolve

from deadlog.engine.text.names import counted, listed, sentences
from deadlog.events.records import Character, Item, Option, Stake, Tone

Values = Mapping[str, Any]
Writer = Callable[[str, Values], str]


def percent(chance: float) -> str:
    return f"{points(chance)}%"


def points(chance: float) -> int:
    """In a hundred. Never 0 or 100 for something that is merely very unlikely or very likely."""
    rounded = int(round(chance * 100, 9) + 0.5)  # the last bits of a sum differ between Pythons
    return min(99, max(1, rounded)) if 1e-9 < chance < 1 - 1e-9 else rounded


@lru_cache(maxsize=4096)
def fields_of(template: str) -> list[tuple[str, str, str, str]]:
    """Each run of plain text, with the name, the attribute and the form of the field after it."""
    parsed = Formatter().parse(template)
    return [(text, *(name or "").partition(".")[::2], form or "") for text, name, form, _ in parsed]


def write(template: str, values: Values) -> str:
    if "{" not in template and "}" not in template:
        return template
    written = ""
    for text, name, part, form in fields_of(template):
        written += text
        if name:
            written += _spelled(getattr(values[name], part) if part else values[name], form)
    return written


def _spelled(value: Any, form: str) -> str:
    if form == "%":
        return percent(value)
    several = isinstance(value, (list, tuple))
    if not (form or several):
        return value.name if isinstance(value, (Character, Item)) else format(value)
    if form.startswith("#"):
        return counted(value, *form[1:].split("/"))
    if "/" in form:
        return form.split("/")[len(value) != 1 if several else isinstance(value, int) and value != 1]
    if form == "^":
        text = _spelled(value, "")
        return text[:1].upper() + text[1:]
    if several:
        return listed(_spelled(one, form) for one in value)
    return value.name if isinstance(value, (Character, Item)) else format(value, form)


class Words(str):
    __slots__ = ("key", "notes", "unnoted", "values", "variants", "writer")

    key: str
    variants: Sequence[str]  # templates, of which the first is the text
    values: Values
    notes: tuple["Words", ...]  # in brackets after it
    writer: Writer
    unnoted: str  # the text before its notes

    def __new__(
        cls,
        key: str,
        variants: Sequence[str],
        values: Values,
        notes: tuple["Words", ...] = (),
        writer: Writer = write,
        unnoted: str = "",  # where it has been written already
    ) -> Self:
        text = unnoted or writer(variants[0], values)
        shown = notes and "; ".join(filter(None, notes))  # a stake that another note words has no text
        made = str.__new__(cls, f"{text} ({shown})" if shown else text)
        made.unnoted = text
        made.key, made.variants, made.values, made.notes, made.writer = key, variants, values, notes, writer
        return made

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return str, (str(self),)

    def variant(self, number: int) -> Self:
        if len(self.variants) == 1:
            return self
        chosen = [self.variants[number % len(self.variants)]]
        return type(self)(self.key, chosen, self.values, self.notes, self.writer)

    def again(self, **values: Any) -> Self:
        """The same line about somebody or something else, without its notes."""
        return type(self)(self.key, self.variants, {**self.values, **values}, (), self.writer)

    def noting(self, *notes: "Words | None") -> Self:
        """An option's label: "Creep past (92%; searching gets riskier)"."""
        kept = (*self.notes, *[note for note in notes if note is not None])
        return type(self)(self.key, self.variants, self.values, kept, self.writer, self.unnoted)

    def in_sentences(self) -> Self:
        """A foe may be called "the one in the apron", and may start one."""
        writer, text = self.writer, sentences(self.unnoted)
        return type(self)(
            self.key, self.variants, self.values, self.notes, lambda *said: sentences(writer(*said)), text
        )

    @property
    def odds(self) -> "Odds | None":
        return next((note for note in self.notes if isinstance(note, Odds)), None)

    @property
    def chance(self) -> float | None:
        odds = self.odds
        return None if odds is None else round(float(odds.values["chance"]), 12)

    def characters(self) -> Iterator[Character]:
        """Whoever it was given, whether or not today's wording names them."""
        return _characters([*self.values.values(), *self.notes])

    def without(self, hidden: Callable[[Character], bool]) -> Self:
        """With "somebody" in place of those."""
        return self.recast(lambda who: evolve(who, name="somebody", pronoun="they") if hidden(who) else who)

    def recast(self, change: Callable[[Character], Character]) -> Self:
        values = {name: _recast(value, change) for name, value in self.values.items()}
        notes = tuple(note.recast(change) for note in self.notes)
        return type(self)(self.key, self.variants, values, notes, self.writer)


class Cause(Words):
    """Why a number moved or somebody died. Its key is logged beside it, and is permanent."""

    __slots__ = ()


class Odds(Words):
    """A note that gives an option's `chance`."""

    __slots__ = ()


class Price(Words):
    """A note that gives one of an option's stakes, perhaps with an `amount`. Its key is permanent."""

    __slots__ = ()


def verbatim(text: str) -> Words:
    """A user's or a scenario's own text, with nobody in it."""
    return Words("", ["{text}"], {"text": text})


def together(parts: Sequence[Words], gap: str = " ") -> Words:
    names = [f"part{number}" for number in range(len(parts))]
    return Words("", [gap.join(f"{{{name}}}" for name in names)], dict(zip(names, parts, strict=True)))


def option(key: str, label: Words, tone: Tone = "") -> Option:
    """It is about whoever its odds, or failing that its label, have as `who`."""
    odds = label.odds
    who = (odds and odds.values.get("who")) or label.values.get("who")
    prices = (note for note in label.notes if isinstance(note, Price))
    return Option(
        key,
        label,
        tone,
        who.id if isinstance(who, Character) else "",
        label.chance,
        tuple(Stake(price.key, price.values["amount"]) for price in prices),
    )


def _characters(value: Any) -> Iterator[Character]:
    if isinstance(value, Character):
        yield value
    elif isinstance(value, Words):
        yield from value.characters()
    elif isinstance(value, list | tuple):
        for part in value:
            yield from _characters(part)


def _recast(value: Any, change: Callable[[Character], Character]) -> Any:
    if isinstance(value, Character):
        return change(value)
    if isinstance(value, Words):
        return value.recast(change)
    return [_recast(part, change) for part in value] if isinstance(value, list | tuple) else value

"""Putting a scenario's words on the page: placeholders, tables and variants that take turns."""

import re
from collections.abc import Mapping, Sequence
from zlib import crc32

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.text.names import listed
from deadlog.events.records import Character
from deadlog.scenarios.script.language import PLACEHOLDER, TABLE_CALL
from deadlog.scenarios.solo import facts

Values = Mapping[str, Character | str]

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SENTENCE_START = re.compile(r"(?:^|[.!?][\"”]?\s|\n)[\"“]?$")


def in_words(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def names(people: Sequence[Character]) -> str:
    return listed(who.name for who in people)


def in_local_terms(rules: Ruleset, label: str) -> str:
    """Stakes are written as Spirit and Humanity. Use this rulebook's words, and drop what it lacks."""
    action, bracket, stakes = label.rpartition(" (")
    if not bracket or not stakes.endswith(")"):
        return label
    parts = stakes[:-1].split("; ")
    words = {
        "Spirit": rules.morale.word if rules.morale else "",
        "Humanity": rules.conscience.word if rules.conscience else "",
        "bond": "bond" if rules.bonds else "",
    }
    for written, local in words.items():
        parts = [part.replace(written, local) for part in parts if local or written not in part]
    return f"{action} ({'; '.join(parts)})" if parts else action


def fill(state: State, text: str, values: Values) -> str:
    def value(found: re.Match[str]) -> str:
        name, _, part = found[1].casefold().partition(".")
        given = values.get(name)
        if isinstance(given, Character):
            word = _part(given, part)
            if not part and not given.hostile:
                return word  # a name is the user's, small letter and all
        else:
            word = given if given is not None else _ambient(state, name)
        return word[:1].upper() + word[1:] if _SENTENCE_START.search(text, 0, found.start()) else word

    return PLACEHOLDER.sub(value, text)


def _part(who: Character, part: str) -> str:
    plain = {
        "": who.name,
        "they": who.pronoun,
        "them": who.them,
        "their": who.their,
        "trade": who.kind or "survivor",
    }
    usual = {"want": "to see this through", "grudge": "looters", "wears": "the same old coat"}
    return plain[part] if part in plain else who.details.get(part) or usual.get(part, "")


def _ambient(state: State, name: str) -> str:
    script, place = facts.script_of(state), facts.here(state)
    if name in script.stores:
        return str(state.stores.get(name, 0))
    if name == "names":
        return names(facts.present(state)) or "nobody"
    return {"place": place.name if place else script.home, "home": script.home, "day": str(state.day)}.get(
        name, "somebody"
    )


def take_turns(play: Play, key: str, variants: Sequence[str], count: int = 1) -> list[str]:
    """The next few variants. None comes again until all have been used."""
    if len(variants) == 1:
        return [variants[0]] * count
    start = (
        play.tally("", f"told:{key}", "campaign", count)
        - count
        + crc32(f"{play.state.setup.seed}:{key}".encode())
    )
    return [variants[(start + n) % len(variants)] for n in range(count)]


def passage(play: Play, key: str, variants: Sequence[str], values: Values) -> str:
    if not variants:
        return ""
    # Tables first, so that a name with brackets in it stays a name.
    text = TABLE_CALL.sub(
        lambda found: _roll_table(play, found[1].strip()), take_turns(play, key, variants)[0]
    )
    return fill(play.state, text, values)


def _roll_table(play: Play, name: str) -> str:
    from deadlog.scenarios.random_tables.embedded import tables_from_dicts
    from deadlog.scenarios.random_tables.rolling import roll_table

    tables = tables_from_dicts([dict(table) for table in facts.script_of(play.state).tables])
    cup = play.cup(name, own=True)
    drawn = roll_table(name, tables, cup.draw)
    with play.quietly():
        play.record(cup, purpose=f"the table {name}", rule="solo.story")
    return drawn.text


def tell(play: Play, key: str, variants: Sequence[str], values: Values | None = None, rule: str = "") -> None:
    if text := passage(play, key, variants, values or {}):
        play.say(text, rule=rule)


def line(play: Play, key: str, **values: Character | str) -> None:
    """Say one of the stock lines."""
    tell(play, key, facts.script_of(play.state).lines.get(key, ()), values)

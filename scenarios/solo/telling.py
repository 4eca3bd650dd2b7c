"""Putting a scenario's words on the page: placeholders, tables and variants that take turns."""

import re
from collections.abc import Mapping, Sequence
from functools import partial, reduce
from zlib import crc32

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.homebrew.making import details_of
from deadlog.engine.rulebook.keys import (
    GRUDGE,
    PERSON,
    WANT,
    WEARS,
)
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.names import listed
from deadlog.engine.text.words import Price, Words, verbatim
from deadlog.events.records import Character
from deadlog.scenarios.script.language import PLACEHOLDER, PLAIN_PLACEHOLDERS, TABLE_CALL, chosen
from deadlog.scenarios.solo import facts, keys
from deadlog.scenarios.solo.conditions import holds

Values = Mapping[str, Character | str]

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SENTENCE = re.compile(r"(?:\{[^{}]*\}|[^\n])*?(?:[.!?]+[\"”]?(?: +|$)|\n|$)")
_SENTENCE_START = re.compile(r"(?:^|[.!?][\"”]?\s|\n)[\"“]?$")


def in_words(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def fill(state: State, text: str, values: Values) -> Words:
    return Words("", [_settled(state, text, values)], values, writer=partial(_write, state))


def absent_from(state: State, text: str) -> bool:
    """Whether it speaks of a person by their id, who is not there or not alive. `{wyn.name}` always may."""
    if "{" not in text:
        return False
    named = facts.script_of(state).people.keys() & map(str.casefold, PLACEHOLDER.findall(text))
    return bool(named and named - {PERSON.of(who) for who in facts.present(state)})


def _settled(state: State, text: str, values: Values) -> str:
    """Less what depends on something that does not hold, and each sentence about somebody absent."""
    if "{" not in text:
        return text
    cast = {role: who.id for role, who in values.items() if isinstance(who, Character)}
    text = chosen(text, lambda condition: holds(state, [condition], cast))
    if not absent_from(state, text):
        return text
    return "".join(one for one in _SENTENCE.findall(text) if not absent_from(state, one)).strip()


def label_of(state: State, label: str, values: Values) -> Words:
    """An author ends a label with its stakes in brackets, and writes them as Spirit, Humanity and bonds.

    This gives them in the rulebook's own words, and drops those that it lacks.
    """
    label = _settled(state, label, values)
    action, bracket, stakes = label.rpartition(" (")
    if not bracket or not stakes.endswith(")"):
        return fill(state, label, values)
    rules, prices = ruleset(state.setup.rules), []
    local = {
        "Spirit": rules.morale.word if rules.morale else "",
        "Humanity": rules.conscience.word if rules.conscience else "",
        "bond": "bond" if facts.keeps_bonds(state) else "",
    }
    for part in stakes[:-1].split("; "):
        terms = [term for term in local if term in part]
        if all(local[term] for term in terms):
            text = reduce(lambda text, term: text.replace(term, local[term]), terms, part)
            key = terms[0].casefold() if terms else "story"
            prices.append(
                Price(key, [text], {**values, "amount": 0}, writer=partial(_write, state, opens=False))
            )
    return fill(state, action, values).noting(*prices)


def _write(state: State, text: str, values: Values, *, opens: bool = True) -> str:
    def value(found: re.Match[str]) -> str:
        name, _, part = found[1].casefold().partition(".")
        given = values[name] if name in values else _person(state, name)
        if isinstance(given, Character):
            word = _part(given, part)
            if not part and not given.hostile:
                return word  # a name is the user's, small letter and all
        else:
            word = given if given is not None else _ambient(state, name)
        starts = opens and _SENTENCE_START.search(text, 0, found.start())
        return word[:1].upper() + word[1:] if starts else word

    return PLACEHOLDER.sub(value, text)


def _person(state: State, key: str) -> Character | None:
    """As they are, or as the scenario has them when they have not been met."""
    person = facts.script_of(state).people.get(key)
    if person is None or key in (*PLAIN_PLACEHOLDERS, *facts.script_of(state).stores):
        return None
    unmet = Character(
        key, person.name, kind=person.trade, pronoun=person.pronoun, details=details_of(key, person)
    )
    return facts.person_named(state, key) or unmet


def _part(who: Character, part: str) -> str:
    plain = {
        "": who.name,
        "name": who.name,
        "they": who.pronoun,
        "them": who.them,
        "their": who.their,
        "trade": who.kind or "survivor",
    }
    usual: dict[str, str] = {WANT: "to see this through", GRUDGE: "looters", WEARS: "the same old coat"}
    return plain[part] if part in plain else who.details.get(part) or usual.get(part, "")


def _ambient(state: State, name: str) -> str:
    script, place = facts.script_of(state), facts.here(state)
    if name in script.stores:
        return str(state.stores.get(name, 0))
    if name == "names":
        return listed(who.name for who in facts.present(state)) or "nobody"
    home = facts.home(state)
    return {"place": place.name if place else home, "home": home, "day": str(state.day)}.get(name, "somebody")


def take_turns(play: Play, key: str, variants: Sequence[str], count: int = 1) -> list[str]:
    """The next few variants. None comes again until all have been used."""
    if len(variants) == 1:
        return [variants[0]] * count
    start = play.add(keys.TOLD.about(key), count) - count + crc32(f"{play.state.setup.seed}:{key}".encode())
    return [variants[(start + n) % len(variants)] for n in range(count)]


def passage(play: Play, key: str, variants: Sequence[str], values: Values) -> Words:
    if not variants:
        return verbatim("")
    # Tables first, so that a name with brackets in it stays a name.
    text = _settled(play.state, take_turns(play, key, variants)[0], values)
    text = TABLE_CALL.sub(lambda found: roll_on(play, found[1].strip()), text)
    return fill(play.state, text, values)


def roll_on(play: Play, name: str) -> str:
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


def stock_line(play: Play, key: str, **values: Character | str) -> None:
    """Say one of the stock lines. A place in the open has its own, where there are any."""
    lines, place = facts.script_of(play.state).lines, facts.here(play.state)
    if place and facts.spec_of(play.state, place).outdoors and f"{key}-outdoors" in lines:
        key = f"{key}-outdoors"
    tell(play, key, lines.get(key, ()), values)

"""Showing the players what was kept from them: somebody, or one fact about them."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from attrs import evolve

from deadlog.engine.core.play import Play
from deadlog.engine.core.verbs import Text, Verb, Who, anyone
from deadlog.engine.mechanics import turn_order
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.text.names import match
from deadlog.events.base import GM_WORD
from deadlog.events.characters import Disclosed, Revealed
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition, Item, Part, Pool


def _in_the_open(who: Character) -> Character:
    conditions = {key: evolve(condition, secret=False) for key, condition in who.conditions.items()}
    return evolve(who, hidden=False, conditions=conditions)


def _label(rules: Ruleset, key: str, value: Any) -> str:
    if isinstance(value, Condition | Item):
        return value.label if isinstance(value, Condition) else value.name
    name = rules.labels.get(key) or key.rpartition(".")[2].replace("_", " ")
    return f"{name} {value.now if isinstance(value, Pool) else value}".rstrip()


def _secrets(play: Play, who: Character) -> Iterator[tuple[str, Part, str]]:
    """Each fact in words, with where it is kept. Of somebody unseen, their looks are no separate secret."""
    true = _in_the_open(who)
    seen = play.seen.characters.get(who.id) or evolve(true, conditions={})
    for part in get_args(Part):
        now, known = getattr(true, part), getattr(seen, part)
        for key, value in {**known, **now}.items():
            if now.get(key) != known.get(key) and (label := _label(play.rules, key, value)):
                yield label if key in now else f"no {label}", part, key


def reveal(play: Play, who: Sequence[Character], fact: str = "") -> None:
    if play.secret:
        raise Refusal("Nothing can be revealed in secret.")
    for one in who:
        if fact:
            _disclose(play, one, fact)
        else:
            shown = tuple(label for label, _, _ in _secrets(play, one))
            play.emit(
                Revealed(character=_in_the_open(one), shown=shown, first_sight=one.hidden, rule=GM_WORD)
            )
    if play.state.fight:
        turn_order.join(play, [one for one in who if one.hidden])


def _disclose(play: Play, who: Character, fact: str) -> None:
    if who.hidden:
        raise Refusal(f"The players have not seen {who.name}. `reveal` {who.them} first.")
    secrets = {label: (part, key) for label, part, key in _secrets(play, who)}
    if not secrets:
        raise Refusal(f"The players know all there is about {who.name}.")
    label = match(fact, list(secrets), f"secret of {who.name}'s", by_any_word=True)
    part, key = secrets[label]
    held = getattr(_in_the_open(who), part)
    only: dict[str, Any] = {part: {key: held[key]} if key in held else {}}
    known = Character(who.id, who.name, **only)
    play.emit(Disclosed(who=who.id, part=part, key=key, known=known, label=label, rule=GM_WORD))


def verbs(_: Ruleset) -> list[Verb]:
    who = Who("who", anyone, many=True, everyone=lambda who: who.hidden)
    return [Verb("reveal", reveal, (who, Text("fact", optional=True)))]

"""From a command's logged arguments to those that its verb is called with."""

from collections.abc import Iterator
from math import floor
from typing import Any

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import Number, Verb, Who, Word
from deadlog.engine.text.catalogue import line
from deadlog.events.base import GM_WORD
from deadlog.events.errors import Refusal
from deadlog.events.records import Json, Modifier


def run_verb(play: Play, verb: Verb, args: Json) -> None:
    for own in _for_each(play, verb, args):
        arguments = _resolved(play.state, verb, own)
        amounts = [p for p in verb.params if isinstance(p, Number) and isinstance(own.get(p.name), str)]
        arguments |= {p.name: min(p.high, _rolled(play, own[p.name], verb.name)) for p in amounts}
        if all(arguments[param.name] >= param.low for param in amounts):
            verb.run(play, **arguments)
        else:
            play.say(line("comes-to-nothing"))


def _for_each(play: Play, verb: Verb, args: Json) -> Iterator[Json]:
    group = next((param for param in verb.params if isinstance(param, Who) and param.each), None)
    if group is None or not isinstance(args.get(group.name), list):
        yield args
        return
    for index, key in enumerate(args[group.name]):
        who = play.state.characters.get(key)
        if not index or (who and group.among(who)):  # what befell one may have been the end of the next
            yield {**args, group.name: key}


def _resolved(state: State, verb: Verb, args: Json) -> dict[str, Any]:
    """The line was read before any open offer was declined, and things may have changed since."""
    arguments = dict(args)
    for param in verb.params:
        if param.name not in args:
            continue
        values = args[param.name] if param.many else [args[param.name]]
        if isinstance(param, Who):
            if not all(who in state.characters and param.among(state.characters[who]) for who in values):
                raise Refusal("Somebody that you named is no longer there to do that.")
            found = [state.characters[who] for who in values]
            arguments[param.name] = found if param.many else found[0]
        elif isinstance(param, Word) and callable(param.words):
            known = param.spellings(state, args).values()
            if gone := [value for value in values if value not in known]:
                whose = f" for {arguments['who'].name}" if hasattr(arguments.get("who"), "name") else ""
                raise Refusal(f'There is no "{gone[0].rpartition(":")[2]}"{whose} now.')
    return arguments


def _rolled(play: Play, dice: str, purpose: str) -> int:
    from deadlog.engine.notation.roller import roll  # few commands need the notation

    cup = play.cup(purpose)
    total = floor(roll(dice, cup.draw).total)
    rest = Modifier(dice, total - sum(cup.faces), GM_WORD)
    return play.record(cup, purpose=purpose, rule=GM_WORD, modifiers=[rest]).total

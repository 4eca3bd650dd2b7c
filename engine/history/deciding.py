"""Deciding a logged command again, and saying in plain words where the log departs from the result."""

from collections.abc import Sequence

import orjson

from deadlog.engine.game import STEP, Automatic, Game, Lapsed
from deadlog.engine.timeline import Step
from deadlog.events.base import Event
from deadlog.events.codec import to_plain
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal
from deadlog.events.rolls import Rolled


def departure(game: Game, step: Step) -> str:
    """The end of a sentence about the entry, or nothing when today's rules confirm it."""
    command = step.entry.command
    try:
        return _departure(game, step, command) if command else ""
    except Refusal as refusal:
        return f'the rules refuse its command: "{" ".join(str(refusal).split()):.200}"'
    except Lapsed:
        return "it answers a question that the rules would not have asked"
    except Exception as error:  # a rule trusts its arguments, and a forger's may be anything
        return f"the rules can make nothing of its command ({type(error).__name__})"


def _departure(game: Game, step: Step, command: Command) -> str:
    entry, before = step.entry, step.before
    if entry.withdraws is not None:
        if entry.by == "program" and before.pending and game.still_pending(before.pending):
            return "it withdraws an action as lapsed, which the rules would have let go on"
        return ""
    if entry.aside != game.is_aside(command):
        return f"its command is {'no' if entry.aside else 'an'} aside, and it is marked otherwise"
    if not entry.aside and command.name != STEP and isinstance(due := game.upcoming(before.state), Automatic):
        return f'the program\'s own step "{due.name}" should have come before it'
    decided = game.decide(before, command)
    return "" if decided == entry.events else _difference(entry.events, decided)


def _difference(logged: Sequence[Event], decided: Sequence[Event]) -> str:
    shared = min(len(logged), len(decided))
    index = next((index for index in range(shared) if logged[index] != decided[index]), shared)
    rest, due = logged[index:], decided[index:]
    if not due or (len(rest) > len(due) and due[0] in rest):
        return f"it has {_called(rest[0], 'an extra')}, which the rules do not give"
    if not rest or (len(rest) < len(due) and rest[0] in due):
        return f"it lacks {_called(due[0], 'the')}, which the rules give"
    if type(rest[0]) is not type(due[0]):
        return f"it has {_called(rest[0], 'the')} where the rules give {_called(due[0], 'the')}"
    field, has, gives = _first_change("", to_plain(rest[0]), to_plain(due[0]))
    return f"{_called(rest[0], 'its')} has {field} {_shown(has)} where the rules give {_shown(gives)}"


def _first_change(path: str, has: object, gives: object) -> tuple[str, object, object]:
    if isinstance(has, dict) and isinstance(gives, dict):
        for key in (*has, *gives):
            if has.get(key) != gives.get(key):
                return _first_change(f"{path}.{key}" if path else key, has.get(key), gives.get(key))
    return path, has, gives


def _shown(value: object) -> str:
    text = "nothing" if value is None else orjson.dumps(value, default=str).decode()
    return text if len(text) <= 60 else f"{text[:57]}..."


def _called(event: Event, article: str) -> str:
    what = f'roll "{event.purpose}"' if isinstance(event, Rolled) else f"{event.tag} event"
    who = getattr(event, "who", "")
    return f"{article} {what} for {who}" if who else f"{article} {what}"

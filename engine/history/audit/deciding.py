"""Deciding a logged command again, and saying in plain words where the log departs from the result."""

from collections.abc import Sequence

import orjson

from deadlog.engine.core.facts import Happening, happenings
from deadlog.engine.core.timeline import Step
from deadlog.engine.game import AMEND, STEP, Automatic, Game, Lapsed
from deadlog.engine.history.audit.amendments import Amendments
from deadlog.events.classes import record
from deadlog.events.codec import to_plain
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal
from deadlog.events.formats import FIRST_WITH_CAUSE_IDS
from deadlog.events.rolls import Rolled


@record
class Departure:
    """The end of a sentence about the entry."""

    reason: str
    only_in_words: bool = False


def departure(game: Game, step: Step, amendments: Amendments) -> Departure | None:
    """Nothing when today's rules would write the entry exactly as it is."""
    command = step.entry.command
    try:
        if reason := amendments.departure(game, step):
            return Departure(reason)
        return _departure(game, step, command) if command else None
    except Refusal as refusal:
        return Departure(f'the rules refuse its command: "{" ".join(str(refusal).split()):.200}"')
    except Lapsed:
        return Departure("it answers a question that the rules would not have asked")
    except Exception as error:  # a rule trusts its arguments, and a forger's may be anything
        return Departure(f"the rules can make nothing of its command ({type(error).__name__})")


def _departure(game: Game, step: Step, command: Command) -> Departure | None:
    entry, before = step.entry, step.before
    if entry.withdraws is not None:
        if entry.by == "program" and before.pending and game.still_pending(before.pending):
            return Departure("it withdraws an action as lapsed, which the rules would have let go on")
        return None
    if command.name == AMEND:  # a proposal changes nothing, and each entry that it leads to is decided again
        return None
    if entry.aside != game.is_aside(command):
        return Departure(f"its command is {'no' if entry.aside else 'an'} aside, and it is marked otherwise")
    if not entry.aside and command.name != STEP and isinstance(due := game.upcoming(before.state), Automatic):
        return Departure(f'the program\'s own step "{due.name}" should have come before it')
    decided = game.decide(before, command)
    if decided == entry.events:
        return None
    causes = entry.format >= FIRST_WITH_CAUSE_IDS
    logged, given = (happenings(events, before.state, causes=causes) for events in (entry.events, decided))
    if logged != given:
        return Departure(_difference(logged, given))
    whole = ([Happening(one.tag, to_plain(one), one) for one in events] for events in (entry.events, decided))
    return Departure(_difference(*whole), only_in_words=True)


def _difference(logged: Sequence[Happening], decided: Sequence[Happening]) -> str:
    shared = min(len(logged), len(decided))
    index = next((index for index in range(shared) if logged[index] != decided[index]), shared)
    rest, due = logged[index:], decided[index:]
    if not due or (len(rest) > len(due) and due[0] in rest):
        return f"it has {_called(rest[0], 'an extra')}, which the rules do not give"
    if not rest or (len(rest) < len(due) and rest[0] in due):
        return f"it lacks {_called(due[0], 'the')}, which the rules give"
    if rest[0].tag != due[0].tag:
        return f"it has {_called(rest[0], 'the')} where the rules give {_called(due[0], 'the')}"
    field, has, gives = _first_change("", rest[0].facts, due[0].facts)
    return f"{_called(rest[0], 'its')} has {field} {_shown(has)} where the rules give {_shown(gives)}"


def _first_change(path: str, has: object, gives: object) -> tuple[str, object, object]:
    if isinstance(has, dict) and isinstance(gives, dict):
        for key in (*has, *gives):
            if has.get(key) != gives.get(key):
                return _first_change(f"{path}.{key}" if path else key, has.get(key), gives.get(key))
    return path, has, gives


def _shown(value: object) -> str:
    text = (
        "nothing"
        if value is None
        else orjson.dumps(value, default=str, option=orjson.OPT_NON_STR_KEYS).decode()
    )
    return text if len(text) <= 60 else f"{text[:57]}..."


def _called(happening: Happening, article: str) -> str:
    event = happening.event
    what = f'roll "{event.purpose}"' if isinstance(event, Rolled) else f"{event.tag} event"
    who = getattr(event, "who", "")
    return f"{article} {what} for {who}" if who else f"{article} {what}"

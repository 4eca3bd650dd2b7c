"""Old actions in today's words, so that their rolls and questions are known however they were worded."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from attrs import evolve

from deadlog.engine.core.facts import happenings
from deadlog.engine.core.reducers import Mismatch
from deadlog.engine.core.timeline import Step
from deadlog.engine.game import Game
from deadlog.events.base import Event
from deadlog.events.campaign import QuestionAsked
from deadlog.events.errors import Refusal


def retold(game: Game, steps: Sequence[Step]) -> list[Step]:
    """An action that today's rules would play differently stays as it was logged."""
    actions = (list(action) for _, action in groupby(steps, _first_entry))
    return [step for action in actions for step in _shared_out(_today(game, action[-1]), action)]


def _first_entry(step: Step) -> int:
    return (step.before.pending or step.entry).seq


def _today(game: Game, last: Step) -> Sequence[Event]:
    pending, entry = last.before.pending, last.entry
    try:
        events = game.retold(last.before, entry.command) if entry.command else ()
    except (Mismatch, Refusal):
        return ()
    happened = partial(happenings, before=(pending or last).before.state, causes=False)
    logged = (*(pending.events if pending else ()), *entry.events)
    return events if happened(events) == happened(logged) else ()


def _shared_out(events: Sequence[Event], action: list[Step]) -> list[Step]:
    """Each answer gets the question before it, and the events up to the next."""
    if not events:
        return action
    asked = [(at, event.question) for at, event in enumerate(events, 1) if isinstance(event, QuestionAsked)]
    starts, ends = [(0, None), *asked], [*(at for at, _ in asked), len(events)]
    steps = []
    for step in action:
        part = len(step.before.pending.answers) + 1 if step.before.pending else 0
        start, question = starts[part]
        before = evolve(step.before, state=evolve(step.before.state, question=question))
        entry = evolve(step.entry, events=tuple(events[start : ends[part]]))
        steps.append(evolve(step, before=before, entry=entry))
    return steps

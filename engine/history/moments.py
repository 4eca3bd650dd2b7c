"""Finding a moment in a log: a dawn, an entry or the end. Damage after it does no harm."""

from attrs import evolve, frozen

from deadlog.engine.core.state import DAWN, DAY, HOUR
from deadlog.engine.core.timeline import Position, Step, advance, walk
from deadlog.events.campaign import DayBegan, TimePassed
from deadlog.events.errors import DamagedLog, NewerLog, Refusal
from deadlog.events.log import Log

# On a day that offers no choice, the program's steps run on to the night.
_MORNING = DAWN + 3 * HOUR


@frozen
class Moment:
    """Where a campaign stood. The counts and the seal are those of the log cut off after `step`."""

    step: Step
    position: Position  # short of `step.after` when one long wait ran on past the dawn that was asked for
    events: int

    @property
    def seq(self) -> int:
        return self.step.entry.seq

    @property
    def entries(self) -> int:
        return self.seq + 1

    @property
    def seal(self) -> str:
        return self.step.entry.hash


def moment(log: Log, *, day: int | None = None, at: int | None = None) -> Moment:
    """The dawn of `day`, or just after entry `at`, or with neither the end of the log."""
    if day is not None and at is not None:
        raise Refusal("Give a day or an entry, not both.")
    return _after(log, at) if day is None else _dawn(log, day)


def _after(log: Log, seq: int | None) -> Moment:
    events = 0
    for step in walk(log):
        events += len(step.entry.events)
        if step.entry.seq == seq:
            return Moment(step, step.after, events)
    if seq is not None:
        raise Refusal(f"There is no entry {seq}. This log runs from 0 to {step.entry.seq}.")
    return Moment(step, step.after, events)


def _dawn(log: Log, day: int) -> Moment:
    """On the timeline that stands, with the program's own steps up to the morning's first choice."""
    found: Moment | None = None
    events, today = 0, 1
    try:
        for step in walk(log):
            entry = step.entry
            events += len(entry.events)
            if step.withdrawn and found and entry.by == "program":
                continue
            if found:
                if entry.by != "program" or step.after.state.clock > (day - 1) * DAY + _MORNING:
                    break
                found = Moment(step, step.after, events)
            elif not step.withdrawn and entry.withdraws is None:
                today = step.after.state.day
                if 1 <= day <= today:
                    found = Moment(step, _at_first_light(step, day), events)
    except (DamagedLog, NewerLog):
        if found is None:
            raise
    if found is None:
        raise Refusal(f"There is no day {day}. This campaign has reached day {today}.")
    return found


def _at_first_light(step: Step, day: int) -> Position:
    dawned = False
    for index, event in enumerate(step.entry.events):
        if dawned and isinstance(event, TimePassed):
            return advance(step.before, evolve(step.entry, events=step.entry.events[:index])).after
        dawned = dawned or (isinstance(event, DayBegan) and event.day == day)
    return step.after

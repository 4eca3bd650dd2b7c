"""Finding a moment in a log: a dawn, an entry or a game session's end. Damage after it does no harm."""

from collections.abc import Iterator
from itertools import islice

from attrs import evolve

from deadlog.engine.core.asides import Asides
from deadlog.engine.core.state import DAWN, DAY, HOUR
from deadlog.engine.core.timeline import Position, Step, advance, walk
from deadlog.events.campaign import DayBegan, SessionEnded, TimePassed
from deadlog.events.classes import record
from deadlog.events.entry import Entry
from deadlog.events.errors import DamagedLog, NewerLog, Refusal
from deadlog.events.log import Log

# On a day that offers no choice, the program's steps run on to the night.
_MORNING = DAWN + 3 * HOUR
_ONE_MOMENT = "Give a game session, a day or an entry: only one of them."


@record
class Moment:
    """Where a campaign stood. The counts and the seal are those of the log cut off after `step`."""

    step: Step
    position: Position  # short of `step.after` when one long wait ran on past the dawn that was asked for
    events: int
    written: int | None = None  # where an amendment played it again: the entry that first played it

    @property
    def seq(self) -> int:
        return self.step.entry.seq

    @property
    def entries(self) -> int:
        return self.seq + 1

    @property
    def seal(self) -> str:
        return self.step.entry.hash


@record
class _Until:
    log: Log
    seq: int
    last_aside: int

    def entries(self) -> Iterator[Entry]:
        entries = islice(self.log.entries(), self.seq + 1)
        return (entry for entry in entries if not (entry.aside and entry.seq > self.last_aside))

    def undos(self) -> list[tuple[int, int]]:
        return [undo for undo in self.log.undos() if undo[1] <= self.seq]


def moment(log: Log, *, day: int | None = None, at: int | None = None, session: int | None = None) -> Moment:
    """The dawn of `day`, just after entry `at`, the end of a game session, or else the log's end."""
    if sum(given is not None for given in (day, at, session)) > 1:
        raise Refusal("Give a day or an entry, not both." if session is None else _ONE_MOMENT)
    if session is not None:
        return _end_of(log, session)
    return _after(log, at) if day is None else _dawn(log, day)


def until(log: Log, point: Moment) -> Log:
    """The log as it was then."""
    return _Until(log, point.seq, point.written or point.seq)


def up_to(log: Log, seq: int) -> Log:
    return _Until(log, seq, seq)


def no_such_session(session: int, current: int) -> Refusal:
    return Refusal(f"There is no game session {session}. This campaign is in number {current}.")


def _moments(log: Log) -> Iterator[Moment]:
    """After each entry. One that an amendment played again comes before the asides written since."""
    events = 0
    firsts: dict[int, tuple[int, Asides]] = {}
    for step in walk(log):
        entry = step.entry
        events += len(entry.events)
        again = entry.command.again if entry.command else 0
        seq, asides = firsts[entry.seq] = firsts.get(again or entry.seq, (entry.seq, step.after.asides))
        yield Moment(step, evolve(step.after, asides=asides) if again else step.after, events, seq)


def _end_of(log: Log, session: int) -> Moment:
    """One that is still going on ends where the log does."""
    for point in _moments(log):
        step = point.step
        ends = (event.session for event in step.entry.events if isinstance(event, SessionEnded))
        if not step.withdrawn and session in ends:
            return point
    if session != step.after.state.session:
        raise no_such_session(session, step.after.state.session)
    return Moment(step, step.after, point.events)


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
    today = 1
    try:
        for point in _moments(log):
            step, entry = point.step, point.step.entry
            if step.withdrawn and found and entry.by == "program":
                continue
            if found:
                if entry.by != "program" or step.after.state.clock > (day - 1) * DAY + _MORNING:
                    break
                found = point
            elif not step.withdrawn and entry.withdraws is None and not entry.aside:
                today = step.after.state.day
                if 1 <= day <= today:
                    position = evolve(_at_first_light(step, day), asides=point.position.asides)
                    found = evolve(point, position=position)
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

"""Folding a log, entry by entry, undos included. No rule runs here."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import Factory, evolve

from deadlog.engine.core.asides import Asides, reduce_aside
from deadlog.engine.core.reducers import Mismatch, reduce
from deadlog.engine.core.secrecy import line_shown
from deadlog.engine.core.state import State
from deadlog.events.base import Change, Event
from deadlog.events.campaign import Amended, Chose, QuestionAnswered, Undone
from deadlog.events.characters import Joined, PoolChange
from deadlog.events.classes import record
from deadlog.events.entry import Command, Entry
from deadlog.events.errors import DamagedLog
from deadlog.events.log import Log
from deadlog.events.rolls import Rolled
from deadlog.events.world import StoreChange

QUICK_UNDOS = 50
_BLANK = State()


@record
class Choice:
    """The last thing that a person chose, which is what an undo withdraws."""

    seq: int
    what: str
    secret: bool = False
    shown: str = ""  # in place of `what`, for the players


@record
class Pending:
    """A command that stopped at a question. It runs again from `before` with the answers so far."""

    seq: int
    before: "Position"
    command: Command
    answers: tuple[Command, ...]
    events: tuple[Event, ...]


@record
class Position:
    state: State = _BLANK
    seen: State = _BLANK  # the fold of public events alone: all that the players have been shown
    asides: Asides = Factory(Asides)
    pending: Pending | None = None
    choice: Choice | None = None

    def view(self, *, gm: bool) -> State:
        return self.state if gm else self.seen


@record
class Step:
    """One entry with what it did."""

    entry: Entry
    before: Position
    after: Position
    public: Sequence[Event]  # its events as the players saw them
    withdrawn: bool = False  # by a later undo

    def events(self, *, gm: bool) -> Sequence[Event]:
        return self.entry.events if gm else self.public

    def name(self, who: str, *, gm: bool) -> str:
        known = self.after.view(gm=gm).characters.get(who) or self.before.view(gm=gm).characters.get(who)
        if known:
            return known.name
        joined = (event.character for event in self.events(gm=gm) if isinstance(event, Joined))
        return next((character.name for character in joined if character.id == who), "something")


def advance(position: Position, entry: Entry, folded: State | None = None) -> Step:
    """Fold any entry but an undo. One that has just been played comes with the state that it `folded` to."""
    try:
        if entry.aside:
            asides = position.asides
            for event in entry.events:
                asides = reduce_aside(asides, event)
            return Step(entry, position, evolve(position, asides=asides), _public(entry))
        if folded and position.seen is position.state and not any(one.secret for one in entry.events):
            state, seen, public = folded, folded, list(entry.events)
        else:
            state, seen, public = _fold(position.state, position.seen, entry.events)
    except Mismatch as error:
        raise DamagedLog(entry.seq, str(error), "state") from error
    if not state.setup.rules:
        raise DamagedLog(entry.seq, "it does not begin a campaign", "state")
    if seen is not state and (len(public) < len(entry.events) or state.day != position.state.day):
        seen = _caught_up(seen, state)
    choice = position.choice
    if entry.follows is None and entry.command:
        command, what = entry.command, _what(entry, entry.command)
        shown = line_shown(command, position.state, entry.events) if command.line and state.setup.gm else what
        choice = Choice(entry.seq, what, command.secret or not public, shown)
    pending = _pending(position, entry) if state.question else None
    return Step(entry, position, Position(state, seen, position.asides, pending, choice), public)


def rewind(position: Position, entry: Entry, earlier: Position) -> Step:
    if entry.brings:
        return _amend(position, entry, earlier)
    choice = (earlier if is_redo(entry) else position).choice
    shown = choice.shown if choice else ""
    public = [one.altered(what=shown) if isinstance(one, Undone) else one for one in _public(entry)]
    return Step(entry, position, evolve(earlier, asides=position.asides), public)


def _amend(position: Position, entry: Entry, earlier: Position) -> Step:
    """The dice are not wound back: those already seen are kept or gone, and a new roll meets new ones."""
    state = evolve(earlier.state, dice=position.state.dice, secret_dice=position.state.secret_dice)
    seen = state if earlier.seen is earlier.state else earlier.seen
    public = [Amended(first=0, was="", now="") for _ in _public(entry)]
    choice = position.choice and evolve(position.choice, secret=not public, shown="amend")
    return Step(entry, position, Position(state, seen, position.asides, earlier.pending, choice), public)


def is_redo(entry: Entry) -> bool:
    return any(isinstance(event, Undone) and event.redo for event in entry.events)


def follow_undos(undone: list[int], entry: Entry) -> None:
    """Keep a list of the undos that a redo may take back, the latest last."""
    if entry.withdraws is not None and is_redo(entry):
        del undone[-1:]
    elif entry.withdraws is not None and entry.by == "player" and not entry.brings:
        undone.append(entry.seq)
    elif undone and not entry.aside:
        undone.clear()


def _public(entry: Entry) -> list[Event]:
    return [event for event in entry.events if not event.secret]


def _fold(state: State, seen: State, events: Sequence[Event]) -> tuple[State, State, list[Event]]:
    public = []
    for event in events:
        after = reduce(state, event)
        if not event.secret:
            if seen is state:
                seen = after
                public.append(event)
            else:
                seen, shown = _show(seen, event)
                public.append(shown)
        state = after
    return state, seen, public


def _caught_up(seen: State, state: State) -> State:
    """Most secrets leave nothing behind, and one fold can then serve both views again."""
    return state if evolve(seen, dice=state.dice, secret_dice=state.secret_dice) == state else seen


def _show(seen: State, event: Event) -> tuple[State, Event]:
    """Fold a public event into a view that has missed some secrets, without giving them away."""
    if isinstance(event, Rolled):
        return seen, event
    try:
        return reduce(seen, event), event
    except Mismatch as error:
        if error.actual is None or not isinstance(event, Change):
            return seen, event
        after = _within_bounds(seen, event, error.actual + event.after - event.before)
        shifted = event.altered(before=error.actual, after=after)
        return reduce(seen, shifted), shifted


def _within_bounds(seen: State, event: Change, after: int) -> int:
    """Health 15 of 14, or a store below nothing, would betray the secret that the view has missed."""
    pool = seen.characters[event.who].pools.get(event.pool) if isinstance(event, PoolChange) else None
    if pool:
        after = min(after, max(pool.max, pool.now, event.after))
    return max(after, 0) if (pool or isinstance(event, StoreChange)) and event.after >= 0 else after


def _what(entry: Entry, command: Command) -> str:
    first = entry.events[0] if entry.events else None
    return command.line or (first.label if isinstance(first, Chose | QuestionAnswered) else command.name)


def _pending(position: Position, entry: Entry) -> Pending:
    if entry.command is None:
        raise DamagedLog(entry.seq, "it asks a question but has no command", "state")
    earlier = position.pending
    if earlier is None:
        return Pending(entry.seq, position, entry.command, (), entry.events)
    return evolve(earlier, answers=(*earlier.answers, entry.command), events=earlier.events + entry.events)


class Timeline:
    """Where a log stands now, with the last few positions that an undo may want back."""

    def __init__(self) -> None:
        self.position = Position()
        self.entries = 0
        self.events = 0
        self.seal = ""
        self.undone: list[int] = []
        self.starts: dict[int, Position] = {}  # before each of the latest choices and undos

    @property
    def recent(self) -> list[tuple[int, Position]]:
        """The last few choices that stand, each with the position before it."""
        found, position = [], self.position
        while position.choice and (seq := position.choice.seq) in self.starts:
            position = self.starts[seq]
            found.append((seq, position))
        return found[::-1]

    def record(self, step: Step) -> None:
        entry = step.entry
        if entry.withdraws is not None or step.after.choice is not step.before.choice:
            self.starts[entry.seq] = step.before
            while len(self.starts) > QUICK_UNDOS:
                del self.starts[next(iter(self.starts))]
        follow_undos(self.undone, entry)
        self.position = step.after
        self.entries += 1
        self.events += len(entry.events)
        self.seal = entry.hash


def withdrawn_ranges(undos: Sequence[tuple[int, int]]) -> dict[int, int]:
    """From the start of each withdrawn range to its end. An undo that is itself withdrawn has no effect."""
    ranges: dict[int, int] = {}
    floor = None
    for first, seq in reversed(undos):
        if floor is None or seq < floor:
            ranges[first], floor = seq, first
    return ranges


def walk(log: Log, start: Position | None = None) -> Iterator[Step]:
    """Every entry in order, withdrawn ones too. A position is kept only until its undo comes."""
    undos = log.undos()
    wanted = Counter(first for first, _ in undos)
    kept: dict[int, Position] = {}
    reach = withdrawn_ranges(undos)
    withdrawn_until = 0
    position = start or Position()
    for entry in log.entries():
        seq, first = entry.seq, entry.withdraws
        if seq in wanted:
            kept[seq] = position
            withdrawn_until = reach.get(seq, withdrawn_until)
        if first is None:
            step = advance(position, entry)
            if seq < withdrawn_until and not entry.aside:
                step = evolve(step, withdrawn=True)
        elif 0 < first < seq and first in kept:
            wanted[first] -= 1
            step = rewind(position, entry, kept[first] if wanted[first] else kept.pop(first))
            if entry.brings and seq < withdrawn_until:
                step = evolve(step, withdrawn=True)
        else:
            raise DamagedLog(seq, f"it withdraws entry {first}, which cannot be withdrawn", "state")
        position = step.after
        yield step


def fold(log: Log, so_far: Timeline | None = None) -> Timeline:
    """With `so_far`, the log holds only the entries after it."""
    timeline = so_far or Timeline()
    for step in walk(log, timeline.position):
        timeline.record(step)
    return timeline

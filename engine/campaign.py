"""A campaign in play: commands in, durable entries out."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Literal

from attrs import evolve

from deadlog.engine.core.play import NO
from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import Position, Step, Timeline, advance, fold, rewind, walk
from deadlog.engine.game import ANSWER, CHOOSE, REDO, STEP, UNDO, Automatic, Game, Menu
from deadlog.engine.text.names import counted
from deadlog.events.base import Event
from deadlog.events.campaign import CampaignBegan, Undone
from deadlog.events.entry import Command, Entry
from deadlog.events.errors import DeadlogError, Refusal
from deadlog.events.formats import FORMAT
from deadlog.events.log import WritableLog
from deadlog.events.records import Question, Setup

# Far more than the longest night; a director that never stops is a fault, not a long game.
MAX_AUTOMATIC = 20_000

_NO_UNDO = "There is nothing to undo."
_NO_REDO = "There is nothing to redo. `redo` takes back an undo, until something else is done."
_DECLINE = Command(ANSWER, {ANSWER: NO})


class _Draft:
    """The entries of one action, decided in memory so that a refusal at any point writes nothing."""

    def __init__(self, game: Game, position: Position, seq: int) -> None:
        self.game, self.position, self.seq = game, position, seq
        self.steps: list[Step] = []
        self._at = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def entry(self, command: Command | None, events: tuple[Event, ...]) -> Entry:
        revision = self.game.revision
        return Entry(
            seq=self.seq, format=FORMAT, at=self._at, revision=revision, command=command, events=events
        )

    def keep(self, step: Step) -> None:
        self.steps.append(step)
        self.position = step.after
        self.seq += 1

    def add(self, command: Command, *, follows: bool, by: Literal["player", "program"] = "player") -> None:
        choice = self.position.choice
        entry = evolve(
            self.entry(command, self.game.decide(self.position, command)),
            by=by,
            follows=(choice.seq if choice else 0) if follows else None,
            aside=self.game.is_aside(command),
        )
        self.keep(advance(self.position, entry))

    def withdraw(self, undone: Undone, earlier: Position) -> None:
        args = {"reason": undone.reason} if undone.reason else {}
        command = Command(REDO if undone.redo else UNDO, args, secret=undone.secret)
        entry = evolve(
            self.entry(command, (undone,)),
            withdraws=undone.first,
            by="program" if undone.lapsed else "player",
        )
        self.keep(rewind(self.position, entry, earlier))

    def settle(self) -> None:
        """Take the program's own steps until somebody has to choose."""
        for _ in range(MAX_AUTOMATIC):
            upcoming = self.game.upcoming(self.position.state)
            if not isinstance(upcoming, Automatic):
                return
            self.add(Command(STEP, {STEP: upcoming.name}), follows=True, by="program")
        raise DeadlogError(
            "The scenario goes round in circles here. Nothing was written; try another choice."
        )

    def decline_offers(self, *, follows: bool, by: Command = _DECLINE) -> None:
        """One undo withdraws them with the command that they are declined `by`, so they go by its name."""
        while (question := self.position.state.question) and question.kind == "offer":
            self.add(evolve(_DECLINE, line=by.line, secret=by.secret), follows=follows or bool(self.steps))
            self.settle()


def first_entry(game: Game, setup: Setup) -> Entry:
    return _Draft(game, Position(), 0).entry(None, (CampaignBegan(setup=setup),))


class Campaign:
    """Each method that plays gives back the steps that it appended, or raises having written nothing."""

    def __init__(
        self, log: WritableLog, game_for: Callable[[Setup], Game], timeline: Timeline | None = None
    ) -> None:
        self.log = log
        self.timeline = timeline or fold(log)
        self.game = game_for(self.state.setup)
        self.on_close: Callable[[], None] = lambda: None

    @property
    def position(self) -> Position:
        return self.timeline.position

    @property
    def state(self) -> State:
        return self.position.state

    @property
    def view(self) -> State:
        """What the person at the keyboard may know."""
        return self.position.view(gm=self.state.setup.gm)

    @property
    def prompt(self) -> Question | Menu | None:
        return self.state.question or self.game.menu(self.position, gm=self.state.setup.gm)

    def resume(self) -> Sequence[Step]:
        """Call once before playing. It takes any automatic steps that are due, the opening among them."""
        draft = self._draft()
        pending = self.position.pending
        if pending and not self.game.still_pending(pending):
            what = pending.command.line or "the unfinished action"
            draft.withdraw(
                Undone(first=pending.seq, what=what, lapsed=True, secret=pending.command.secret),
                pending.before,
            )
        draft.settle()
        return self._commit(draft)

    def choose(self, key: str, faces: tuple[int, ...] = ()) -> Sequence[Step]:
        """Answer the open question, or pick from the menu."""
        if self.state.question:
            return self.submit(Command(ANSWER, {ANSWER: key}, faces))
        return self.submit(Command(CHOOSE, {"option": key}, faces))

    def submit(self, command: Command) -> Sequence[Step]:
        draft = self._draft()
        if self.game.is_aside(command):
            draft.add(command, follows=False)
            return self._commit(draft)
        if command.name == ANSWER:
            draft.add(command, follows=self._answering_a_gm())
        else:
            draft.decline_offers(follows=False, by=command)
            if draft.steps and draft.position.state.question:
                raise Refusal("Answer the offer first: another question follows it.")
            draft.add(command, follows=bool(draft.steps))
        draft.settle()
        return self._commit(draft)

    def decline_offers(self) -> Sequence[Step]:
        draft = self._draft()
        draft.decline_offers(follows=self._answering_a_gm())
        return self._commit(draft)

    def undo(self, reason: str = "", choices: int = 1) -> Sequence[Step]:
        draft = self._draft()
        for done in range(choices):
            choice = draft.position.choice
            if choice is None:
                raise Refusal(f"Only {counted(done, 'choice')} can be undone." if done else _NO_UNDO)
            undone = Undone(first=choice.seq, what=choice.what, reason=reason, secret=choice.secret)
            draft.withdraw(undone, self._before(choice.seq))
        draft.settle()  # newer rules may take a step there that the older ones did not
        return self._commit(draft)

    def redo(self, undos: int = 1) -> Sequence[Step]:
        if len(self.timeline.undone) < undos:  # a snapshot knows of none before it
            self.timeline.undone = fold(self.log).undone
        undone, draft = self.timeline.undone, self._draft()
        if len(undone) < undos:
            raise Refusal(f"Only {counted(len(undone), 'undo')} can be taken back." if undone else _NO_REDO)
        for seq in reversed(undone[-undos:]):
            earlier = self._before(seq)
            if (choice := earlier.choice) is None:
                raise Refusal(_NO_REDO)
            draft.withdraw(Undone(first=seq, what=choice.what, redo=True, secret=choice.secret), earlier)
        if draft.position.pending and not self.game.still_pending(draft.position.pending):
            raise Refusal("The rules have changed since that was undone. Give the command again.")
        draft.settle()
        return self._commit(draft)

    def close(self) -> None:
        try:
            self.on_close()
        finally:
            self.on_close = lambda: None
            self.log.close()

    def _answering_a_gm(self) -> bool:
        """At a table an answer is part of its command, and one undo withdraws both."""
        pending = self.position.pending
        return self.state.setup.gm and pending is not None and pending.command.name not in (CHOOSE, STEP)

    def _before(self, seq: int) -> Position:
        """Fold again for an undo that goes deeper than the positions at hand."""
        if seq not in self.timeline.starts:
            earlier = Timeline()
            for step in islice(walk(self.log), seq + 1):
                earlier.record(step)
            self.timeline.starts |= earlier.starts
        return self.timeline.starts[seq]

    def _draft(self) -> _Draft:
        return _Draft(self.game, self.position, self.timeline.entries)

    def _commit(self, draft: _Draft) -> Sequence[Step]:
        if not draft.steps:
            return ()
        stored = self.log.append([step.entry for step in draft.steps])
        steps = [evolve(step, entry=entry) for step, entry in zip(draft.steps, stored, strict=True)]
        for step in steps:
            self.timeline.record(step)
        return steps

"""A campaign in play: commands in, durable entries out."""

from collections.abc import Callable, Sequence
from itertools import islice

from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import Position, Step, Timeline, fold, walk
from deadlog.engine.draft import Draft
from deadlog.engine.game import AMEND, ANSWER, CHOOSE, STEP, YES, Game, Menu
from deadlog.engine.text.names import counted
from deadlog.events.campaign import CampaignBegan, Undone
from deadlog.events.entry import Command, Entry
from deadlog.events.errors import Refusal
from deadlog.events.log import WritableLog
from deadlog.events.records import Question, Setup

_ACCEPT = Command(ANSWER, {ANSWER: YES})
_NO_UNDO = "There is nothing to undo."
_NO_REDO = "There is nothing to redo. `redo` takes back an undo, until something else is done."


def first_entry(game: Game, setup: Setup) -> Entry:
    return Draft(game, Position(), 0).entry(None, (CampaignBegan(setup=setup),))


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
        if command == _ACCEPT and (pending := self.position.pending) and pending.command.name == AMEND:
            from deadlog.engine.amend.amending import carry_out  # few sittings need it

            carry_out(draft, self.log, pending.command)
        elif command.name == ANSWER:
            draft.add(command, follows=self._answering_a_gm())
        else:
            draft.make_way(command)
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

    def write(self, drafting: Callable[[Draft], None]) -> Sequence[Step]:
        """For an action that is no verb's, such as proposing an amendment."""
        drafting(draft := self._draft())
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

    def _draft(self) -> Draft:
        return Draft(self.game, self.position, self.timeline.entries)

    def _commit(self, draft: Draft) -> Sequence[Step]:
        if not draft.steps:
            return ()
        stored = self.log.append([step.entry for step in draft.steps])
        steps = [
            Step(entry, step.before, step.after, step.public)
            for step, entry in zip(draft.steps, stored, strict=True)
        ]
        for step in steps:
            self.timeline.record(step)
        return steps

"""Working an amendment out again: it must bring the commands that its proposal calls for, and no others."""

from collections import deque
from collections.abc import Iterable

from attrs import evolve

from deadlog.engine.amend.amending import carry_out
from deadlog.engine.core.timeline import Step
from deadlog.engine.draft import Draft
from deadlog.engine.game import AMEND, Game
from deadlog.engine.history.moments import up_to
from deadlog.events.entry import Command
from deadlog.events.log import Log


class Amendments:
    """Given the steps of a log in order. Like a rule, it may raise whatever a forged command leads to."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._proposed: dict[int, list[Command | None]] = {}
        self._due: deque[Command | None] = deque()

    def departure(self, game: Game, step: Step) -> str:
        """The end of a sentence about the entry, or nothing."""
        entry, command = step.entry, step.entry.command
        if entry.brings and step.before.pending:
            due = self._proposed.get(step.before.pending.seq, [])
            self._due = deque(due if len(due) == entry.brings else ())
            return "" if self._due else "it brings more or fewer entries than its proposal calls for"
        if command and command.name == AMEND:
            return self._proposal(game, step, command)
        if command and command.again and self._due and self._due.popleft() != _unworded(command):
            return "its command or its kept dice are not those that the amendment would play again"
        return ""

    def _proposal(self, game: Game, step: Step, command: Command) -> str:
        seq, draft = step.entry.seq, Draft(game, step.before, step.entry.seq)
        due = carry_out(draft, up_to(self._log, seq - 1), command).proposed
        self._proposed[seq] = list(_commands(draft.steps[1:]))
        if step.entry.events[0].altered(was=due.was, now=due.now) != due:
            return "it misstates which commands its amendment drops, or how many new dice it shows"
        return ""


def _commands(steps: Iterable[Step]) -> Iterable[Command | None]:
    return (step.entry.command and _unworded(step.entry.command) for step in steps)


def _unworded(command: Command) -> Command:
    return evolve(command, line="")

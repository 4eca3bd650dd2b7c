"""The entries of one action, before they are written."""

from datetime import UTC, datetime
from typing import Any, Literal

from attrs import evolve

from deadlog.engine.core.play import NO
from deadlog.engine.core.timeline import Position, Step, advance, rewind
from deadlog.engine.game import ANSWER, REDO, STEP, UNDO, Automatic, Game
from deadlog.events.base import Event
from deadlog.events.campaign import Undone
from deadlog.events.entry import Command, Entry
from deadlog.events.errors import DeadlogError, Refusal
from deadlog.events.formats import FORMAT

# Far more than the longest night; a director that never stops is a fault, not a long game.
MAX_AUTOMATIC = 20_000

_DECLINE = Command(ANSWER, {ANSWER: NO})


class Draft:
    """Decided in memory, so that a refusal at any point writes nothing."""

    def __init__(self, game: Game, position: Position, seq: int) -> None:
        self.game, self.position, self.seq = game, position, seq
        self.steps: list[Step] = []
        self._at = datetime.now(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")

    def entry(self, command: Command | None, events: tuple[Event, ...], **place: Any) -> Entry:
        """`place` is any of its other fields."""
        revision = self.game.revision
        return Entry(
            seq=self.seq,
            format=FORMAT,
            at=self._at,
            revision=revision,
            command=command,
            events=events,
            **place,
        )

    def keep(self, step: Step) -> None:
        self.steps.append(step)
        self.position = step.after
        self.seq += 1

    def add(self, command: Command, *, follows: bool, by: Literal["player", "program"] = "player") -> None:
        choice = self.position.choice
        events, folded = self.game.outcome(self.position, command)
        entry = self.entry(
            command,
            events,
            by=by,
            follows=(choice.seq if choice else 0) if follows else None,
            aside=self.game.is_aside(command),
        )
        self.keep(advance(self.position, entry, folded))

    def withdraw(self, undone: Undone, earlier: Position) -> None:
        args = {"reason": undone.reason} if undone.reason else {}
        command = Command(REDO if undone.redo else UNDO, args, secret=undone.secret)
        entry = self.entry(
            command,
            (undone,),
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

    def make_way(self, command: Command) -> None:
        self.decline_offers(follows=False, by=command)
        if self.steps and self.position.state.question:
            raise Refusal("Answer the offer first: another question follows it.")

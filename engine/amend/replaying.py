"""Playing one old action again, with the dice that it rolled and the answers that were given."""

from contextlib import suppress

from attrs import evolve

from deadlog.engine.amend.answers import OldAnswers
from deadlog.engine.amend.keeping import OldDice, rolls_in
from deadlog.engine.amend.retelling import retold
from deadlog.engine.core.timeline import Step
from deadlog.engine.draft import MAX_AUTOMATIC, Draft
from deadlog.engine.game import ANSWER, CHOOSE, STEP, Automatic
from deadlog.events.classes import record
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal
from deadlog.events.records import Question


@record
class Deed:
    """A command that stands, with its answers and the program's steps after it."""

    command: Command
    steps: list[Step]

    @property
    def seq(self) -> int:
        return self.steps[0].entry.seq

    @property
    def line(self) -> str:
        return line_of(self.steps[0])


def line_of(step: Step) -> str:
    """As typed, or the label of what was picked."""
    command = step.entry.command or Command("")
    if command.name not in (ANSWER, CHOOSE):
        return command.line or command.name
    faces = " ".join(map(str, command.faces))
    label = getattr(step.entry.events[0], "label", "")
    return f"{label} @ {faces}" if faces and faces != label else label or "Enter"


def replay(
    draft: Draft, deed: Deed, command: Command, *, last: bool, corrected: bool = False
) -> list[Question]:
    """Gives the new questions, which got their usual answer. The `last` deed leaves one open instead.

    A Refusal leaves the draft as it was.
    """
    deed = evolve(deed, steps=retold(draft.game, deed.steps))
    used = sum(len(roll.typed) for step in deed.steps for roll in rolls_in(step.entry.events))
    if len(deed.command.faces) > max(used, len(command.faces)):  # typed for rolls that may be made this time
        with suppress(Refusal):
            faces = command.faces + deed.command.faces[len(command.faces) :]
            return _replay(draft, deed, evolve(command, faces=faces), corrected, last)
    return _replay(draft, deed, command, corrected, last)


def _replay(draft: Draft, deed: Deed, command: Command, corrected: bool, last: bool) -> list[Question]:
    trial, old = Draft(draft.game, draft.position, draft.seq), deed.command
    same = not corrected or command.name == ANSWER or (command.name, command.args) == (old.name, old.args)
    dice, answers = OldDice(deed.steps, loosely=not same), OldAnswers(deed.steps[1:])
    assumed = []
    for _ in range(MAX_AUTOMATIC):
        command = dice.deal(trial.game, trial.position, evolve(command, again=deed.seq))
        trial.add(command, follows=True, by="program" if command.name == STEP else "player")
        question, upcoming = trial.position.state.question, trial.game.upcoming(trial.position.state)
        if isinstance(upcoming, Automatic):
            command = Command(STEP, {STEP: upcoming.name})
        elif question and (key := answers.take(trial.position, question)) is not None:
            command = Command(ANSWER, {ANSWER: key})
        elif question is None or last:
            break
        elif question.options:
            assumed.append(question)
            command = Command(ANSWER, {ANSWER: question.default})
        else:
            raise Refusal(f"It would now ask: {question.text}")
    for step in trial.steps:
        draft.keep(step)
    return assumed

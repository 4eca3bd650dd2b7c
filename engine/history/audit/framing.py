"""The claims of an entry's frame, which deciding its command again does not see.

Each function says what is wrong, as the end of a sentence about the entry, or gives nothing.
"""

from deadlog.engine.core.play import NO
from deadlog.engine.core.timeline import Step, follow_undos, is_redo
from deadlog.engine.game import AMEND, ANSWER, CHOOSE, REDO, STEP, UNDO
from deadlog.events.asides import Aside, Forked
from deadlog.events.campaign import Amended, AmendmentProposed, CampaignBegan, QuestionAsked, Undone
from deadlog.events.entry import Command


class Framing:
    """Given every step of a log in order."""

    def __init__(self) -> None:
        self._seal = ""
        self._format = 1
        self._declined = False  # the last thing that a person did was to turn down an offer
        self._undone: list[int] = []
        self._brought = 0  # how many entries of an amendment are still to come

    def fault(self, step: Step) -> str:
        reason = self._fault(step)
        follow_undos(self._undone, step.entry)
        return reason

    def _fault(self, step: Step) -> str:
        entry = step.entry
        previous, self._seal = self._seal, entry.hash
        latest, self._format = self._format, max(1, entry.format)
        if entry.seq == 0 and entry.format < 1:
            return "the first entry must name its format"
        if entry.format < 0 or self._format < latest or (entry.format == 1 and entry.seq):
            return "it names a format that could not have been written there"
        brought, self._brought = self._brought, entry.brings or max(0, self._brought - 1)
        if entry.command is None:
            self._brought = 0
            return _without_command(step, previous)
        if entry.seq == 0:
            return "the first entry has no command"
        if bool(brought) != bool(entry.command.again) or (
            (entry.command.kept or entry.command.counters) and not brought
        ):
            return "only the entries that an amendment brings play an action again, and they all do"
        if brought and (entry.aside or entry.withdraws is not None or entry.command.name == AMEND):
            return "an amendment brings it, yet it is no command to play again"
        if entry.brings:
            self._declined = False
            return _amendment(step, entry.command)
        if entry.command.name == AMEND and not _proposes(step, entry.command):
            return "it proposes an amendment, so it should hold a secret offer of that and nothing else"
        if entry.withdraws is not None:
            self._declined = False
            return _redo(step, self._undone) if is_redo(entry) else _undo(step, entry.command)
        if any(isinstance(event, Undone | Amended | Forked) for event in entry.events):
            return "it records an undo or a fork among a command's events"
        if (entry.by == "program") != (entry.command.name == STEP):
            return f"it is put down to the {entry.by}, who does not give that command"
        if entry.aside:
            return "" if entry.follows is None else "it is an aside, yet it follows a choice"
        if any(isinstance(event, Aside) for event in entry.events):
            return "it holds an aside, yet is not marked as one"
        if brought:
            choice = step.before.choice
            return "" if choice and entry.follows == choice.seq else "it should follow its amendment"
        return self._follows(step, entry.command)

    def _follows(self, step: Step, command: Command) -> str:
        """An entry that follows a choice is undone with it, and one that does not is undone alone."""
        before = step.before
        choice, question = before.choice.seq if before.choice else 0, before.state.question
        answer = command.name == ANSWER
        declines = answer and command.args.get(ANSWER) == NO and bool(question and question.kind == "offer")
        answers_a_gm = bool(
            before.state.setup.gm and before.pending and before.pending.command.name not in (CHOOSE, STEP)
        )
        allowed: set[int | None] = {choice} if command.name == STEP or (answer and answers_a_gm) else {None}
        # Typing a command turns down the open offers on its way, and they all go together.
        if declines:
            allowed.add(None)
        if self._declined and (declines or not answer) and command.name != STEP:
            allowed.add(choice)
        if command.name != STEP:
            self._declined = declines
        if step.entry.follows in allowed:
            return ""
        if choice not in allowed:
            return f"it is a choice of its own, yet claims to follow entry {step.entry.follows}"
        return f"it should follow entry {choice}, the last choice before it"


def _without_command(step: Step, previous: str) -> str:
    entry = step.entry
    only = entry.events[0] if len(entry.events) == 1 else None
    if entry.by != "player" or entry.follows is not None or entry.withdraws is not None:
        return "it has no command, yet its frame speaks of one"
    if entry.seq == 0:
        begins = isinstance(only, CampaignBegan) and not (only.secret or only.rule or entry.aside)
        return "" if begins else "the first entry holds the campaign's setup and nothing else"
    if not (isinstance(only, Forked) and entry.aside):
        return "it has events but no command that could have caused them"
    if (only.entry, only.day, only.seal) != (entry.seq - 1, step.before.state.day, previous):
        return "it marks a fork, but what comes before it is not what was forked"
    return ""


def _proposes(step: Step, command: Command) -> bool:
    match step.entry.events:
        case AmendmentProposed(secret=True, first=first), QuestionAsked(secret=True, question=question):
            alone = step.before.state.setup.gm and not step.before.pending
            return alone and question.kind == "offer" and first == command.args.get("entry")
    return False


def _amendment(step: Step, command: Command) -> str:
    entry, pending = step.entry, step.before.pending
    proposed = pending.events[0] if pending else None
    if not isinstance(proposed, AmendmentProposed):
        return "it amends an entry, and no amendment was on offer"
    due = Amended(first=proposed.first, was=proposed.was, now=proposed.now, secret=not step.public)
    frame = (command.name, entry.withdraws, entry.by, entry.aside, entry.follows)
    if entry.events != (due,) or entry.brings < 0 or frame != (AMEND, due.first, "player", False, None):
        return "its account of the amendment does not match what was offered"
    return ""


def _redo(step: Step, undone: list[int]) -> str:
    entry, choice = step.entry, step.after.choice
    if not (choice and undone and entry.withdraws == undone[-1]):
        return "it is a redo, yet what it withdraws is not the last undo"
    due = Undone(first=undone[-1], what=choice.what, redo=True, secret=choice.secret)
    frame = (entry.command, entry.by, entry.aside, entry.follows)
    if entry.events != (due,) or frame != (Command(REDO, secret=choice.secret), "player", False, None):
        return "its account of the redo does not match what it brings back"
    return ""


def _undo(step: Step, command: Command) -> str:
    entry, before = step.entry, step.before
    undone = entry.events[0] if len(entry.events) == 1 else None
    if not isinstance(undone, Undone) or command.name != UNDO or entry.aside or entry.follows is not None:
        return "it withdraws entries, so it should hold an undo and nothing else"
    if undone.lapsed and before.pending:
        action = before.pending.command
        due = Undone(
            first=before.pending.seq,
            what=action.line or undone.what,
            lapsed=True,
            secret=action.secret,
        )
    elif before.choice and not undone.lapsed:
        choice = before.choice
        due = Undone(first=choice.seq, what=choice.what, reason=undone.reason, secret=choice.secret)
    else:
        return "it is an undo, and there was nothing to undo"
    if entry.withdraws != due.first:
        return f"it withdraws entry {entry.withdraws}, where an undo would withdraw entry {due.first}"
    same_reason = command.args.get("reason", "") == undone.reason
    if undone != due or not same_reason or (entry.by == "program") != undone.lapsed:
        return "its account of the undo does not match what it withdraws"
    return ""

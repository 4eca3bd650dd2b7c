"""An amendment is proposed by one entry, which logs what the GM was shown, and made by accepting it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from attrs import evolve

from deadlog.engine.amend.keeping import rolls_in
from deadlog.engine.amend.replaying import Deed, line_of, replay
from deadlog.engine.core.play import NO
from deadlog.engine.core.reducers import Mismatch
from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import Position, Step, advance, rewind, walk
from deadlog.engine.draft import Draft
from deadlog.engine.game import AMEND, ANSWER, STEP, YES
from deadlog.events.campaign import Amended, AmendmentProposed, QuestionAsked
from deadlog.events.classes import record
from deadlog.events.codec import from_plain, to_plain
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal
from deadlog.events.log import Log
from deadlog.events.records import Json, Option, Question

_OPTIONS = (Option(YES, "Amend"), Option(NO, "No"))

# What a later command's line means in the amended state: `all` may be other people, and `axe` another axe.
Reader = Callable[[Deed, State], Mapping[str, Json]]


@record
class Plan:
    """What an amendment would do."""

    old: Deed
    amended: Amended
    new: Sequence[Step]  # in place of `old`
    later: Sequence[Deed]
    again: Sequence[Step]  # all that is played after `new`
    dropped: Sequence[tuple[Deed, str]]  # each with the refusal that it would meet
    assumed: Sequence[tuple[Deed, Question]]
    readings: dict[str, Json | str]  # by entry, what a line now reads as: other arguments, or a refusal
    before: Position
    after: Position

    @property
    def new_dice(self) -> int:
        before, after = self.before.state, self.after.state
        return after.dice + after.secret_dice - before.dice - before.secret_dice

    @property
    def proposed(self) -> AmendmentProposed:
        return AmendmentProposed(
            first=self.old.seq,
            was=self.amended.was,
            now=self.amended.now,
            dropped=tuple(deed.seq for deed, _ in self.dropped),
            new_dice=self.new_dice,
            secret=True,
        )


def propose(
    draft: Draft,
    log: Log,
    seq: int,
    correction: tuple[int, ...] | Callable[[Position], Command],
    line: str,
    read: Reader,
    preview: Callable[[Plan], str],
) -> None:
    """The correction is new faces, or reads a new command or answer where the old one was given."""
    asking = Command(AMEND, line=line, secret=True)
    draft.make_way(asking)
    if draft.position.state.question:
        raise Refusal("Answer the question first, or `undo` the command that asks it.")
    if not 0 <= seq < draft.seq - len(draft.steps):
        raise Refusal(f"There is no entry {seq}. `amend` alone lists the latest.")
    steps = [*_steps_around(log, seq), *draft.steps]
    old, *later = _deeds(steps, _standing_for(steps, seq))
    if callable(correction):
        with _back_at(old):
            command = correction(old.steps[0].before)
        if draft.game.is_aside(command):
            raise Refusal(f"`{command.name}` is an aside, so it cannot take the place of a command.")
        if command.name != ANSWER and (pending := old.steps[0].before.pending):
            old, *later = _deeds(steps, pending.seq)
    else:
        if (seq := _where_faces_go(old)) != old.seq:
            old, *later = _deeds(steps, seq)
        command = _with_faces(old.command, correction)
    plan = _carry_out(Draft(draft.game, draft.position, draft.seq), [old, *later], command, line, read)
    offer = QuestionAsked(question=Question(preview(plan), "offer", _OPTIONS, NO), secret=True)
    args = {"entry": old.seq, "command": to_plain(command), "revision": draft.game.revision}
    args |= {"readings": plan.readings} if plan.readings else {}
    entry = draft.entry(evolve(asking, args=args), (plan.proposed, offer))
    choice = draft.position.choice if draft.steps else None
    draft.keep(advance(draft.position, evolve(entry, follows=choice.seq if choice else None)))


def carry_out(draft: Draft, log: Log, proposal: Command) -> Plan:
    def read(deed: Deed, _: State) -> Mapping[str, Json]:
        reading = proposal.args.get("readings", {}).get(str(deed.seq), deed.command.args)
        if isinstance(reading, str):
            raise Refusal(reading)
        return dict(reading)

    deeds = deeds_from(log, proposal.args["entry"])
    return _carry_out(draft, deeds, from_plain(proposal.args["command"], Command), proposal.line, read)


@contextmanager
def _back_at(deed: Deed) -> Iterator[None]:
    """A correction is refused for how things stood then, which may not be how they stand now."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"At entry {deed.seq}: {refusal}") from refusal


def _steps_around(log: Log, seq: int) -> list[Step]:
    """All from entry `seq` on, after those of the action that stands just before it, which it may answer."""
    steps: list[Step] = []
    for step in walk(log):
        if step.entry.seq >= seq:
            steps.append(step)
        elif _stands(step):
            steps = [*steps, step] if step.before.pending else [step]
    return steps


def _stands(step: Step) -> bool:
    return not (step.withdrawn or step.entry.aside) and step.entry.withdraws is None


def _standing_for(steps: Iterable[Step], seq: int) -> int:
    """A GM remembers a command by its old number after an amendment has played it again."""
    copies = {seq}
    for step in steps:
        entry, command = step.entry, step.entry.command
        if entry.seq == seq or (command and command.again in copies and _opens(step, command)):
            if not step.withdrawn:
                return entry.seq
            copies.add(entry.seq)
    return seq


def _opens(step: Step, command: Command) -> bool:
    """An answer does so only when it was the thing corrected."""
    return command.name not in (ANSWER, STEP) or bool(command.counters)


def _where_faces_go(deed: Deed) -> int:
    """An entry that rolled nothing stands for the dice that it asked for, or else for its whole action."""
    step = deed.steps[0]
    asked, pending = step.after.state.question, step.before.pending
    if rolls_in(step.entry.events):
        return deed.seq
    if asked and asked.kind == "dice":
        return deed.steps[1].entry.seq
    return pending.seq if pending else deed.seq


def _with_faces(command: Command, faces: tuple[int, ...]) -> Command:
    words, at, old = command.line.rpartition("@")
    words = words.rstrip() if at and old.replace(",", "").replace(" ", "").isdigit() else command.line
    line = f"{words} @ {' '.join(map(str, faces))}" if words and command.name != ANSWER else ""
    return Command(command.name, command.args, faces, command.secret, line)


def deeds_from(log: Log, seq: int | None = None) -> list[Deed]:
    """Those that stand from entry `seq` on, or all of them. Earlier proposals are not played again."""
    return _deeds(walk(log), seq)


def _deeds(steps: Iterable[Step], seq: int | None) -> list[Deed]:
    deeds: list[Deed] = []
    for step in steps:
        entry, command = step.entry, step.entry.command
        if entry.seq == seq and (reason := _unamendable(step)):
            raise Refusal(f"Entry {seq} {reason}.")
        if entry.seq < (seq or 0) or not (command and _stands(step)):
            continue
        if deeds and command.name in (ANSWER, STEP):
            deeds[-1].steps.append(step)
        else:
            deeds.append(Deed(command, [step]))
    return [deed for deed in deeds if deed.command.name not in (AMEND, STEP)]


def _unamendable(step: Step) -> str:
    entry, pending = step.entry, step.before.pending
    if entry.aside:
        return "is an aside, which no rule reads. Write a new one"
    if entry.command is None:
        return "begins the campaign, and is no command"
    action = pending.command if pending else entry.command
    if entry.withdraws is not None or action.name == AMEND:
        return "is an undo, a redo or an amendment. Amend the command itself"
    if step.withdrawn:
        return "has been withdrawn. `amend` alone lists the entries that stand"
    if entry.command.name == STEP:
        return "is one of the program's own steps. Amend the choice that led to it"
    return ""


def _carry_out(draft: Draft, deeds: Sequence[Deed], command: Command, line: str, read: Reader) -> Plan:
    old, *later = deeds
    before, pending = draft.position, old.steps[0].before.pending
    state = before.state
    if pending:
        command = evolve(command, counters=(state.dice, state.secret_dice))
    secret = pending.command.secret if pending else old.command.secret and command.secret
    amended = Amended(first=old.seq, was="", now="", secret=secret)
    entry = evolve(
        draft.entry(Command(AMEND, secret=True, line=line), (amended,)), withdraws=old.seq, brings=1
    )
    draft.keep(rewind(before, entry, old.steps[0].before))
    try:
        with _back_at(old):
            assumed = [(old, asked) for asked in replay(draft, old, command, last=not later, corrected=True)]
    except Mismatch as error:
        raise Refusal(
            f"Entry {old.seq} comes in the middle of a roll. Amend the command before it."
        ) from error
    new, dropped = draft.steps[1:], []
    readings: dict[str, Json | str] = {}

    def reread(deed: Deed) -> Command:
        try:
            args = dict(read(deed, draft.position.state))
        except Refusal as refusal:
            readings[str(deed.seq)] = str(refusal)
            raise
        readings.update({str(deed.seq): args} if args != deed.command.args else {})
        return evolve(deed.command, args=args, faces=())

    for deed in later:
        try:
            assumed += [(deed, asked) for asked in replay(draft, deed, reread(deed), last=deed is later[-1])]
        except Refusal as refusal:
            dropped.append((deed, str(refusal)))
    action = f"{pending.command.line}: " if pending and pending.command.line else ""
    amended = amended.altered(was=action + old.line, now=action + line_of(new[0]))
    entry = evolve(entry, events=(amended,), brings=len(draft.steps) - 1)
    draft.steps[0] = evolve(draft.steps[0], entry=entry)
    again = draft.steps[1 + len(new) :]
    return Plan(old, amended, new, later, again, dropped, assumed, readings, before, draft.position)

"""What an amendment would do, as the words of its offer."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from deadlog.cli.render.history.comparing import by_owner
from deadlog.cli.render.narration import tell
from deadlog.cli.terminal.output import Styled, shorten
from deadlog.engine.amend.amending import Plan
from deadlog.engine.amend.keeping import rolls_in
from deadlog.engine.amend.replaying import Deed, line_of
from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import Step
from deadlog.engine.history.explain.compare import differences
from deadlog.engine.mechanics.clock import time_of_day
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.text.names import counted
from deadlog.events.records import Question

_MOST_ROLLS, _MOST_DEEDS, _LATEST = 4, 2, 12


def latest_lines(deeds: Sequence[Deed]) -> Iterator[Styled]:
    """The last few commands by their entries, each with the answers to it."""
    for deed in deeds[-_LATEST:]:
        answers = (step for step in deed.steps[1:] if step.entry.by == "player")
        rest = "".join(f"  > {step.entry.seq}: {shorten(_answer(step), 30)}" for step in answers)
        yield [("bold", f"{deed.seq:>4}  "), ("", deed.line), ("dim", rest)]
    yield (
        "`amend ENTRY @ FACES` or `amend ENTRY COMMAND` corrects one."
        if deeds
        else "Nothing has been done yet."
    )


def _answer(step: Step) -> str:
    """Dice that were left to the program are known by their faces."""
    asked, faces = step.before.state.question, [roll.faces for roll in rolls_in(step.entry.events)]
    if asked and asked.kind == "dice" and faces and step.entry.command and not step.entry.command.faces:
        return "rolled " + " ".join(str(face) for some in faces for face in some)
    return line_of(step)


def preview(plan: Plan, rules: Ruleset) -> str:
    """Its last row is the question."""
    return "\n".join([*_rows(plan, rules), f"Amend entry {plan.old.seq}?"])


def _rows(plan: Plan, rules: Ruleset) -> Iterator[str]:
    yield f'Entry {plan.old.seq}: "{plan.amended.was}" becomes "{plan.amended.now}".'
    yield from _was_and_now(plan.old.steps, plan.new, rules, "  ")
    if stand := len(plan.later) - len(plan.dropped):
        dice = "stands, with the dice that it" if stand == 1 else "stand, with the dice that they"
        yield f"{counted(stand, 'later command')} {dice} rolled."
    yield from _fallen_otherwise(plan, rules)
    if plan.dropped:
        count = len(plan.dropped)
        yield f"{counted(count, 'later command')} no longer {'applies' if count == 1 else 'apply'}:"
        yield from (f"  {deed.seq} {deed.line}: {reason}" for deed, reason in plan.dropped)
    if plan.assumed:
        yield "What was never asked gets its usual answer:"
    for deed, question in plan.assumed:
        label = next(option.label for option in question.options if option.key == question.default)
        yield f"  {deed.seq} {_gist(question)} > {label}"
    if plan.new_dice:
        yield f"The program rolls {counted(plan.new_dice, 'new die', 'new dice')}. The audit lists this look."
    changes = list(by_owner(differences(*_ends(plan)), rules))
    yield "What would change:" if changes else "No sheet or store would change."
    yield from (f"  {owner}: {words}" for owner, words in changes)
    if (then := _when(plan.after.state)) != (now := _when(plan.before.state)):
        yield f"It would be {then}, in place of {now}."
    if asked := plan.after.state.question:
        yield f"You would then be asked: {_gist(asked)}"


def _was_and_now(old: Sequence[Step], new: Sequence[Step], rules: Ruleset, indent: str) -> Iterator[str]:
    was, now = _rolls(old, rules), _rolls(new, rules)
    for title, rolls, others in (("Was", was, now), ("Now", now, was)):
        changed = [roll for roll in rolls if roll not in others]
        yield from (f"{indent}{title}: {roll}" for roll in changed[:_MOST_ROLLS])
        if changed[_MOST_ROLLS:]:
            yield f"{indent}{title}: {counted(len(changed) - _MOST_ROLLS, 'more roll')}"


def _fallen_otherwise(plan: Plan, rules: Ruleset) -> Iterator[str]:
    """A command that stands may yet make other rolls, or fail where it passed."""
    played: dict[int, list[Step]] = {}
    for step in plan.again:
        played.setdefault(step.entry.command.again if step.entry.command else 0, []).append(step)
    changed = [
        deed
        for deed in plan.later
        if deed.seq in played and _results(deed.steps) != _results(played[deed.seq])
    ]
    for deed in changed[:_MOST_DEEDS]:
        yield f"  {deed.seq} {deed.line}: it goes another way."
        yield from _was_and_now(deed.steps, played[deed.seq], rules, "    ")
    if rest := [str(deed.seq) for deed in changed[_MOST_DEEDS:]]:
        yield f"  Others that go another way: {', '.join(rest)}"


def _results(steps: Sequence[Step]) -> list[object]:
    rolls = (roll for step in steps for roll in rolls_in(step.entry.events) if not roll.quiet)
    return [(roll.who, roll.faces, getattr(roll, "outcome", "")) for roll in rolls]


def _ends(plan: Plan) -> Iterator[State]:
    """Before and after, each with the foes whose bodies have since been cleared away."""
    old = [step for deed in (plan.old, *plan.later) for step in deed.steps]
    for steps, end in ((old, plan.before.state), ((*plan.new, *plan.again), plan.after.state)):
        cast = {who.id: who for step in steps for who in step.after.state.characters.values()}
        dead = {key: who for key, who in cast.items() if who.fate and key not in end.characters}
        yield evolve(end, characters={**end.characters, **dead})


def _when(state: State) -> str:
    if state.fight and (acting := state.characters.get(state.fight.acting)):
        return f"{acting.name}'s turn in round {state.fight.round}"
    return f"day {state.day} at {time_of_day(state.clock)}"


def _gist(question: Question) -> str:
    """Its last row. A scene's has none, since the story before it asks."""
    return question.text.rpartition("\n")[2] or "What now?"


def _rolls(steps: Sequence[Step], rules: Ruleset) -> list[str]:
    lines = (line for step in steps for line in tell(step, rules, gm=True, detail=True))
    return [line.text for line in lines if getattr(line.event, "faces", ())]

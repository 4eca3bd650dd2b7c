"""What an amendment would do, as the words of its offer."""

from collections.abc import Iterator, Sequence

from deadlog.cli.render.history.comparing import by_owner
from deadlog.cli.render.narration import tell
from deadlog.cli.terminal.output import Styled, shorten
from deadlog.engine.amend.amending import Plan
from deadlog.engine.amend.replaying import Deed, line_of
from deadlog.engine.core.timeline import Step
from deadlog.engine.history.explain.compare import differences
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.text.names import counted
from deadlog.events.records import Question

_MOST_ROLLS, _LATEST = 4, 12


def latest_lines(deeds: Sequence[Deed]) -> Iterator[Styled]:
    """The last few commands by their entries, each with the answers to it."""
    for deed in deeds[-_LATEST:]:
        answers = (step for step in deed.steps[1:] if step.entry.by == "player")
        rest = "".join(f"  > {step.entry.seq}: {shorten(line_of(step), 30)}" for step in answers)
        yield [("bold", f"{deed.seq:>4}  "), ("", deed.line), ("dim", rest)]
    yield (
        "`amend ENTRY @ FACES` or `amend ENTRY COMMAND` corrects one."
        if deeds
        else "Nothing has been done yet."
    )


def preview(plan: Plan, rules: Ruleset) -> str:
    """Its last row is the question."""
    return "\n".join([*_rows(plan, rules), f"Amend entry {plan.old.seq}?"])


def _rows(plan: Plan, rules: Ruleset) -> Iterator[str]:
    yield f'Entry {plan.old.seq}: "{plan.amended.was}" becomes "{plan.amended.now}".'
    was, now = _rolls(plan.old.steps, rules), _rolls(plan.new, rules)
    for title, rolls, others in (("Was", was, now), ("Now", now, was)):
        changed = [roll for roll in rolls if roll not in others]
        yield from (f"  {title}: {roll}" for roll in changed[:_MOST_ROLLS])
        if changed[_MOST_ROLLS:]:
            yield f"  {title}: {counted(len(changed) - _MOST_ROLLS, 'more roll')}"
    if stand := plan.later - len(plan.dropped):
        dice = "stands, with the dice that it" if stand == 1 else "stand, with the dice that they"
        yield f"{counted(stand, 'later command')} {dice} rolled."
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
    changes = list(by_owner(differences(plan.before.state, plan.after.state), rules))
    yield "What would change:" if changes else "No sheet or store would change."
    yield from (f"  {owner}: {words}" for owner, words in changes)
    if asked := plan.after.state.question:
        yield f"You would then be asked: {_gist(asked)}"


def _gist(question: Question) -> str:
    """Its last row. A scene's has none, since the story before it asks."""
    return question.text.rpartition("\n")[2] or "What now?"


def _rolls(steps: Sequence[Step], rules: Ruleset) -> list[str]:
    lines = (line for step in steps for line in tell(step, rules, gm=True, detail=True))
    return [line.text for line in lines if getattr(line.event, "faces", ())]

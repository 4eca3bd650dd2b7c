"""Changed numbers, several to a line."""

from collections.abc import Callable, Sequence

from attrs import evolve

from deadlog.cli.render.narration.rolls import capital, word_parts
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.events import characters, world
from deadlog.events.base import Change
from deadlog.events.classes import record


@record
class Shift:
    owner: str  # a name; nobody's for the stores and the sanctuary
    label: str
    before: int
    after: int
    event: Change

    @property
    def figures(self) -> str:
        return f"{self.before} -> {self.after}"


def label(rules: Ruleset, key: str) -> str:
    """A pool, score or skill as the rulebook spells it."""
    return rules.labels.get(key) or capital(key.replace("_", " "))


def shift(event: Change, rules: Ruleset, name: Callable[[str], str]) -> Shift | None:
    """None for a change that is not a number on a sheet or in the stores."""
    match event:
        case characters.PoolChange(who=who, pool=key) | characters.ScoreChanged(who=who, score=key):
            what = label(rules, key)
        case (
            characters.AttributeChanged(who=who, attribute=key) | characters.SkillChanged(who=who, skill=key)
        ):
            what = label(rules, key)
        case characters.MaximumChanged(who=who):
            what = f"maximum {label(rules, event.pool)}"
        case characters.BondChanged(who=who):
            what = f"{rules.labels.get('bond', 'bond')} with {name(event.other)}"
        case world.StoreChange(store=key) | world.SanctuaryChange(work=key):
            who, what = "", "Meals" if key == "food" else capital(key)
        case world.ComplicationsChanged():
            who, what = "", "GM's Complication Points"
        case _:
            return None
    return Shift(who and name(who), what, event.before, event.after, event)


def word_shifts(shifts: Sequence[Shift], *, parts: bool) -> list[tuple[str, Change]]:
    """One line for each cause and person, or one for all where the same thing befell several."""
    by_cause: dict[tuple[bool, str], dict[str, list[Shift]]] = {}
    for one in shifts:
        own = by_cause.setdefault((one.event.secret, one.event.cause), {}).setdefault(one.owner, [])
        runs_on = own and own[-1].label == one.label and own[-1].after == one.before
        if runs_on and not (parts and (one.owner or one.event.parts or own[-1].event.parts)):
            own[-1] = evolve(own[-1], after=one.after)
        else:
            own.append(one)
    lines = []
    for (_, cause), by_owner in by_cause.items():
        every = [one for own in by_owner.values() for one in own]
        summed = parts and any(one.event.parts for one in every)
        if len(by_owner) == len(every) > 1 and len({one.label for one in every}) == 1 and not summed:
            people = ", ".join(f"{one.owner} {one.figures}" for one in every)
            lines.append((f"{capital(every[0].label)}: {people}{_because(cause)}", every[0].event))
            continue
        for owner, own in by_owner.items():
            text = ", ".join(f"{one.label} {one.figures}" for one in own)
            sums = next((one.event.parts for one in own if one.event.parts), ()) if parts else ()
            why = ": ".join(filter(None, (cause, word_parts(sums).removeprefix("+"))))
            lines.append((f"{owner}{': ' * bool(owner)}{text}{_because(why)}", own[0].event))
    return lines


def _because(cause: str) -> str:
    return f" ({cause})" if cause else ""

"""From a result back to the choice and the dice behind it, using only what the reader may see."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from deadlog.engine.core.secrecy import line_shown, names_the_hidden
from deadlog.engine.core.timeline import Step, walk
from deadlog.engine.game import ANSWER
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.events import campaign, characters, fights, world
from deadlog.events.base import Change, DiceEvent, Event
from deadlog.events.classes import record
from deadlog.events.log import Log
from deadlog.events.records import Character
from deadlog.events.rolls import Checked, Rolled

MOST_CAUSES = 10

_SEAMS = (fights.TurnBegan, fights.RoundBegan, campaign.TimePassed, campaign.DayBegan, campaign.Chose)
_RESULTS = (
    characters.PoolChange,
    characters.Died,
    world.StoreChange,
    world.SanctuaryChange,
    world.Scavenged,
)
# What a person did, or went without, on the way to a result.
_MEANS = (
    Rolled,
    characters.AbilityUsed,
    characters.PoolChange,
    characters.InfectionChecked,
    campaign.Overridden,
    campaign.QuestionAnswered,
    fights.Attacked,
    world.Scavenged,
    world.StoresSpent,
)


@record
class Fact:
    step: Step
    event: Event


@record
class Action:
    """A command up to one of its entries. Each question that it stopped at began another entry."""

    steps: tuple[Step, ...]
    choice: str  # what a person chose; for one of the program's steps, the last choice before it
    gm: bool

    @property
    def step(self) -> Step:
        return self.steps[-1]

    @property
    def facts(self) -> list[Fact]:
        return [Fact(step, event) for step in self.steps for event in step.events(gm=self.gm)]


@record
class Link:
    """One action, cut down to the facts that matter to the question."""

    action: Action
    facts: tuple[Fact, ...]


def actions(log: Log, *, gm: bool, everything: bool = False) -> Iterator[Action]:
    """One for each entry that stands, or with `everything` for the withdrawn ones and the undos too."""
    standing = withdrawn = Action((), "", gm)
    for step in walk(log):
        entry = step.entry
        if entry.aside or entry.withdraws is not None:
            withdrawn = standing if entry.withdraws is not None else withdrawn
            if entry.aside or everything:
                yield Action((step,), "", gm)
        elif step.withdrawn:
            withdrawn = _next(withdrawn, step)
            if everything:
                yield withdrawn
        else:
            standing = withdrawn = _next(standing, step)
            yield standing


def _next(last: Action, step: Step) -> Action:
    command = step.entry.command
    if command and command.name == ANSWER:
        return Action((*last.steps, step), last.choice, last.gm)
    keeps = step.entry.by == "program" or not (last.gm or step.public)
    return Action((step,), last.choice if keeps else _choice(step, last.gm), last.gm)


def _choice(step: Step, gm: bool) -> str:
    command, events = step.entry.command, step.events(gm=gm)
    if events and isinstance(events[0], campaign.Chose):
        return events[0].label
    if command is None or gm:
        return (command.line or command.name) if command else ""
    if command.secret or names_the_hidden(command, step.before.state):
        return ""
    return line_shown(command, step.before.state, step.entry.events)


def _who(event: Event) -> str:
    return str(getattr(event, "who", ""))


def link_to(action: Action, result: Event) -> Link:
    """The result with what led up to it."""
    facts = action.facts
    index = next(index for index, fact in enumerate(facts) if fact.event is result)
    return Link(action, (*_causes(facts[:index], result)[-MOST_CAUSES:], facts[index]))


def link_around(action: Action, roll: DiceEvent) -> Link:
    """A roll with what led up to it and what came of it."""
    facts = action.facts
    index = next(index for index, fact in enumerate(facts) if fact.event is roll)
    sequel: list[Fact] = []
    for fact in facts[index + 1 :]:
        if isinstance(fact.event, (*_SEAMS, fights.Attacked)):
            break
        if isinstance(fact.event, Rolled) and (sequel or _who(fact.event) != _who(roll)):
            break
        if not isinstance(fact.event, campaign.Tallied | campaign.Narrated | campaign.QuestionAsked):
            sequel.append(fact)
    return Link(action, (*link_to(action, roll).facts, *sequel[:MOST_CAUSES]))


def _causes(earlier: Sequence[Fact], result: Event) -> list[Fact]:
    """The log keeps events in order but not what caused which, so this goes by who and by what is near."""
    who = _who(result)
    start = len(earlier)
    while start and not isinstance(earlier[start - 1].event, (*_SEAMS, fights.Attacked)):
        start -= 1
    opener = earlier[start - 1].event if start else None
    if isinstance(opener, fights.Attacked) and who in (opener.who, opener.target):
        blow = earlier[start - 1 :]
        helpers = _stepping_in([*(fact.event for fact in blow), result])
        return [
            fact
            for fact in blow
            if id(fact.event) in helpers
            or (_is_means(fact.event) and _who(fact.event) in ("", opener.who, opener.target))
        ]
    near: list[Fact] = []
    for fact in reversed(earlier[start:]):
        event = fact.event
        if isinstance(event, _RESULTS) and not _leads_to(event, result):
            if near or not isinstance(event, Change) or event.cause != getattr(result, "cause", None):
                break
        elif _is_means(event):
            near.insert(0, fact)
    events = [fact.event for fact in near]
    helpers = _stepping_in([*events, result], who)
    return [fact for fact in near if id(fact.event) in helpers or _bears_on(fact.event, result, events)]


def _stepping_in(events: Sequence[Event], who: str = "") -> set[int]:
    """The `id` of each check made between somebody's dice and their amending, to help or hinder."""
    checks = [event for event in events if isinstance(event, Checked)]
    found: set[int] = set()
    for at, amended in enumerate(checks):
        if not amended.faces and who in ("", amended.who):
            own = [index for index in range(at) if checks[index].who == amended.who]
            found.update(map(id, checks[own[-1] + 1 : at] if own else ()))
    return found


def _bears_on(event: Event, result: Event, near: Sequence[Event]) -> bool:
    who, whose = _who(result), _who(event)
    rollers = [_who(roll) for roll in near if isinstance(roll, Rolled)]
    if not whose:
        rules = {result.rule, *(part.rule for part in getattr(result, "parts", ()))}
        return not isinstance(event, Rolled) or event.rule in rules
    if who and (whose in (who, getattr(result, "attacker", "")) or who in rollers):
        return whose in (who, getattr(result, "attacker", ""))
    # The stores gain by somebody's work, and a patient by somebody's care.
    tried = any(isinstance(check, Checked) and check.who == whose for check in near)
    helped = event.rule == result.rule or (tried and (not who or isinstance(result, characters.Healed)))
    return helped and whose == next(filter(None, reversed(rollers)), whose)


def _is_means(event: Event) -> bool:
    if isinstance(event, campaign.QuestionAnswered):
        return not event.declined
    return isinstance(event, _MEANS)


def _leads_to(event: Event, result: Event) -> bool:
    """Whether an earlier result is a step toward this one: points paid for it, or the wound behind it."""
    if isinstance(event, world.Scavenged):
        return isinstance(result, world.StoresGained)
    if isinstance(event, world.StoresSpent):
        return isinstance(result, world.Built | characters.Healed)
    if _who(event) != _who(result) or not isinstance(event, characters.PoolChange):
        return False
    if isinstance(result, characters.PoolChange):
        pays = isinstance(event, characters.PointsSpent | characters.Exerted)
        return event.pool != result.pool and (
            pays or (type(event), event.cause) == (type(result), result.cause)
        )
    return not isinstance(result, Change) and not isinstance(event, characters.Healed | characters.Rested)


def infections(step: Step, rules: Ruleset, *, gm: bool) -> Iterator[tuple[Character, Event]]:
    """Who became infected in this entry, as far as the reader knows, and the event that says so."""
    before, after = step.before.view(gm=gm).characters, step.after.view(gm=gm).characters
    told = set()
    for event in step.events(gm=gm):
        if isinstance(event, characters.Joined | characters.Revealed):
            who = event.character
        elif isinstance(event, characters.ConditionGained) and event.who in after:
            who = evolve(after[event.who], conditions={event.condition.id: event.condition})
        else:
            continue
        if who.hostile or who.id in told or not rules.health.vitals(who).infected:
            continue
        if who.id not in before or not rules.health.vitals(before[who.id]).infected:
            told.add(who.id)
            yield after.get(who.id, who), event

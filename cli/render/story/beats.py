"""The entries that stand, each within one day, as one edition may see them."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from deadlog.cli.render.narration import Line, tell
from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import Step, advance, walk
from deadlog.engine.game import CHOOSE
from deadlog.engine.history.moments import no_such_session
from deadlog.engine.history.standing import in_story_order
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.rulesets import ruleset
from deadlog.events.base import Event
from deadlog.events.campaign import Chose, DayBegan, QuestionAnswered, SessionEnded
from deadlog.events.characters import Joined
from deadlog.events.classes import record
from deadlog.events.errors import Refusal
from deadlog.events.fights import FightBegan
from deadlog.events.log import Log

_CLERICAL = ("plan", "go-on")


@record
class Beat:
    """An entry, or the part of one that lies on one side of a dawn or of a game session's end."""

    step: Step
    part: int
    gm: bool
    before: State
    view: State  # after it. An aside made in a withdrawn stretch has the state that stands
    fights: int = 0  # how many this edition had seen begin before it

    @property
    def events(self) -> Sequence[Event]:
        return self.step.events(gm=self.gm)

    @property
    def rules(self) -> Ruleset:
        return ruleset(self.view.setup.rules)

    @property
    def day(self) -> int:
        return self.view.day

    @property
    def session(self) -> int:
        return self.before.session

    @property
    def is_undo(self) -> bool:
        return self.step.entry.withdraws is not None

    @property
    def story(self) -> Sequence[Event]:
        """Less the filling in of forms: making a survivor, and finding one's way through a menu."""
        pending = None if self.step.entry.aside or self.is_undo else self.step.before.pending
        command = pending.command if pending else self.step.entry.command
        if command and command.name == "create":
            return [event for event in self.events if isinstance(event, Joined)]
        if command and command.args.get("option") in _CLERICAL and command.name == CHOOSE:
            return [event for event in self.events if not isinstance(event, Chose | QuestionAnswered)]
        return self.events

    def name(self, who: str) -> str:
        return self.step.name(who, gm=self.gm)

    def is_foe(self, who: str) -> bool:
        known = self.before.characters.get(who) or self.view.characters.get(who)
        return known is None or known.hostile

    def told(self, *, detail: bool = False, only: Sequence[Event] | None = None) -> list[Line]:
        step = self.step if only is None else self._narrowed(only)
        lines = tell(step, self.rules, gm=self.gm, detail=detail)
        return [part for line in lines for part in self._question_apart(line)]

    def _question_apart(self, line: Line) -> tuple[Line, ...]:
        """A question often sets a scene, so it reads as prose above its answer."""
        asked, event = self.before.question, line.event
        if not (asked and isinstance(event, QuestionAnswered) and line.kind == "choice"):
            return (line,)
        return Line(asked.text, "prose", event), Line(f"> {event.label}", "choice", event)

    def _narrowed(self, events: Sequence[Event]) -> Step:
        step = evolve(self.step, entry=evolve(self.step.entry, events=tuple(events)), public=events)
        # Somebody who comes and goes within the entry must keep their name.
        passing = {
            event.who: event.character
            for event in self.events
            if isinstance(event, Joined) and event.who not in self.view.characters
        }
        if not passing:
            return step
        before = step.before.view(gm=self.gm)
        before = evolve(before, characters={**passing, **before.characters})
        return evolve(step, before=evolve(step.before, state=before, seen=before))


def beats(log: Log, *, gm: bool, withdrawn: bool = False, session: int | None = None) -> Iterator[Beat]:
    """An entry that this edition sees nothing of leaves no trace. Undos are kept."""
    standing, fights, found = State(), 0, False
    steps = walk(log)
    for whole in steps if withdrawn else in_story_order(steps, lambda step: step.entry, log.undos()):
        for part, step in enumerate(_parts(whole, gm)):
            if not (events := step.events(gm=gm)):
                continue
            if step.entry.aside or step.entry.withdraws is not None:
                beat = Beat(step, part, gm, standing, standing, fights)
            else:
                beat = Beat(step, part, gm, step.before.view(gm=gm), step.after.view(gm=gm), fights)
            if not whole.withdrawn:
                standing = beat.view
                fights += sum(isinstance(event, FightBegan) for event in events)
            if session in (None, beat.session):
                found = True
                yield beat
    if session == standing.session and not found:
        raise Refusal(f"Nothing has happened in game session {session} yet.")
    if session is not None and not found:
        raise no_such_session(session, standing.session)


def _parts(step: Step, gm: bool) -> Iterator[Step]:
    events = step.entry.events
    cuts = {
        index + isinstance(event, SessionEnded)
        for index, event in enumerate(events)
        if isinstance(event, DayBegan | SessionEnded) and (gm or not event.secret)
    } - {0, len(events)}
    if not cuts:
        yield step
        return
    position, start = step.before, 0
    for end in (*sorted(cuts), len(events)):
        part = advance(position, evolve(step.entry, events=events[start:end]))
        yield evolve(part, withdrawn=step.withdrawn)
        position, start = part.after, end

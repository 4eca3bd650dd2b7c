"""A rulebook and a director together: everything that decides what a command does."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from typing import Protocol

from attrs import evolve

from deadlog.engine.core.arguments import run_verb
from deadlog.engine.core.faces import fitted
from deadlog.engine.core.facts import happenings
from deadlog.engine.core.play import NO, Play
from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import Pending, Position
from deadlog.engine.core.verbs import Verb
from deadlog.engine.homebrew import behaviours
from deadlog.engine.mechanics import turn_order
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.storage.revisions import revision
from deadlog.engine.text.words import Words, option
from deadlog.events.base import Event
from deadlog.events.campaign import Chose, QuestionAnswered, QuestionAsked
from deadlog.events.classes import record
from deadlog.events.entry import Command
from deadlog.events.errors import Refusal, did_you_mean
from deadlog.events.records import Option, Setup, Tone

ANSWER, CHOOSE, STEP, UNDO, REDO = "answer", "choose", "step", "undo", "redo"
AMEND, YES = "amend", "yes"


@record(eq=False)
class Pick:
    """One option of a menu."""

    key: str
    label: Words
    act: Callable[[Play], None]
    tone: Tone = ""


@record(eq=False)
class Menu:
    """A decision that follows from state. It is not logged; the option that is chosen is."""

    id: str  # what kind of decision it is
    wording: str | Callable[[], str]  # a long one is made only if somebody reads it
    picks: Sequence[Pick]
    default: str
    hint: str = ""  # teaches play; shown the first time this kind of menu comes up
    topic: str = ""  # what a script is told that it is about, where `id` is too particular
    forecast: Callable[[], str] | None = None  # for the screen alone, and so worked out only when shown

    @cached_property
    def text(self) -> str:
        return self.wording if isinstance(self.wording, str) else self.wording()

    @cached_property
    def options(self) -> list[Option]:
        return [option(pick.key, pick.label, pick.tone) for pick in self.picks]


@record(eq=False)
class Automatic:
    """Something that the program does next by itself."""

    name: str
    act: Callable[[Play], None]


class Director(Protocol):
    def next(self, state: State) -> Automatic | Menu: ...

    def advice(self, word: str) -> str:
        """How a player does what they meant by a word that is no command of theirs."""

    def provenance(self, setup: Setup) -> str:
        """What an auditor should know of the scenario, unless it is one that was shipped."""


class Lapsed(Exception):
    """Today's rules would not have reached the open question the way the log did."""


def _amendment_declined(position: Position, answer: Command) -> QuestionAnswered:
    """Accepting one takes the whole log, so the campaign does that."""
    if answer.faces:
        raise Refusal("This answer takes no dice. Decline it, and give the faces to `amend`.")
    if answer.args != {ANSWER: NO} or position.state.question is None:
        raise Refusal("That is not one of the options.")
    label = position.state.question.options[-1].label
    return QuestionAnswered(key=NO, label=label, declined=True, secret=True)


class Game:
    def __init__(
        self, rules: Ruleset, director: Director | None, verbs: Callable[[], Sequence[Verb]]
    ) -> None:
        self.rules = rules
        self.director = director
        self._list_verbs = cache(verbs)  # a game that is played from its menus never loads them
        self._upcoming: tuple[State, Automatic | Menu] | None = None

    @cached_property
    def verbs(self) -> dict[str, Verb]:
        return {verb.name: verb for verb in self._list_verbs()}

    @cached_property
    def _players(self) -> dict[str, Verb]:
        return {verb.name: verb for verb in self._list_verbs() if verb.where == "solo"}

    @property
    def revision(self) -> str:
        return revision()

    def available(self, state: State) -> dict[str, Verb]:
        places = {"anywhere", "table" if state.setup.gm else "", "scenario" if self.director else ""}
        found = {name: verb for name, verb in self.verbs.items() if verb.where in places}
        return found | self._players if self.director and state.solo else found

    def verb(self, state: State, name: str) -> Verb:
        available = self.available(state)
        if name in available:
            return available[name]
        if name not in self.verbs:
            raise Refusal(f'There is no command "{name[:40]}".{did_you_mean(name, available)} Try `help`.')
        if self.verbs[name].where == "table":
            way = self.director.advice(name) if self.director else ""
            raise Refusal(way or f"`{name}` is a GM's command. Type `takeover` to run this game yourself.")
        raise Refusal(f"`{name}` needs a scenario, and this is an empty table.")

    def upcoming(self, state: State) -> Automatic | Menu | None:
        if self.director is None or state.question or state.ending:
            return None
        if self._upcoming is None or self._upcoming[0] is not state:
            self._upcoming = (state, self.director.next(state))
        return self._upcoming[1]

    def menu(self, position: Position, *, gm: bool) -> Menu | None:
        """Where a GM has left secrets behind, its words and odds go by what the player knows."""
        menu, view = self.upcoming(position.state), position.view(gm=gm)
        if not isinstance(menu, Menu):
            return None
        seen = self.director.next(view) if self.director and view is not position.state else None
        if not isinstance(seen, Menu) or seen.id != menu.id:
            return menu
        labels = {pick.key: pick.label for pick in seen.picks}
        picks = [evolve(pick, label=labels.get(pick.key, pick.label)) for pick in menu.picks]
        return evolve(menu, wording=seen.wording, picks=picks, forecast=seen.forecast)

    def is_aside(self, command: Command) -> bool:
        typed = command.name not in (ANSWER, CHOOSE, STEP)
        return typed and command.name in self.verbs and self.verbs[command.name].aside

    def decide(self, position: Position, command: Command) -> tuple[Event, ...]:
        """The events of one entry, or a Refusal. It reads nothing but its arguments."""
        return self.outcome(position, command)[0]

    def outcome(self, position: Position, command: Command) -> tuple[tuple[Event, ...], State | None]:
        """With the state that the events lead to, where they were played from this very position."""
        if self.is_aside(command):
            return self._attempt(position, command, ()), None
        if command.name == ANSWER:
            if position.pending is None:
                raise Refusal("Nothing has been asked.")
            if position.pending.command.name == AMEND:
                return (_amendment_declined(position, command),), None
            return self._resume(position.pending, (*position.pending.answers, command)), None
        if position.state.question:
            raise Refusal("Answer the question first.")
        if position.state.ending:
            raise Refusal(
                "This campaign has ended. `undo` goes back; `deadlog fork` starts again from any day."
            )
        play = self._play(position, command, ())
        return tuple(play.events), play.state

    def still_pending(self, pending: Pending) -> bool:
        if pending.command.name == AMEND:  # other rules might not do what its preview showed
            return pending.command.args.get("revision") == self.revision
        try:
            return not self._resume(pending, pending.answers)
        except (Lapsed, Refusal):
            return False

    def retold(self, position: Position, command: Command) -> tuple[Event, ...]:
        """The events of the whole action so far, of which `decide` gives only the new ones."""
        if pending := position.pending:
            return self._attempt(pending.before, pending.command, (*pending.answers, command))
        return self._attempt(position, command, ())

    def _resume(self, pending: Pending, answers: Sequence[Command]) -> tuple[Event, ...]:
        events = self._attempt(pending.before, pending.command, answers)
        asked = [at for at, event in enumerate(events, 1) if isinstance(event, QuestionAsked)]
        if len(asked) <= len(pending.answers):
            raise Lapsed
        end = asked[len(pending.answers)]
        if events[:end] != pending.events:
            happened = partial(happenings, before=pending.before.state, causes=False)
            if happened(events[:end]) != happened(pending.events):
                raise Lapsed
        return events[end:]

    def _attempt(self, before: Position, command: Command, answers: Sequence[Command]) -> tuple[Event, ...]:
        return tuple(self._play(before, command, answers).events)

    def _play(self, before: Position, command: Command, answers: Sequence[Command]) -> Play:
        asides = before.asides if self.is_aside(command) else None
        start = partial(Play, self.rules, before.state, command, asides=asides, seen=before.seen)
        return fitted(start, partial(self._run, command), answers)

    def _run(self, command: Command, play: Play) -> None:
        if command.name in (CHOOSE, STEP):
            self._direct(play, command)
        else:
            run_verb(play, self.verb(play.state, command.name), command.args)
            setup = play.state.setup
            if (
                setup.players_dice
                and setup.gm
                and play.state.fight
                and not (play.secret or self.is_aside(command))
            ):
                turn_order.end_spent_turns(play)
        if not self.is_aside(command):
            behaviours.react(play)

    def _direct(self, play: Play, command: Command) -> None:
        upcoming = self.upcoming(play.state)
        if isinstance(upcoming, Automatic) and command.args == {STEP: upcoming.name}:
            return upcoming.act(play)
        for pick in upcoming.picks if isinstance(upcoming, Menu) else ():
            if command.args == {"option": pick.key}:
                play.emit(Chose(key=pick.key, label=pick.label))
                return pick.act(play)
        raise Refusal("That is not one of the options now.")

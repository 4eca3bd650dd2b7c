"""Choosing which events of an entry to tell, and which to tell together."""

from collections.abc import Iterable, Sequence
from itertools import groupby, takewhile

from attrs import evolve

from deadlog.cli.render.narration import wording
from deadlog.cli.render.narration.lines import Kind, Line
from deadlog.cli.render.narration.numbers import Shift, shift, word_shifts
from deadlog.cli.render.narration.rolls import word_roll
from deadlog.cli.render.narration.wording import DETAIL, STORY, TABLE, Sentence
from deadlog.engine.core.state import Fight
from deadlog.engine.core.timeline import Step
from deadlog.engine.game import ANSWER, CHOOSE, STEP
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.text.names import listed, sentences
from deadlog.events.asides import Noted
from deadlog.events.base import Change, Event
from deadlog.events.campaign import (
    Amended,
    AmendmentProposed,
    CampaignEnded,
    Chose,
    DayBegan,
    QuestionAnswered,
    QuestionAsked,
    Undone,
)
from deadlog.events.characters import ConditionGained, Died, Exerted, Healed, Joined, Rested, TraitGained
from deadlog.events.fights import Attacked, InitiativeSet, Moved, RoundBegan, TurnBegan
from deadlog.events.records import Character
from deadlog.events.rolls import Checked, Rolled

SECRET_MARK = "GM ONLY: "
_OPENING = "start"  # the cause that a scenario gives for what the party begins with


def tell(step: Step, rules: Ruleset, *, gm: bool, detail: bool = False) -> list[Line]:
    """One entry in words. Without `gm`, only what the players saw."""
    return _Teller(step, rules, gm, detail).lines()


class _Teller:
    def __init__(self, step: Step, rules: Ruleset, gm: bool, detail: bool) -> None:
        self._step, self._rules, self._gm = step, rules, gm
        self._events = step.events(gm=gm)
        self._before, self._after = step.before.view(gm=gm), step.after.view(gm=gm)
        self._level = DETAIL if detail else TABLE if self._after.setup.gm else STORY
        self._cast: dict[str, Character] = {
            **{event.who: event.character for event in self._events if isinstance(event, Joined)},
            **self._before.characters,
            **self._after.characters,
        }
        self._at_issue = _roll_at_issue(self._events)
        self._horde_rolls = self._initiative_of_hordes()

    def lines(self) -> list[Line]:
        told = [piece for event in self._events if (piece := self._piece(event))]
        lines: list[Line] = []
        for _, group in groupby(told, key=self._company):
            run = list(group)
            shifts = [piece for piece in run if isinstance(piece, Shift)]
            for text, change in word_shifts(shifts, parts=self._level > STORY):
                lines.append(_line(sentences(text), "change", change))
            if arrivals := [piece for piece in run if isinstance(piece, Joined)]:
                text = wording.word_arrivals([joined.character for joined in arrivals])
                lines.append(_line(text, "prose", arrivals[0]))
            lines += self._together([piece for piece in run if isinstance(piece, Line)])
        return lines

    def _company(self, piece: Line | Shift | Joined) -> object:
        """Neighbours with the same answer are told together."""
        if isinstance(piece, Joined):
            return piece.secret, piece.character.hostile
        if isinstance(piece, Shift):
            return Shift
        if isinstance(piece.event, Moved) and self._level < DETAIL:
            return piece.event.secret, piece.event.who
        # The story of a night sums up the numbers first, and then says what state they left people in.
        return Shift if isinstance(piece.event, ConditionGained) and self._level == STORY else Line

    def _together(self, run: list[Line]) -> list[Line]:
        """One line for one mover, and one for a condition that befell several."""
        first = run[0].event if len(run) > 1 else None
        if isinstance(first, Moved) and self._level < DETAIL:
            ends = {line.event.other: line.event.distance for line in run if isinstance(line.event, Moved)}
            apart = [(self._name(other), distance) for other, distance in ends.items()]
            return [_line(wording.word_move(self._name(first.who), apart), "change", first)]
        if isinstance(first, ConditionGained) and self._level == STORY:
            alike: dict[tuple[str, bool], list[ConditionGained]] = {}
            for gain in (line.event for line in run if isinstance(line.event, ConditionGained)):
                alike.setdefault((gain.condition.label, gain.secret), []).append(gain)
            return [
                _line(sentences(f"{self._names(gain.who for gain in gains)}: {label}"), "change", gains[0])
                for (label, _), gains in alike.items()
            ]
        return run

    def _names(self, people: Iterable[str]) -> str:
        return listed(map(self._name, dict.fromkeys(people)))

    def _piece(self, event: Event) -> Line | Shift | Joined | None:
        if isinstance(event, Joined):
            return event if self._level > STORY else None
        if self._level == STORY and self._came_with_them(event):
            return None
        about_a_foe = self._hostile(getattr(event, "who", ""))
        if isinstance(event, Change) and (changed := shift(event, self._rules, self._name)):
            passed_over = getattr(event, "quiet", False) or (
                self._level == STORY and (about_a_foe or self._routine(event))
            )
            return None if passed_over and self._level < DETAIL else changed
        sentence = self._sentence(event)
        if sentence is None:
            return None
        level, kind, text = sentence
        if about_a_foe and not isinstance(event, Rolled):
            level = max(level, TABLE)
        if isinstance(event, DayBegan | CampaignEnded) and self._directed():
            level = DETAIL  # the day loop has its own words for them
        return _line(sentences(text), kind, event) if level <= self._level else None

    def _came_with_them(self, event: Event) -> bool:
        """A newcomer's traits, and what they do to the sheet. The day loop has one line for them."""
        trait = isinstance(event, TraitGained) or (isinstance(event, Change) and event.cause_id == "trait")
        return trait and getattr(event, "who", "") not in self._before.characters

    def _routine(self, event: Change) -> bool:
        """Bookkeeping that would bury a solo game's story. `status` and `why` still show it."""
        if isinstance(event, Exerted | Rested):
            return event.after > 0
        if isinstance(event, Healed) and event.pool != self._rules.health.pool:
            return any(
                isinstance(other, Healed) and (other.who, other.pool) == (event.who, self._rules.health.pool)
                for other in self._events
            )
        return event.cause_id == _OPENING

    def _sentence(self, event: Event) -> Sentence | None:
        if told := getattr(event, "told", None):
            return STORY, "aside", told()
        match event:
            case Noted():
                return STORY, "aside", f"Note: {event.text}"
            case Rolled():
                return self._roll(event)
            case Undone():
                return STORY, "warning", wording.word_undo(event, numbered=self._gm)
            case Amended() if self._gm:
                return STORY, "warning", f'Amended: "{event.was}" (entry {event.first}) is now "{event.now}".'
            case Amended():
                return STORY, "warning", "The GM has corrected an earlier command."
            case AmendmentProposed():
                return DETAIL, "warning", f'Proposed: "{event.now}" in place of entry {event.first}.'
            case Chose():
                return STORY, "choice", f"> {event.label}"
            case QuestionAnswered():
                asked = self._before.question
                if asked is None or asked.kind == "dice":
                    return None
                return DETAIL if event.declined else STORY, "choice", f"{asked.text} > {event.label}"
            case TurnBegan() if self._has_attacked(event):
                last = [one for one in self._events if isinstance(one, TurnBegan)][-1]
                return (
                    TABLE if event is last else DETAIL,
                    "prose",
                    f"It is still {self._name(event.who)}'s turn.",
                )
            case InitiativeSet():
                ranked = evolve(self._after.fight or Fight("close"), initiative=event.initiative).order
                standing = [who for who in ranked if who in self._cast and not self._was_out(who)]
                order = wording.word_order(
                    list(map(self._name, standing)), list(map(self._hostile, standing))
                )
                return TABLE, "change", f"Order: {order}"
            case Died() if event.who in self._cast and self._cast[event.who].side == "zombie":
                return TABLE, "change", f"{self._name(event.who)} is destroyed."
        return (
            wording.of_campaign(event, self._name)
            or wording.of_character(event, self._name)
            or wording.of_fight(event, self._name)
            or wording.of_world(event, self._name, self._place)
        )

    def _has_attacked(self, turn: TurnBegan) -> bool:
        """Where turns end by themselves, the order catches up with an attacker afterward."""
        fight, earlier = self._before.fight, list(takewhile(lambda event: event is not turn, self._events))
        if not (fight and self._after.setup.players_dice) or any(
            isinstance(one, RoundBegan) for one in earlier
        ):
            return False
        return turn.who in (*fight.attackers, *(one.who for one in earlier if isinstance(one, Attacked)))

    def _roll(self, roll: Rolled) -> Sentence:
        text = word_roll(roll, labels=self._level > STORY)
        if roll.who:
            text = f"{self._name(roll.who)} {text}"
        if isinstance(roll, Checked):
            text += f" {roll.outcome}{': ' * bool(roll.note)}{roll.note}"
        passed_over = roll.quiet or id(roll) in self._horde_rolls
        wanted = not passed_over or roll.typed or roll is self._at_issue
        return STORY if wanted else DETAIL, "roll", text

    def _initiative_of_hordes(self) -> set[int]:
        """The order that follows says all that a GM needs of them."""
        found: set[int] = set()
        run: list[Rolled] = []
        for event in self._events:
            if isinstance(event, Rolled):
                run += [event] * self._hostile(event.who)
                continue
            if isinstance(event, InitiativeSet) and len(run) > wording.CROWD:
                found.update(map(id, run))
            run = []
        return found

    def _directed(self) -> bool:
        command = self._step.entry.command
        return bool(self._after.setup.scenario and command and command.name in (ANSWER, CHOOSE, STEP))

    def _name(self, who: str) -> str:
        return self._cast[who].name if who in self._cast else "something"

    def _place(self, place: str) -> str:
        known = self._after.places.get(place) or self._before.places.get(place)
        return known.name if known else "somewhere"

    def _hostile(self, who: str) -> bool:
        return who in self._cast and self._cast[who].hostile

    def _was_out(self, who: str) -> bool:
        return who in self._before.characters and not self._before.characters[who].in_play


def _line(text: str, kind: Kind, event: Event) -> Line:
    return Line(SECRET_MARK + text, "secret", event) if event.secret else Line(text, kind, event)


def _roll_at_issue(events: Sequence[Event]) -> Rolled | None:
    """Nobody can weigh an offer to reroll without seeing the roll."""
    asked = events[-1] if events else None
    if not isinstance(asked, QuestionAsked) or asked.question.kind != "offer":
        return None
    return next((event for event in reversed(events) if isinstance(event, Rolled)), None)

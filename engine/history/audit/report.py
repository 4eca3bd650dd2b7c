"""What a GM wants to know of a campaign or of one game session. It sees every secret."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from attrs import Factory, define

from deadlog.engine.core.timeline import Position, Step
from deadlog.engine.game import Game
from deadlog.engine.history.audit.fairness import Test, examine
from deadlog.engine.history.audit.loose_ends import LooseEnd, loose_ends
from deadlog.engine.history.audit.rulings import Ruling, Rulings
from deadlog.engine.history.causes import infections
from deadlog.engine.history.ledger import Account, Ledgers
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.rulesets import ruleset
from deadlog.events import campaign, characters
from deadlog.events.base import DiceEvent, Event
from deadlog.events.classes import record
from deadlog.events.fights import Attacked
from deadlog.events.records import Character, Setup
from deadlog.events.rolls import Checked, Rolled

THE_TABLE = "The table"  # who typed a die that was nobody's in particular

_T = TypeVar("_T")
_PAYMENTS = (characters.PointsSpent, characters.AbilityUsed, campaign.QuestionAnswered)


class Latest(Generic[_T]):
    """How many there were, and the last few."""

    def __init__(self, keep: int | None) -> None:
        self.count = 0
        self.kept: deque[_T] = deque(maxlen=keep)

    def add(self, item: _T) -> None:
        self.count += 1
        self.kept.append(item)


@record
class Roll:
    seq: int
    day: int
    who: str
    event: DiceEvent


@record
class Undo:
    seq: int
    day: int
    event: campaign.Undone
    seen: Roll | None  # a roll that had been shown to whoever undid it


@define
class Amendment:
    """Made or only looked at: its preview may have shown dice."""

    seq: int
    day: int
    event: campaign.AmendmentProposed
    preview: str
    made: int | None = None  # the entry that made it


@record
class Reroll:
    roll: Roll
    was: Rolled | None
    reason: str


@define
class Infection:
    seq: int
    day: int
    who: str
    cause: str
    known: int | None = None  # the entry at which the players learned of it
    signs: list[str] = Factory(list)  # what they were shown of that person before then
    ended: int | None = None
    end: str = ""


@record
class Report:
    session: int | None
    rules: Ruleset
    undos: Latest[Undo]
    undos_after_rolls: int
    amendments: Latest[Amendment]
    overrides: Latest[Ruling]
    set_up: Latest[Ruling]
    rerolls: Latest[Reroll]
    typed: Latest[Roll]
    typed_by: dict[str, dict[int, Counter[int]]]
    tests: list[Test]
    accounts: list[tuple[str, str, Account]]
    infections: list[Infection]
    loose_ends: list[LooseEnd]


class Reporter:
    """Show it every step in order. Of each list it keeps the last `keep`, or everything."""

    def __init__(
        self,
        game_for: Callable[[Setup], Game],
        shown: Callable[[Step], Sequence[Rolled]],
        session: int | None = None,
        keep: int | None = None,
    ) -> None:
        self.sessions = 0
        self._game_for = game_for
        self._shown = shown  # the rolls of an entry that were put on the screen
        self._session = session
        self._ledgers: Ledgers | None = None
        self._end = Position()
        self._unreadable = False
        self._undos = Latest[Undo](keep)
        self._undos_after_rolls = 0
        self._amendments = Latest[Amendment](keep)
        self._withdrawn_rolls: list[Roll] = []
        self._overrides = Latest[Ruling](keep)
        self._set_up = Latest[Ruling](keep)
        self._rulings: Rulings | None = None
        self._rerolls = Latest[Reroll](keep)
        self._typed = Latest[Roll](keep)
        self._typed_by: dict[str, dict[int, Counter[int]]] = {}
        self._infections: list[Infection] = []
        self._carriers: dict[str, Infection] = {}

    def take(self, step: Step) -> None:
        try:
            self._take(step)
        except (LookupError, ValueError, ArithmeticError):  # a sheet of other rules, which today's misread
            self._unreadable = True

    def report(self) -> Report | None:
        """None when no entry of that game session was seen, or today's rules cannot read its sheets."""
        if self._ledgers is None or self._unreadable:
            return None
        rules = ruleset(self._end.state.setup.rules)
        return Report(
            self._session,
            rules,
            self._undos,
            self._undos_after_rolls,
            self._amendments,
            self._overrides,
            self._set_up,
            self._rerolls,
            self._typed,
            self._typed_by,
            examine(self._typed_by),
            self._ledgers.accounts(),
            self._infections,
            list(loose_ends(self._end, rules)),
        )

    def _take(self, step: Step) -> None:
        self._note_amendment(step)
        if step.withdrawn:
            self._remember_roll(step)
            return
        undo = step.entry.withdraws is not None
        session = (step.after if undo else step.before).state.session
        seen = self._seen_before(step.entry.withdraws) if undo else None
        self.sessions = max(self.sessions, step.after.state.session)
        if self._session is not None and session > self._session:
            return
        rules = ruleset(step.after.state.setup.rules)
        wanted = self._session in (None, session)
        if wanted and self._ledgers is None:
            self._ledgers = Ledgers(rules, (step.after if undo else step.before).state)
            self._infections = list(self._carriers.values())
        if not undo:
            self._follow_infections(step, rules)
        self._rulings = self._rulings or Rulings(self._game_for(step.after.state.setup).verbs)
        ruled = self._rulings.take(step)
        if self._ledgers is None or not wanted:
            return
        self._end = step.after
        self._ledgers.take(step)
        self._note_rolls(step)
        if ruled:
            (self._set_up if ruled[1] else self._overrides).add(ruled[0])
        if undo and isinstance(undone := step.entry.events[0], campaign.Undone):
            seen = None if undone.lapsed else seen
            self._undos.add(Undo(step.entry.seq, step.after.state.day, undone, seen))
            self._undos_after_rolls += seen is not None

    def _note_amendment(self, step: Step) -> None:
        state, pending = step.before.state, step.before.pending
        if self._session not in (None, state.session):
            return
        match step.entry.events:
            case campaign.AmendmentProposed() as proposed, campaign.QuestionAsked(question=question):
                shown = question.text.rpartition("\n")[0]
                self._amendments.add(Amendment(step.entry.seq, state.day, proposed, shown))
            case (campaign.Amended(),) if pending:
                for amendment in self._amendments.kept:
                    amendment.made = step.entry.seq if amendment.seq == pending.seq else amendment.made

    def _remember_roll(self, step: Step) -> None:
        if rolls := self._shown(step):
            self._withdrawn_rolls.append(_roll(step, max(rolls, key=_prominence)))

    def _seen_before(self, first: int | None) -> Roll | None:
        gone = []
        while self._withdrawn_rolls and self._withdrawn_rolls[-1].seq >= (first or 0):
            gone.append(self._withdrawn_rolls.pop())
        return max(reversed(gone), key=lambda roll: _prominence(roll.event), default=None)

    def _note_rolls(self, step: Step) -> None:
        for event in step.entry.events:
            if isinstance(event, DiceEvent) and event.typed:
                roll = _roll(step, event)
                self._typed.add(roll)
                dice = self._typed_by.setdefault(_roller(step, event), {})
                for index in event.typed:
                    dice.setdefault(event.sides[index], Counter())[event.faces[index]] += 1
            if isinstance(event, Rolled) and event.reroll:
                self._rerolls.add(_reroll(step, event))

    def _follow_infections(self, step: Step, rules: Ruleset) -> None:
        seq, state, seen = step.entry.seq, step.after.state, step.after.seen
        for who, event in infections(step, rules, gm=True):
            self._carriers[who.id] = Infection(seq, state.day, who.name, _source(step, who, event))
            self._infections.append(self._carriers[who.id])
        for key, infection in list(self._carriers.items()):
            now, shown = state.characters.get(key), seen.characters.get(key)
            if infection.known is None:
                if shown and rules.health.vitals(shown).infected:
                    infection.known = seq
                else:
                    signs = dict.fromkeys([*infection.signs, *_signs(step, key)])
                    infection.signs = list(signs)[:6]
            if now is None or now.fate or not rules.health.vitals(now).infected:
                infection.ended = seq
                infection.end = "removed" if now is None else now.fate or "cured"
                del self._carriers[key]


def _prominence(roll: DiceEvent) -> tuple[bool, bool]:
    return not getattr(roll, "quiet", False), isinstance(roll, Checked)


def _roll(step: Step, event: DiceEvent) -> Roll:
    who = getattr(event, "who", "")
    return Roll(step.entry.seq, step.before.state.day, step.name(who, gm=True) if who else "", event)


def _roller(step: Step, event: DiceEvent) -> str:
    """Whoever runs the foes rolls for all of them."""
    key = getattr(event, "who", "")
    who = step.after.state.characters.get(key) or step.before.state.characters.get(key)
    return who.name if who and not who.hostile else THE_TABLE


def _earlier(step: Step, event: Event) -> Iterator[Event]:
    """The events of the same action before this one, latest first."""
    events = (*(step.before.pending.events if step.before.pending else ()), *step.entry.events)
    index = next(index for index, other in enumerate(events) if other is event)
    return reversed(events[:index])


def _reroll(step: Step, roll: Rolled) -> Reroll:
    reason = ""
    for event in _earlier(step, roll):
        if isinstance(event, Rolled) and (event.who, event.purpose) == (roll.who, roll.purpose):
            return Reroll(_roll(step, roll), event, reason or roll.rule)
        if isinstance(event, _PAYMENTS) and not getattr(event, "declined", False):
            said = (getattr(event, field, "") for field in ("label", "name", "cause"))
            reason = next(filter(None, said), reason)
    return Reroll(_roll(step, roll), None, roll.rule)


def _source(step: Step, who: Character, caught: Event) -> str:
    if isinstance(caught, characters.Joined):
        return "arrived infected"
    for event in _earlier(step, caught):
        if isinstance(event, characters.DamageTaken) and event.who == who.id:
            attacker = step.name(event.attacker, gm=True) if event.attacker else ""
            return ", ".join(filter(None, (event.cause, attacker * (attacker not in event.cause))))
        if isinstance(event, Attacked) and event.target == who.id:
            return step.name(event.who, gm=True)
    action = step.before.pending.command if step.before.pending else step.entry.command
    return action.line if action else ""


def _signs(step: Step, who: str) -> Iterator[str]:
    for event in step.public:
        if getattr(event, "who", "") != who:
            continue
        if isinstance(event, characters.ConditionGained) and not event.condition.ends_with_fight:
            yield from filter(None, [event.condition.label])
        elif isinstance(event, characters.DamageTaken):
            yield f"a wound ({event.cause})" if event.cause else "a wound"
        elif isinstance(event, characters.AttributeChanged) and event.after < event.before:
            yield f"{event.attribute} falling"

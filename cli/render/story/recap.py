"""A game session in a few lines. It folds nothing, so the end of a long log is enough to make one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from attrs import Factory, define

from deadlog.cli.render.narration.teller import SECRET_MARK
from deadlog.cli.render.story.standing import FATES, health
from deadlog.cli.render.views.status import status_lines
from deadlog.cli.terminal.output import Styled, shorten
from deadlog.engine.core.state import State
from deadlog.engine.core.timeline import Position
from deadlog.engine.history.standing import in_story_order
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.rulesets import ruleset
from deadlog.engine.text.names import counted, listed
from deadlog.events import asides, campaign, characters, fights, world
from deadlog.events.base import Event
from deadlog.events.entry import Entry
from deadlog.events.log import Log, MemoryLog

NOTABLE = (
    campaign.DayBegan, campaign.SessionEnded, fights.FightBegan, fights.FightEnded, characters.Joined,
    characters.Revealed, characters.Died, characters.LeftPlay, characters.Revived, world.Arrived, world.Shown,
    world.MissionBegan, world.Built, asides.ThreadClosed, asides.JournalWritten, asides.Noted,
)  # fmt: skip
_WIDEST = 150


@define
class _Fight:
    kills: Counter[str] = Factory(Counter)  # by whose hand, if anybody's

    def __str__(self) -> str:
        by = ", ".join(f"{name} {kills}" for name, kills in self.kills.most_common() if name)
        down = f": {counted(self.kills.total(), 'foe')} down" * bool(self.kills)
        return f"A fight{down}{f' ({by})' * bool(by)}."


@define
class _Happening:
    session: int
    day: int
    what: str | _Fight | list[str]  # a list is of those who joined together
    secret: bool

    def __str__(self) -> str:
        if isinstance(self.what, list):
            return f"{listed(self.what)} joined."
        return shorten(" ".join(str(self.what).split()), _WIDEST)


class Recap:
    """Of the last game session that ended and all since, or of `session` alone.

    `entries` may be any run up to `position`, less those that are no undo and hold nothing NOTABLE.
    """

    def __init__(
        self, entries: Iterable[Entry], position: Position, *, gm: bool, session: int | None = None
    ) -> None:
        self._position, self._gm, self._view = position, gm, position.view(gm=gm)
        self._rules = ruleset(self._view.setup.rules)
        self._friends = {who.id: who.name for who in self._view.characters.values() if not who.hostile}
        self._happenings: list[_Happening] = []
        self._notes: list[_Happening] = []
        self._fight: _Fight | None = None
        events = _standing(entries, gm)
        day = next((one.day - 1 for one in events if isinstance(one, campaign.DayBegan)), self._view.day)
        ended = (one.session for one in events if isinstance(one, campaign.SessionEnded))
        now = next(ended, self._view.session)
        for event in events:
            day = event.day if isinstance(event, campaign.DayBegan) else day
            what = self._word(event)
            if what and (now == session if session else now >= self._view.session - 1):
                self._add(_Happening(now, day, what, event.secret), note=isinstance(event, asides.Noted))
            now = event.session + 1 if isinstance(event, campaign.SessionEnded) else now

    def _add(self, new: _Happening, *, note: bool) -> None:
        kept = self._notes if note else self._happenings
        last = kept[-1] if kept else None
        alike = last and (last.session, last.day, last.secret) == (new.session, new.day, new.secret)
        if alike and last and isinstance(last.what, list) and isinstance(new.what, list):
            last.what += new.what
        elif new != last or isinstance(new.what, _Fight):
            kept.append(new)

    def _word(self, event: Event) -> str | _Fight | list[str]:
        name = self._friends.get(getattr(event, "who", ""), "")
        match event:
            case characters.Joined(character=who) | characters.Revealed(character=who, first_sight=True):
                if not who.hostile:
                    self._friends[who.id] = who.name
                    return [who.name] if who.side == "survivor" else f"Met {who.name}."
                if who.id not in self._view.characters or self._view.characters[who.id].hostile:
                    self._friends.pop(who.id, "")
            case fights.FightBegan():
                self._fight = _Fight()
                return self._fight
            case fights.FightEnded():
                self._fight = None
            case characters.Died() | characters.LeftPlay() if name:
                fate = FATES[event.fate] if isinstance(event, characters.LeftPlay) else "died"
                return (
                    f"{name} {'left' if fate == 'gone' else fate}{f' ({event.cause})' * bool(event.cause)}."
                )
            case characters.Died() if self._fight:
                self._fight.kills[self._friends.get(event.killer, "")] += 1
            case characters.Revived(quiet=False) if name:
                return f"{name} came back."
            case world.Arrived():
                return f"Reached {event.name}."
            case world.MissionBegan() if event.place in self._view.places:
                return f"Went to {self._view.places[event.place].name}."
            case world.Shown():
                return f"Learned: {event.title or event.text}"
            case world.Built() if event.cause_id != "start":
                return f"Built: {event.work}."
            case asides.Noted():
                return event.text
            case asides.ThreadClosed() | asides.JournalWritten():
                return event.told()
        return ""

    def story(self, most: int | None = None) -> Iterator[Styled]:
        for session, group in groupby(self._happenings, key=lambda one: one.session):
            rows = list(group)
            yield [("bold", f"Game session {session}{' so far' * (session == self._view.session)}")]
            if most and len(rows) > most:
                yield [("dim", f"  ({len(rows) - most} earlier; `recap` tells them)")]
            for one in rows[-(most or 0) :]:
                yield _row(f"Day {one.day}: {one}", one.secret)

    def loose_ends(self, most: int | None = None, told: Sequence[str] = ()) -> Iterator[Styled]:
        """A note that is among the lines already `told` is not given twice."""
        if hurt := list(_hurt(self._view, self._rules)):
            yield [("bold", "Hurt: "), ("", ", ".join(hurt))]
        kept = self._position.asides
        books = [(kept.shared, False), (kept.hidden, True)][: 1 + self._gm]
        notes = [one for one in self._notes if not any(line.endswith(f"Note: {one.what}") for line in told)]
        sections = {
            "Open threads": [_row(name, secret) for book, secret in books for name in book.threads],
            "Clocks": [
                _row(f"{name} {asides.clock_face(hands.now, hands.max)}", secret)
                for book, secret in books
                for name, hands in book.clocks.items()
            ],
            "Notes": [_row(str(one), one.secret) for one in notes[-(most or 0) :]],
        }
        for heading, rows in sections.items():
            if rows:
                yield [("bold", heading)]
                yield from rows


def _standing(entries: Iterable[Entry], gm: bool) -> list[Event]:
    entries = [
        entry
        for entry in entries
        if entry.withdraws is not None or any(isinstance(event, NOTABLE) for event in entry.events)
    ]
    events = (
        one
        for entry in in_story_order(entries, lambda entry: entry, MemoryLog(entries).undos())
        for one in entry.events
    )
    return [one for one in events if isinstance(one, NOTABLE) and (gm or not one.secret)]


def _row(text: str, secret: bool) -> Styled:
    return [("secret", f"  {SECRET_MARK}{text}")] if secret else f"  {text}"


def _hurt(view: State, rules: Ruleset) -> Iterator[str]:
    for who in view.characters.values():
        if who.in_play and not who.hostile and (gauge := health(rules, who)).now < gauge.max:
            yield f"{who.name} ({gauge.label} {gauge.figures})"


def recap_of(log: Log, *, gm: bool, session: int | None = None) -> list[Styled]:
    """In full, from the whole log."""
    from deadlog.engine.history.moments import moment, until

    point = moment(log, session=session)
    position = point.position
    recap = Recap(until(log, point).entries(), position, gm=gm, session=session)
    standing = status_lines(position, ruleset(position.state.setup.rules), gm=gm)
    return [*recap.story(), *standing, *recap.loose_ends()]

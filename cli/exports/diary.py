"""A campaign arranged for reading: day by day, with who lived and who did not."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import Literal

from attrs import Factory, define

from deadlog.cli.exports.lives import Life, Lives
from deadlog.cli.render.narration import Line, word_roll
from deadlog.cli.render.narration.rolls import capital
from deadlog.cli.render.narration.teller import SECRET_MARK
from deadlog.cli.render.story.beats import Beat, beats
from deadlog.cli.render.story.standing import FATES, Gauge, gauges, holdings, party, title
from deadlog.cli.render.story.text import under_a_day
from deadlog.engine.core.state import State
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.text.names import counted, listed
from deadlog.events import asides, campaign, characters, fights
from deadlog.events.base import Event
from deadlog.events.classes import record
from deadlog.events.log import Log
from deadlog.events.rolls import Rolled

Role = Literal[
    "heading", "round", "prose", "choice", "roll", "change", "warning", "death", "note", "journal", "aside",
    "undo", "item",
]  # fmt: skip
NUMBERS: tuple[Role, ...] = ("roll", "change")
BULLET = "- "


@record
class Passage:
    role: Role
    text: str
    event: Event
    seq: int | None  # in the GM's edition alone

    @property
    def secret(self) -> bool:
        return self.event.secret


@record
class Standing:
    name: str
    gauges: Sequence[Gauge]
    state: str


@define
class Day:
    number: int
    passages: list[Passage] = Factory(list)
    party: Sequence[Standing] = ()  # as the day closed
    stores: dict[str, int] = Factory(dict)
    losses: list[str] = Factory(list)

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(gauge.label for who in self.party for gauge in who.gauges))

    def runs(self) -> Iterator[list[Passage]]:
        """Neighbouring numbers go together, and so do a list's items. A heading needs something under it."""
        for role, group in groupby(
            self.passages, key=lambda one: "roll" if one.role in NUMBERS else one.role
        ):
            run = list(group)
            if role in ("roll", "item"):
                yield run
            elif role not in ("heading", "round"):
                yield from ([passage] for passage in run)
            elif run[-1] is not self.passages[-1]:
                yield run[-1:]


@record
class Diary:
    rules: Ruleset
    gm: bool
    view: State  # at the end
    days: Sequence[Day]
    lives: Sequence[Life]
    session: int | None = None  # when it tells only one

    @property
    def title(self) -> str:
        return title(self.view, self.rules) + f", game session {self.session}" * bool(self.session)

    @property
    def party(self) -> list[Life]:
        return [life for life in self.lives if life.in_party]

    @property
    def living(self) -> list[Life]:
        return [life for life in self.party if not life.loss and life.who.side == "survivor"]

    @property
    def dead(self) -> list[Life]:
        return sorted(
            (life for life in self.lives if life.mourned), key=lambda life: life.loss.day if life.loss else 0
        )

    @property
    def outcome(self) -> str:
        return "unfinished" if self.view.ending is None else "won" if self.view.ending.won else "lost"

    @property
    def summary(self) -> str:
        living, dead = [life.name for life in self.living], [life.name for life in self.dead if life.in_party]
        days = counted(self.view.day, "day")
        said = [f"{capital(self.outcome)} on day {self.view.day}." if self.view.ending else f"{days} so far."]
        if living:
            said.append(f"{_some(living)} {'is' if len(living) == 1 else 'are'} alive.")
        if dead:
            said.append(f"{_some(dead)} did not make it.")
        return " ".join(said)


def _some(names: Sequence[str]) -> str:
    return listed(names) if len(names) <= 6 else f"{', '.join(names[:4])} and {len(names) - 4} others"


def read_diary(
    log: Log, *, gm: bool, session: int | None = None, watch: Callable[[Beat, Lives], None] | None = None
) -> Diary:
    days: list[Day] = []
    lives = Lives()
    last: Beat | None = None
    earlier = takewhile(lambda beat: beat.session < (session or 0), beats(log, gm=gm)) if session else ()
    for beat in earlier:  # for when each joined, and what they had done
        lives.follow(beat, ())
    lives.all = [life for life in lives.all if not life.loss]
    for beat in beats(log, gm=gm, session=session):
        if last is None or beat.day != last.day:
            if last:
                _close(days, last)
            days.append(Day(beat.day))
        last = beat
        lines = [] if beat.is_undo and not gm else under_a_day(beat.told(only=beat.story))
        lives.follow(beat, lines)
        days[-1].passages += filter(None, (_passage(beat, line) for line in lines))
        if watch:
            watch(beat, lives)
    assert last, "a log begins with a public event"
    _close(days, last)
    for day in days:
        day.losses = [
            life.name for life in lives.all if life.mourned and life.loss and life.loss.day == day.number
        ]
    return Diary(last.rules, gm, last.view, days, lives.all, session)


def _close(days: list[Day], beat: Beat) -> None:
    """A day of which nothing is told is left out."""
    day, view, rules = days[-1], beat.view, beat.rules
    if not day.passages:
        days.pop()
        return
    shown_before = {who.name for earlier in days[-2:-1] for who in earlier.party if who.gauges}
    day.stores = {name: held for name, held in holdings(view).items() if held or name == "Meals"}
    day.party = [
        Standing(who.name, gauges(rules, who), ", ".join(rules.sheets.portray(view, who).conditions))
        if who.in_play
        else Standing(who.name, (), "absent" if who.absent else FATES[who.fate])
        for who in party(view)
        if who.in_play or who.name in shown_before or len(days) == 1
    ]


def _passage(beat: Beat, line: Line) -> Passage | None:
    event, text = line.event, line.text.removeprefix(SECRET_MARK) if line.event.secret else line.text
    role: Role = "prose" if line.kind == "secret" else line.kind
    match event:
        case fights.TurnBegan() | campaign.CampaignEnded():
            return None  # what they do says whose turn it is, and the ending has a place of its own
        case asides.Noted():
            role, text = "note", event.text
        case asides.JournalWritten():
            role = "journal"
        case asides.Aside():
            role = "aside"
        case campaign.Undone() | campaign.Amended():
            role = "undo"
        case campaign.Chose() | campaign.QuestionAnswered() if role == "choice":
            text = event.label
        case campaign.SessionEnded():
            role = "aside"
        case fights.RoundBegan():
            role = "round"
        case Rolled():
            role, text = "roll", _unbracketed(text, event)
        case campaign.Narrated(style="heading") if not event.secret:
            if is_title(beat, text):
                return None
            text = calm(text)
        case campaign.Narrated() if text.lstrip().startswith(BULLET) and not event.secret:
            role, text = "item", text.lstrip().removeprefix(BULLET)
        case characters.Died() | characters.LeftPlay() if not beat.is_foe(event.who):
            role = "death"
    if role == "change" or (event.secret and hasattr(event, "after")):
        role, text = "change", text.replace(" -> ", " → ")
    return Passage(role, text, event, beat.step.entry.seq if beat.gm else None)


def is_title(beat: Beat, heading: str) -> bool:
    return heading.casefold() == beat.view.setup.title.casefold()


def calm(heading: str) -> str:
    """A terminal's headings are in capitals because it has no other way."""
    return heading.capitalize() if heading.isupper() else heading


def _unbracketed(text: str, roll: Rolled) -> str:
    for bracketed in (word_roll(roll, labels=True), word_roll(roll)):
        who, found, outcome = text.partition(bracketed)
        if found:
            return " · ".join(filter(None, (who.strip(), bracketed[1:-1], outcome.strip())))
    return text

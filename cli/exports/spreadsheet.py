"""A row for each event, in a CSV file that a spreadsheet opens as it is."""

import csv
import io
import re
from collections.abc import Iterator

from deadlog.cli.render.narration.teller import SECRET_MARK
from deadlog.cli.render.story.beats import Beat, beats
from deadlog.cli.terminal.output import neutralise
from deadlog.engine.history.ledger import LOADED, movement
from deadlog.engine.mechanics.clock import time_of_day
from deadlog.events import campaign, characters, fights, world
from deadlog.events.base import Change, DiceEvent, Event
from deadlog.events.log import Log

COLUMNS = (
    "row", "day", "time", "session", "type", "who", "other", "subject", "before", "after", "gained", "lost",
    "dice", "faces", "typed", "total", "target", "outcome", "cause", "rule", "text",
)  # fmt: skip
GM_COLUMNS = ("entry", "secret", "withdrawn")

_SUBJECTS = ("pool", "score", "attribute", "skill", "store", "work", "purpose", "weapon", "job", "name")
# Where the list separator is a semicolon, a spreadsheet starts a cell after one too.
_FORMULA = re.compile(r'(^|;)(?=[\s"\u200b-\u200d\u2060\ufeff]*[-=+@＝＋－＠])')

Cells = dict[str, str | int]


def render(log: Log, *, gm: bool, session: int | None = None) -> str:
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, COLUMNS + GM_COLUMNS * gm)
    writer.writeheader()
    for number, cells in enumerate(_rows(log, gm, session), 1):
        writer.writerow({"row": number} | {key: _inert(value) for key, value in cells.items()})
    text = sheet.getvalue()
    # Without the mark Excel reads UTF-8 as the local code page. Plain ASCII needs none.
    return text if text.isascii() else f"\ufeff{text}"


def _inert(value: str | int) -> str | int:
    return _FORMULA.sub(r"\1'", " ".join(neutralise(value).split())) if isinstance(value, str) else value


def _rows(log: Log, gm: bool, session: int | None) -> Iterator[Cells]:
    for beat in beats(log, gm=gm, withdrawn=gm, session=session):
        if beat.is_undo and not gm:
            continue
        clock = beat.before.clock
        for event in beat.events:
            if isinstance(event, campaign.TimePassed):
                clock = event.after
            cells: Cells = {"day": beat.day, "time": time_of_day(clock), "session": beat.session}
            cells |= {
                "type": event.tag,
                "rule": event.rule,
                "text": _text(beat, event),
                **_facts(beat, event),
            }
            if gm:
                step = beat.step
                cells |= {
                    "entry": step.entry.seq,
                    "secret": _yes(event.secret),
                    "withdrawn": _yes(step.withdrawn),
                }
            yield cells


def _yes(true: bool) -> str:
    return "yes" if true else ""


def _text(beat: Beat, event: Event) -> str:
    if isinstance(event, campaign.QuestionAsked):
        return event.question.text
    if isinstance(event, campaign.Chose | campaign.QuestionAnswered):
        return event.label
    lines = beat.told(detail=True, only=[event])
    return " ".join(line.text.removeprefix(SECRET_MARK * event.secret) for line in lines)


def _facts(beat: Beat, event: Event) -> Cells:
    """Field by field, because some events carry more than the players were shown."""
    cells: Cells = {"subject": _subject(beat, event), "cause": getattr(event, "cause", "")}
    who = event.character.id if isinstance(event, characters.Revealed) else getattr(event, "who", "")
    if isinstance(event, campaign.Tallied) and who not in beat.view.characters:
        who = ""  # a count may belong to a place, or to the campaign
    other = event.target if isinstance(event, fights.Attacked) else ""
    other = next(filter(None, (getattr(event, role, "") for role in ("other", "attacker", "killer"))), other)
    cells |= {column: beat.name(key) for column, key in (("who", who), ("other", other)) if key}
    bookkeeping = isinstance(event, campaign.Tallied | world.Scavenged) and not beat.gm
    if isinstance(event, Change) and not bookkeeping and not isinstance(event, campaign.TimePassed):
        cells |= {"before": event.before, "after": event.after}
        cells["gained" if event.after >= event.before else "lost"] = event.amount
    _, what, by = movement(event, beat.rules)
    if what == LOADED and by:
        cells["gained" if by > 0 else "lost"] = abs(by)
        if isinstance(event, characters.ItemChanged) and (rounds := beat.rules.equipment.loaded):
            cells |= {"before": rounds.of(event.before), "after": rounds.of(event.after)}
    if isinstance(event, DiceEvent):
        cells |= {
            "dice": " ".join(f"d{sides}" for sides in event.sides),
            # Spaces alone would let some spreadsheets read "3 5" as a date or as 35.
            "faces": " | ".join(map(str, event.faces)),
            "typed": _yes(bool(event.typed)),
            **{column: getattr(event, column, "") for column in ("total", "target", "outcome")},
        }
    return cells


def _subject(beat: Beat, event: Event) -> str:
    match event:
        case characters.ConditionGained(condition=held):
            return held.label or held.id * beat.gm
        case characters.ConditionEnded():
            return event.label or event.condition * beat.gm
        case characters.TraitGained() | characters.TraitLost() | characters.Disclosed():
            return event.label
        case characters.ItemGained(item=item) | characters.ItemLost(item=item):
            return item.name
        case characters.ItemChanged(after=item):
            return item.name
        case world.ComplicationsChanged():
            return "complications"
        case campaign.Tallied():
            return event.tally * beat.gm
        case world.Remembered() | world.Forgotten():
            return event.flag * beat.gm
        case world.PlaceLearned():
            return event.place.name * beat.gm
    if place := beat.view.places.get(getattr(event, "place", "")):
        return place.name
    return next(filter(None, (getattr(event, field, "") for field in _SUBJECTS)), "")

"""The campaign's own course: its start and end, choices, questions, undos, time and the telling."""

from typing import Literal

from deadlog.events.base import Change, Event, event
from deadlog.events.records import Json, Question, Scope, Setup, Told


@event("campaign_began")
class CampaignBegan(Event):
    setup: Setup


@event("campaign_ended")
class CampaignEnded(Event):
    won: bool
    reason: Told[str]
    ending: str = ""


@event("option_switched")
class OptionSwitched(Event):
    option: str
    on: bool


@event("gm_seat_changed")
class GmSeatChanged(Event):
    """A person took over as game master, or handed the scenario back to the program."""

    gm: bool


@event("dice_changed")
class DiceChanged(Event):
    typed_dice: bool
    players_dice: bool = False


@event("chose")
class Chose(Event):
    """An option of a menu was picked."""

    key: str
    label: Told[str]


@event("question_asked")
class QuestionAsked(Event):
    question: Question


@event("question_answered")
class QuestionAnswered(Event):
    key: str
    label: Told[str]
    declined: bool = False


@event("undone")
class Undone(Event):
    """Entries from `first` up to this one are withdrawn, asides excepted."""

    first: int
    what: Told[str]
    reason: str = ""
    lapsed: bool = False  # the rules changed while its question was open
    redo: bool = False  # `first` is an undo, so what that withdrew stands again


@event("amendment_proposed")
class AmendmentProposed(Event):
    """A GM was shown what correcting entry `first` would do. The offer that follows has the words."""

    first: int
    was: Told[str]
    now: Told[str]
    dropped: tuple[int, ...] = ()  # the later commands that would no longer apply
    new_dice: int = 0  # seeded ones that the GM saw by it


@event("amended")
class Amended(Event):
    """Entries from `first` up to this one are withdrawn, and those that it brings take their place."""

    first: int
    was: Told[str]
    now: Told[str]


@event("overridden")
class Overridden(Event):
    """The GM set a value by hand. The change itself is the next event."""

    what: Told[str]
    reason: Told[str]


@event("narrated")
class Narrated(Event):
    text: str
    style: Literal["prose", "heading", "warning"] = "prose"
    quiet: Told[bool] = False


@event("time_passed")
class TimePassed(Change):
    """The clock counts seconds from the midnight that starts day 1."""


@event("day_began")
class DayBegan(Event):
    day: int


@event("session_ended")
class SessionEnded(Event):
    session: int


@event("tallied")
class Tallied(Change):
    """A count that a rule keeps: actions used this round, uses of a perk today."""

    tally: str
    scope: Scope
    who: str = ""


@event("bequeathed")
class Bequeathed(Event):
    """A character left something to later campaigns. The shell files it in the user's library."""

    who: str
    legacy: Json
    key: str = ""  # when given, it is filed under this, so that the same campaign can inherit it


@event("inherited")
class Inherited(Event):
    """A legacy of the setup entered play. One that is `used_up` leaves the user's library."""

    key: str
    who: str
    used_up: bool = False

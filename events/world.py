"""What happens to the stores, the sanctuary and the places around it."""

from deadlog.events.base import Change, Event, event
from deadlog.events.records import Json, Place, Told


@event()
class StoreChange(Change):
    """Food is counted in meals."""

    store: str
    quiet: Told[bool] = False


@event("stores_gained")
class StoresGained(StoreChange):
    pass


@event("stores_spent")
class StoresSpent(StoreChange):
    pass


@event()
class SanctuaryChange(Change):
    work: str


@event("built")
class Built(SanctuaryChange):
    pass


@event("sanctuary_damaged")
class SanctuaryDamaged(SanctuaryChange):
    pass


@event("complications_changed")
class ComplicationsChanged(Change):
    quiet: Told[bool] = False


@event("place_learned")
class PlaceLearned(Event):
    place: Place


@event("lead_found")
class LeadFound(Event):
    place: str


@event("place_scouted")
class PlaceScouted(Event):
    place: str


@event("place_secured")
class PlaceSecured(Event):
    place: str


@event("scavenged")
class Scavenged(Change):
    """One search. `before` and `after` are the place's stock."""

    who: str
    points: int
    place: str = ""


@event("mission_began")
class MissionBegan(Event):
    place: str
    team: tuple[str, ...]
    visit: int
    scouting: bool = False


@event("mission_ended")
class MissionEnded(Event):
    place: str


@event("scene_began")
class SceneBegan(Event):
    """The day loop moved on."""

    scene: str


@event("job_taken")
class JobTaken(Event):
    who: str
    job: str


@event("remembered")
class Remembered(Event):
    """Something that the story may come back to."""

    flag: str
    day: int
    who: str = ""
    text: Told[str] = ""  # how an epilogue recalls it


@event("forgotten")
class Forgotten(Event):
    flag: str


@event("prepared")
class Prepared(Event):
    """A GM's homebrew. It takes the place of what the same `source` gave before."""

    source: str
    prep: Json


@event("arrived")
class Arrived(Event):
    """Where the party is, at a table."""

    place: str
    name: str


@event("shown")
class Shown(Event):
    """A handout, or a secret of a place or a person, is given to the players."""

    key: str
    title: str
    text: str

"""What the diary remembers of each person, for the roll call and the memorials."""

from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import Factory, define

from deadlog.cli.render.narration import Line
from deadlog.cli.render.narration.rolls import capital
from deadlog.cli.render.narration.wording import word_item
from deadlog.cli.render.story.beats import Beat
from deadlog.cli.render.story.filters import mentions
from deadlog.engine.text.names import counted, listed
from deadlog.events.asides import JournalWritten, Noted
from deadlog.events.base import GM_WORD
from deadlog.events.campaign import Narrated
from deadlog.events.characters import Died, Joined, LeftPlay, Revealed, Revived, Rose
from deadlog.events.records import Character, Item
from deadlog.events.world import MissionBegan

_ENDS = {"broken": "Gave up", "gone": "Left", "turned": "Turned"}
_SUBJECTS = {"she": "She", "he": "He", "they": "They"}
_MOST_THINGS = 5


@define
class Loss:
    day: int
    fate: str
    cause: str
    killer: str = ""
    place: str = ""
    scene: str = ""  # the story's own words for it
    carried: Sequence[str] = ()
    closest: Sequence[str] = ()
    rose: bool = False


@define(eq=False)
class Life:
    who: Character  # as last seen
    joined: int
    in_party: bool
    kills: int = 0
    missions: int = 0
    loss: Loss | None = None
    written: list[str] = Factory(list)  # the player's own words about them

    @property
    def name(self) -> str:
        return self.who.name

    @property
    def bio(self) -> str:
        return self.who.details.get("bio", "")

    @property
    def mourned(self) -> bool:
        return self.loss is not None and self.loss.fate != "gone"

    @property
    def dates(self) -> str:
        last = self.loss.day if self.loss else self.joined
        days = f"day {self.joined}" if last == self.joined else f"day {self.joined} to day {last}"
        return capital(", ".join(filter(None, (self.who.kind, days))))

    @property
    def outcome(self) -> str:
        if self.loss:
            return f"{_ENDS.get(self.loss.fate, 'Died')} on day {self.loss.day}"
        return "Alive" if self.who.side == "survivor" else "Left the party"

    def epitaph(self) -> str:
        loss, they = self.loss, _SUBJECTS[self.who.pronoun]
        if loss is None:
            return ""
        how = f" ({loss.cause})" if loss.cause else ""
        said = [f"{self.outcome}{loss.place and ' at '}{loss.place}{how}."]
        if loss.killer:
            said.append(f"It was {loss.killer} who killed {self.who.them}.")
        deeds = [f"went out on {counted(self.missions, 'run')}"] * bool(self.missions)
        deeds += [f"put down {self.kills} of the dead"] * bool(self.kills)
        if deeds:
            said.append(f"{they} {listed(deeds)}.")
        if loss.closest:
            said.append(f"Closest to {self.who.them}: {listed(loss.closest)}.")
        if loss.carried:
            said.append(f"{they} left behind: {', '.join(loss.carried)}.")
        if loss.rose and loss.fate != "turned":
            said.append(f"{they} did not stay down.")
        return " ".join(said)


class Lives:
    """Everybody who was ever on the survivors' side. An id is free again once its owner is removed."""

    def __init__(self) -> None:
        self.all: list[Life] = []
        self.present: dict[str, Life] = {}

    def follow(self, beat: Beat, lines: Sequence[Line]) -> None:
        known = {**beat.before.characters, **beat.view.characters}
        for event in beat.events:
            match event:
                case Joined(character=who) | Revealed(character=who):
                    known.setdefault(who.id, who)
                    self._meet(who, beat.day)
                case Died() | LeftPlay() if event.who in known:
                    self._lose(beat, event, known, lines)
                case Rose() if (life := self.present.get(event.who)) and life.loss:
                    life.loss.rose = True
                case Revived() if event.who in self.present:
                    self.present[event.who].loss = None
                case MissionBegan():
                    for member in self.present.keys() & event.team:
                        self.present[member].missions += 1
                case Noted() | JournalWritten() if not event.secret:
                    for life in self.all:
                        life.written += [event.text] * mentions(event.text, life.name)
        if beat.view.characters is not beat.before.characters:
            self._look_round(beat)

    def _meet(self, who: Character, day: int) -> None:
        if not who.hostile and who.id not in self.present:
            self.present[who.id] = Life(who, day, who.side == "survivor")
            self.all.append(self.present[who.id])

    def _look_round(self, beat: Beat) -> None:
        for who in beat.view.characters.values():
            self._meet(who, beat.day)
        for key, life in list(self.present.items()):
            now = beat.view.characters.get(key)
            if now is None:
                life.loss = life.loss or Loss(beat.day, "gone", "")
                del self.present[key]
                continue
            life.who, life.in_party = now, life.in_party or now.side == "survivor"
            if now.fate and not life.loss:  # it happened out of sight, and has now been shown
                life.loss = Loss(
                    beat.day, now.fate, now.cause * (now.cause_id != "gm"), rose=now.fate == "risen"
                )

    def _lose(
        self, beat: Beat, event: Died | LeftPlay, known: dict[str, Character], lines: Sequence[Line]
    ) -> None:
        who = known[event.who]
        killer = known.get(event.killer) if isinstance(event, Died) else None
        if killer and killer.id in self.present and who.side == "zombie":
            self.present[killer.id].kills += 1
        life = self.present.get(who.id)
        if life is None or life.loss:
            return
        mission = beat.before.mission or beat.view.mission
        place = beat.view.places.get(mission.place) if mission and who.id in mission.team else None
        strongest = max(who.bonds.values(), default=0)
        gear = beat.before.characters.get(who.id, who).items.values()
        life.loss = Loss(
            beat.day,
            event.fate if isinstance(event, LeftPlay) else "dead",
            event.cause,
            killer=killer.name if killer and killer.name != killer.id and killer is not who else "",
            place=place.name if place else "",
            scene="" if event.rule == GM_WORD else _scene(event, who.name, lines),
            carried=_belongings(gear),
            closest=[
                known[to].name for to, bond in who.bonds.items() if bond == strongest > 0 and to in known
            ],
        )


def _belongings(gear: Iterable[Item]) -> list[str]:
    """What was in their hands comes first."""
    counts: Counter[str] = Counter()
    for item in sorted(gear, key=lambda item: not item.ready):
        counts[item.name] += item.count
    return [word_item(Item("", name, count=count)) for name, count in counts.items()][:_MOST_THINGS]


def _scene(event: Died | LeftPlay, name: str, lines: Sequence[Line]) -> str:
    """The line of prose nearest to the death that names them."""
    at = next((index for index, line in enumerate(lines) if line.event is event), len(lines))
    near = [
        (abs(index - at), line.text)
        for index, line in enumerate(lines)
        if isinstance(line.event, Narrated) and not line.event.secret and mentions(line.text, name)
    ]
    return min(near)[1] if near else ""

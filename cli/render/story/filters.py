"""Telling only part of a story: some days, a game session, a fight, a survivor, a kind of event."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from deadlog.cli.render.narration import Line
from deadlog.cli.render.story.beats import Beat, beats
from deadlog.engine.text.names import counted, find, listed, match
from deadlog.events import asides, campaign, characters, fights, world
from deadlog.events.base import EVENT_TYPES, GM_WORD, DiceEvent, Event
from deadlog.events.classes import record
from deadlog.events.errors import Refusal, did_you_mean
from deadlog.events.log import Log
from deadlog.events.rolls import PASSING

FIGHTS, DEATHS = "fights", "deaths"
OUTCOMES = ("success", "failure")
_RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?:([-–]|\.\.)\s*([0-9]{1,9})?\s*)?")
_LAST = 10**10
_ROLES = ("who", "target", "other", "attacker", "killer")
_SICKNESS = re.compile("infect|bitten", re.IGNORECASE)

Test = Callable[[Event], bool]


def _of(*families: type[Event]) -> Test:
    return lambda event: isinstance(event, families)


def _infection(event: Event) -> bool:
    match event:
        case characters.ConditionGained(condition=held):
            return bool(_SICKNESS.search(f"{held.id} {held.label}"))
        case characters.ConditionEnded():
            return bool(_SICKNESS.search(f"{event.condition} {event.label}"))
    return isinstance(event, characters.InfectionChecked) or bool(
        _SICKNESS.search(getattr(event, "purpose", ""))
    )


def _gm_word(event: Event) -> bool:
    return event.rule == GM_WORD or isinstance(event, campaign.Overridden | campaign.OptionSwitched)


KINDS: Mapping[str, Test] = {
    "story": _of(campaign.Narrated, asides.JournalWritten, campaign.CampaignEnded),
    "choices": _of(campaign.Chose, campaign.QuestionAnswered),
    FIGHTS: _of(fights.Attacked),  # and whatever happens while one is going on
    "rolls": _of(DiceEvent),
    "damage": _of(characters.DamageTaken),
    "healing": _of(characters.Healed),
    "morale": _of(characters.SpiritLost, characters.SpiritRestored),
    "infection": _infection,
    DEATHS: _of(characters.Died, characters.LeftPlay, characters.Rose, characters.Revived),
    "gear": _of(characters.ItemGained, characters.ItemChanged, characters.ItemLost),
    "stores": _of(world.StoreChange, world.SanctuaryChange, world.Scavenged),
    "notes": _of(asides.Noted, asides.JournalWritten),
    "asides": _of(asides.Aside),
    "overrides": _gm_word,
    "undos": _of(campaign.Undone, campaign.Amended),
}
# These read well as the story tells them. Any other kind is asked for to see all of it.
_AS_TOLD = ("story", "choices", FIGHTS)


@record
class Sieve:
    """Every part that is given must match."""

    days: range | None = None
    sessions: range | None = None
    people: tuple[tuple[str, str], ...] = ()  # ids with names
    kinds: tuple[str, ...] = ()
    outcome: str = ""
    fights: range | None = None

    @property
    def picks_events(self) -> bool:
        return bool(self.people or self.kinds or self.outcome or self.fights)

    def lines(self, beat: Beat, *, detail: bool) -> list[Line]:
        if (self.days and beat.day not in self.days) or (self.sessions and beat.session not in self.sessions):
            return []
        detail = detail or bool(self.outcome) or any(kind not in _AS_TOLD for kind in self.kinds)
        if beat.is_undo and not (beat.gm or detail):
            return []
        if not self.picks_events:
            return beat.told(detail=detail)
        picked = [
            event
            for event, kind, person in zip(beat.events, self._of_kind(beat), self._about(beat), strict=True)
            if kind and person and self._fell_so(event)
        ]
        return beat.told(detail=detail, only=picked) if picked else []

    def _of_kind(self, beat: Beat) -> Iterator[bool]:
        fighting, number = beat.before.fight is not None, beat.fights
        for event in beat.events:
            if isinstance(event, fights.FightBegan):
                fighting, number = True, number + 1
            yield (not self.fights or (fighting and number in self.fights)) and (
                not self.kinds or any(_is_of(kind, event, beat, fighting) for kind in self.kinds)
            )
            fighting = fighting and not isinstance(event, fights.FightEnded)

    def _fell_so(self, event: Event) -> bool:
        """With an outcome, a character's rolls are their own, and not those aimed at them."""
        if not self.outcome:
            return True
        outcome = getattr(event, "outcome", "") if isinstance(event, DiceEvent) else ""
        own = not self.people or getattr(event, "who", "") in dict(self.people)
        return bool(outcome) and own and (outcome in PASSING) == (self.outcome == "success")

    def _about(self, beat: Beat) -> Iterator[bool]:
        ids = {who for who, _ in self.people}
        attacker = ""  # whose dice are aimed at one of them
        for event in beat.events:
            if isinstance(event, fights.Attacked):
                attacker = event.who if event.target in ids else ""
            named = {getattr(event, role, None) for role in _ROLES} | set(getattr(event, "team", ()))
            if isinstance(event, characters.Revealed):
                named.add(event.character.id)
            yield (
                not self.people
                or bool(named & ids)
                or (isinstance(event, DiceEvent) and bool(attacker) and attacker in named)
                or any(mentions(_words(event), name) for _, name in self.people)
            )


def _is_of(kind: str, event: Event, beat: Beat, fighting: bool) -> bool:
    if kind not in KINDS:
        return event.tag == kind
    if kind == DEATHS and isinstance(event, characters.Died):
        return not beat.is_foe(event.who)
    return (kind == FIGHTS and fighting) or KINDS[kind](event)


def _words(event: Event) -> str:
    if isinstance(event, asides.Aside):
        return event.told()
    return " ".join(getattr(event, field, "") for field in ("text", "label", "what"))


def mentions(text: str, name: str) -> bool:
    """Scripts that are written without spaces have no word boundary to look for."""
    if name not in text:
        return False
    return name[0] >= "\u0e00" or bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))


def read_range(text: str, what: str) -> range:
    found = _RANGE.fullmatch(text)
    if found:
        first = int(found[1])
        last = int(found[3]) if found[3] else _LAST if found[2] else first
        if 1 <= first <= last:
            return range(first, last + 1)
    raise Refusal(f'"{text[:40]}" is not a {what}. Give one from 1 up, or several as 3-5 or 3-.')


def read_kind(text: str) -> str:
    if (tag := text.strip().casefold()) in EVENT_TYPES:
        return tag
    if kind := find(text, {kind: kind for kind in KINDS}):
        return kind
    raise Refusal(
        f'There is no kind of event called "{text[:40]}".{did_you_mean(text, [*KINDS, *EVENT_TYPES])} '
        f"There is {listed(KINDS)}, or the `type` of any event in the log."
    )


def read_sieve(
    log: Log,
    *,
    gm: bool,
    day: str | None = None,
    session: str | None = None,
    who: Sequence[str] = (),
    kinds: Iterable[str] = (),
    outcome: str = "",
    fight: str | None = None,
) -> Sieve:
    wanted = tuple(read_kind(kind) for given in kinds for kind in given.split(","))
    days = None if day is None else read_range(day, "day")
    sessions = None if session is None else read_range(session, "game session")
    numbers = None if fight is None else read_range(fight, "fight")
    return Sieve(days, sessions, _people(log, gm, who) if who else (), wanted, outcome, numbers)


def _people(log: Log, gm: bool, wanted: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """From everyone whom this edition has ever been shown, so that a miss gives nobody away."""
    ids: dict[str, str] = {}
    for beat in beats(log, gm=gm):
        for event in beat.events:
            if isinstance(event, characters.Joined | characters.Revealed):
                ids[event.character.name] = event.character.id
    names = [match(name, list(ids), "character") for name in wanted]
    return tuple((ids[name], name) for name in names)


def sifted(log: Log, sieve: Sieve, *, gm: bool, detail: bool) -> Iterator[tuple[Beat, list[Line]]]:
    """Every beat with what is told of it, which may be nothing."""
    for beat in beats(log, gm=gm):
        yield beat, sieve.lines(beat, detail=detail)
        if sieve.days and beat.day >= sieve.days.stop:
            return
    if sieve.days and sieve.days.start > beat.day:
        raise Refusal(f"There is no day {sieve.days.start}. This campaign has reached day {beat.day}.")
    if sieve.sessions and sieve.sessions.start > beat.view.session:
        had = counted(beat.view.session, "game session")
        raise Refusal(f"There is no game session {sieve.sessions.start}. This campaign has had {had}.")
    fought = beat.fights + sum(isinstance(event, fights.FightBegan) for event in beat.events)
    if sieve.fights and sieve.fights.start > fought:
        had = counted(fought, "fight")
        raise Refusal(f"There is no fight {sieve.fights.start}. This campaign has had {had}.")

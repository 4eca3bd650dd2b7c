"""A sentence for each fact, and how closely one must be following to be told it."""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import IntEnum
from string import digits

from deadlog.cli.render.narration.lines import Kind
from deadlog.cli.render.narration.rolls import capital
from deadlog.engine.core.state import MINUTE
from deadlog.engine.mechanics.clock import time_of_day
from deadlog.engine.rulebook.keys import BEHAVIOURS
from deadlog.engine.text.names import counted, listed
from deadlog.events import campaign, characters, fights, world
from deadlog.events.base import Event
from deadlog.events.records import Character, Item


class Level(IntEnum):
    STORY = 0  # a solo game, where the rules and the day loop have their own prose
    TABLE = 1
    DETAIL = 2


STORY, TABLE, DETAIL = Level
Sentence = tuple[Level, Kind, str]
Name = Callable[[str], str]

_FATES = {"broken": "gives up", "gone": "is gone", "turned": "turns", "risen": "rises", "dead": "dies"}
CROWD = 4  # more than this many are counted, not named


def word_item(item: Item) -> str:
    return item.name if item.count == 1 else f"{item.name} x{item.count}"


def word_crowd(names: Sequence[str]) -> str:
    """Only an unbroken run of numbered names is given by its ends."""
    if len(names) <= CROWD:
        return listed(names)
    stem = names[0].rstrip(digits)
    first = int(names[0].removeprefix(stem) or -1)
    if list(names) == [f"{stem}{first + more}" for more in range(len(names))]:
        return f"{len(names)} of them, {names[0]} to {names[-1]}"
    return f"{names[0]} and {len(names) - 1} more"


def word_foes(foes: Sequence[Character]) -> str:
    kinds = Counter(who.breed or who.side for who in foes)
    what = ", ".join(f"{count} {kind}" if len(kinds) > 1 else kind for kind, count in kinds.items())
    return f"{word_crowd([who.name for who in foes])} ({what})"


def word_arrivals(arrivals: Sequence[Character]) -> str:
    if arrivals[0].hostile:
        return f"Enter {word_foes(arrivals)}."
    names = [f"{who.name} ({who.kind})" if who.kind else who.name for who in arrivals]
    return f"{listed(names)} {'joins' if len(names) == 1 else 'join'}."


def word_order(names: Sequence[str], hostile: Sequence[bool]) -> str:
    """Foes who act one after another are counted, not listed, when there are many."""
    parts: list[str] = []
    run: list[str] = []
    for name, foe in (*zip(names, hostile, strict=True), ("", False)):
        if foe:
            run.append(name)
            continue
        parts += run if len(run) <= CROWD else [f"{run[0]} and {len(run) - 1} more"]
        parts += [name] if name else []
        run = []
    return ", ".join(parts)


def word_move(mover: str, apart: Sequence[tuple[str, int]]) -> str:
    """Those who end up equally far off are named together."""
    at: dict[int, list[str]] = {}
    for name, distance in apart:
        at.setdefault(distance, []).append(name)
    return f"{mover} " + "; ".join(f"to {word_crowd(names)}: distance {far}" for far, names in at.items())


def _because(cause: str) -> str:
    return f" ({cause})" if cause else ""


def word_undo(undone: campaign.Undone, *, numbered: bool) -> str:
    """An entry's number counts secret entries, so only a GM is told it."""
    if undone.redo:
        return f'Brought back: "{undone.what}".'
    what = f'"{undone.what}"' + f" (entry {undone.first})" * numbered
    if undone.lapsed:
        return f"The rules have changed since {what} began, so it is withdrawn."
    return f"Withdrawn: {what}. It stays in the log" + (
        f", with the reason: {undone.reason}" if undone.reason else "."
    )


def of_campaign(event: Event, name: Name) -> Sentence | None:
    match event:
        case campaign.Narrated():
            return DETAIL if event.quiet else STORY, event.style, event.text
        case campaign.CampaignEnded():
            return TABLE, "heading", f"THE END. {'Won' if event.won else 'Lost'}: {event.reason}"
        case campaign.OptionSwitched():
            return STORY, "aside", f"The option {event.option} is now {'on' if event.on else 'off'}."
        case campaign.GmSeatChanged(gm=True):
            return STORY, "aside", "A person takes over as GM."
        case campaign.GmSeatChanged():
            return STORY, "aside", "The program is the GM again."
        case campaign.DiceChanged(players_dice=True):
            return STORY, "aside", "The players now roll their own dice, and a spent turn ends by itself."
        case campaign.DiceChanged(typed_dice=True):
            return STORY, "aside", "Dice are now rolled by hand and typed in."
        case campaign.DiceChanged():
            return STORY, "aside", "The program now rolls the dice."
        case campaign.Overridden():
            return STORY, "aside", f"The GM's word: {event.what} ({event.reason})."
        case campaign.TimePassed() if event.amount >= MINUTE:
            return DETAIL, "change", f"Time {time_of_day(event.before)} -> {time_of_day(event.after)}"
        case campaign.DayBegan():
            return TABLE, "heading", f"DAY {event.day}"
        case campaign.SessionEnded():
            return TABLE, "heading", f"Game session {event.session} ends."
        case campaign.Bequeathed():
            return STORY, "aside", f"{name(event.who)} leaves a legacy to later campaigns."
        case campaign.Inherited():
            return TABLE, "aside", f"{name(event.who)} comes with the legacy of an earlier campaign."
    return None


def of_character(event: Event, name: Name) -> Sentence | None:
    who = name(getattr(event, "who", ""))
    match event:
        case characters.Revealed():
            return STORY, "prose", _word_reveal(event)
        case characters.Disclosed():
            return STORY, "prose", f"Now known of {who}: {event.label}."
        case characters.Removed(quiet=False):
            return TABLE, "change", f"{who} leaves the table."
        case characters.ChangedSides():
            return TABLE, "change", f"{who} now counts as: {event.side}."
        case characters.AttendanceChanged():
            return TABLE, "prose", f"{who} is {'absent' if event.absent else 'back'}."
        case characters.Renamed():
            return TABLE, "prose", f"{event.was} is now called {event.name}."
        case characters.Died():
            return STORY, "warning", f"{who} dies{_because(event.cause)}."
        case characters.LeftPlay():
            return STORY, "warning", f"{who} {_FATES.get(event.fate, 'is gone')}{_because(event.cause)}."
        case characters.Rose():
            return TABLE, "warning", f"{who} rises."
        case characters.Revived():
            return DETAIL if event.quiet else STORY, "prose", f"{who} is back in play."
        case characters.TraitGained():
            return STORY, "change", f"{who} gains {event.label}{_because(event.subject.replace('_', ' '))}."
        case characters.TraitLost():
            return STORY, "change", f"{who} loses {event.label}."
        case characters.Described() if event.text and event.detail != BEHAVIOURS:
            return TABLE, "change", f"{who}, {event.detail}: {event.text}"
        case characters.ConditionGained(condition=held) if held.label:
            return TABLE if held.ends_with_fight else STORY, "change", f"{who}: {held.label}"
        case characters.ConditionEnded() if event.label:
            return TABLE, "change", f"{who}: no longer {event.label}"
        case characters.ItemGained():
            return DETAIL if event.quiet else STORY, "change", f"{who} gets: {word_item(event.item)}"
        case characters.ItemLost():
            text = f"{who} loses: {word_item(event.item)}{_because(event.cause)}"
            return DETAIL if event.quiet else STORY, "change", text
        case characters.ItemChanged():
            return _item_changed(event, who)
        case characters.AbilityUsed():
            judged = f" For the story to settle: {event.judged}" if event.judged else ""
            return STORY, "prose", f"{who} uses {event.name}.{judged}"
        case characters.InfectionChecked():
            return DETAIL, "change", f"{who} {'is' if event.infected else 'is not'} infected."
        case characters.Ate():
            level = TABLE if event.meals < event.needed else DETAIL
            return level, "change", f"{who} eats {event.meals} of {counted(event.needed, 'meal')}."
        case characters.Slept():
            return DETAIL, "change", f"{who} sleeps {counted(event.hours, 'hour')}."
    return None


def _word_reveal(event: characters.Revealed) -> str:
    who, facts = event.character, ", ".join(event.shown)
    if event.first_sight:
        return f"{who.name} is revealed{_because(who.breed)}{': ' * bool(facts)}{facts}."
    return f"Now known of {who.name}: {facts or 'nothing new'}."


def item_changes(old: Item, new: Item) -> list[str]:
    was, now = {**old.stats, "count": old.count}, {**new.stats, "count": new.count}
    facts = [
        f"{stat.replace('_', ' ')} {was.get(stat, 0)} -> {now.get(stat, 0)}"
        for stat in {**was, **now}
        if was.get(stat, 0) != now.get(stat, 0)
    ]
    facts += [f"now {tag}" for tag in new.tags if tag not in old.tags]
    return facts + [f"no longer {tag}" for tag in old.tags if tag not in new.tags]


def _item_changed(event: characters.ItemChanged, who: str) -> Sentence | None:
    old, new = event.before, event.after
    facts = item_changes(old, new)
    level = TABLE if facts else DETAIL
    if old.ready != new.ready:
        facts.append("ready" if new.ready else "put away")
    if not facts:
        return None
    return level, "change", f"{who}'s {new.name}: {', '.join(facts)}{_because(event.cause)}"


def of_fight(event: Event, name: Name) -> Sentence | None:
    match event:
        case fights.FightBegan():
            caught = f" Surprised: {word_crowd(list(map(name, event.surprised)))}." * bool(event.surprised)
            return TABLE, "prose", f"A fight begins, at {event.range} range.{caught}"
        case fights.RoundBegan():
            return TABLE, "heading", f"Round {event.round}"
        case fights.TurnBegan():
            return TABLE, "prose", f"It is {name(event.who)}'s turn."
        case fights.Reordered():
            place = f"after {name(event.after)}" if event.after else "first"
            return (
                TABLE,
                "prose",
                f"{name(event.who)} {'waits until' if event.delayed else 'now acts'} {place}.",
            )
        case fights.LeftFight():
            return TABLE, "change", f"{name(event.who)} is out of the fight."
        case fights.Moved():
            return TABLE, "change", word_move(name(event.who), [(name(event.other), event.distance)])
        case fights.Attacked():
            return TABLE, "prose", f"{name(event.who)} attacks {name(event.target)}{_because(event.weapon)}."
        case fights.ShotFired():
            return DETAIL, "change", f"The sound of {name(event.who)}'s {event.weapon} carries."
        case fights.ZombiesDrawn():
            text = f"Zombies on their way {event.before} -> {event.after}{_because(event.cause)}"
            return TABLE, "change", text
        case fights.FightEnded():
            return TABLE, "prose", f"The fight is over{_because(event.outcome)}."
    return None


def of_world(event: Event, name: Name, place: Name) -> Sentence | None:
    match event:
        case world.Prepared():
            sections = {name: len(held) for name, held in event.prep.items() if held and name != "include"}
            counts = ", ".join(f"{name} {number}" for name, number in sections.items())
            return STORY, "aside", f"Prepared from {event.source}: {counts}. `notes` lists them."
        case world.Arrived():
            return STORY, "heading", capital(event.name)
        case world.Shown():
            return STORY, "prose", f"{event.title}{': ' * bool(event.title)}{event.text}"
        case world.LeadFound():
            return DETAIL, "change", f"Lead: {place(event.place)}"
        case world.PlaceScouted():
            return DETAIL, "change", f"Scouted: {place(event.place)}"
        case world.PlaceSecured():
            return DETAIL, "change", f"Secured: {place(event.place)}"
        case world.Scavenged():
            return DETAIL, "change", f"{name(event.who)} finds {counted(event.points, 'point')} of salvage."
        case world.MissionBegan():
            return DETAIL, "change", f"To {place(event.place)}: {listed(map(name, event.team))}"
        case world.JobTaken():
            return DETAIL, "change", f"{name(event.who)}'s job: {event.job}"
        case world.Remembered() if event.text:
            return DETAIL, "change", f"Remembered: {capital(event.text)}"
    return None

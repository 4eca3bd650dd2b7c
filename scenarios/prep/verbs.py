"""The commands that put prep into play. Until one does, the players know none of it."""

from pathlib import Path

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.core.verbs import File, Verb, Word
from deadlog.engine.gm import people
from deadlog.engine.homebrew.model import homebrew_of
from deadlog.engine.mechanics import turn_order
from deadlog.engine.text.words import verbatim
from deadlog.events.base import GM_WORD
from deadlog.events.errors import Refusal
from deadlog.events.records import Json
from deadlog.events.world import Arrived, Prepared, Shown
from deadlog.scenarios.script.language import amount, crowd


def _load(path: Path) -> Json:
    from deadlog.scenarios.prep.reading import read_prep  # the checks are slow to load

    return read_prep(path)


def _prep(play: Play, file: Json) -> None:
    from deadlog.scenarios.prep.reading import check

    check(play, file)
    play.emit(Prepared(source=file["source"], prep=file["prep"], secret=True, rule=GM_WORD))


def _arrive(play: Play, place: str) -> None:
    site = homebrew_of(play.state).places[place]
    if play.state.whereabouts == site.name:
        raise Refusal(f"The party is at {site.name} already.")
    play.emit(Arrived(place=place, name=site.name, rule=GM_WORD))
    for text in site.arrive[:1]:
        play.say(verbatim(text))
    if site.secret and f"places.{place}" not in play.state.shown:
        with play.secretly():
            play.say(verbatim(site.secret))


def _encounter(play: Play, encounter: str) -> None:
    own = homebrew_of(play.state)
    spec, site = own.encounters[encounter], own.places.get(own.encounters[encounter].place)
    party = [who for who in play.state.characters.values() if who.in_play and not (who.hostile or who.hidden)]
    if not party:
        raise Refusal("There is nobody to meet them. `add` a sheet first.")
    for _, kind in map(crowd, spec.foes):
        if kind not in (*play.rules.sheets.foe_kinds, *own.foes):
            raise Refusal(
                f'There is no foe called "{kind}" now. Put it back in a prep file, and `prep` that.'
            )
    if site and site.name != play.state.whereabouts:
        _arrive(play, spec.place)
    if spec.text:
        play.say(verbatim(spec.text))
    counts = [(amount(play, number, GM_WORD), kind) for number, kind in map(crowd, spec.foes)]
    foes = [foe for number, kind in counts for foe in people.spawn(play, kind, max(0, number))]
    if not play.state.fight and (seen := [foe for foe in foes if not foe.hidden]):
        turn_order.begin(play, [*party, *seen], opening=spec.range, surprised=party * spec.surprise)


def notes_of(state: State) -> dict[str, tuple[str, str]]:
    """All that can be shown, by its place in the file: each title and its text."""
    own = homebrew_of(state)
    return {
        **{f"handouts.{key}": (one.title, one.text) for key, one in own.handouts.items()},
        **{f"places.{key}": (one.name, one.secret) for key, one in own.places.items() if one.secret},
        **{f"people.{key}": (one.name, one.secret) for key, one in own.people.items() if one.secret},
    }


def show(play: Play, handout: str, rule: str = GM_WORD) -> None:
    title, text = notes_of(play.state)[handout]
    play.emit(Shown(key=handout, title=title[:1].upper() + title[1:], text=text, rule=rule))


def _showable(state: State, _: Json) -> dict[str, str]:
    """A handout comes before a place or a person of the same id."""
    return {name: key for key in reversed(notes_of(state)) for name in (key, key.partition(".")[2])}


def _places(state: State, _: Json) -> dict[str, str]:
    places = homebrew_of(state).places
    return {name: key for key, site in places.items() for name in (site.name.removeprefix("the "), key)}


_ENCOUNTER = Word("encounter", lambda state, _: list(homebrew_of(state).encounters))
VERBS = (
    Verb("prep", _prep, (File("file", _load),), takes_faces=False, word="setup"),
    Verb("place", _arrive, (Word("place", _places, by_any_word=True),), open_only=True),
    Verb("encounter", _encounter, (_ENCOUNTER,), open_only=True, word="setup"),
    Verb("show", show, (Word("handout", _showable),), open_only=True),
)

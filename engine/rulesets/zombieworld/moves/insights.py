"""Read and Apply Knowledge. In solo play the program answers as the ZM, from what is really there."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import draw_zombies
from deadlog.engine.rulebook.keys import FOOD
from deadlog.engine.rulesets.zombieworld import keys, rolls
from deadlog.engine.rulesets.zombieworld.moves.ties import NOTHING_SAID, Table, make_move
from deadlog.engine.rulesets.zombieworld.people import health, vitals
from deadlog.engine.rulesets.zombieworld.wording import because, line
from deadlog.engine.text.words import Words, verbatim
from deadlog.events.characters import AbilityUsed
from deadlog.events.records import Character, Place
from deadlog.events.rolls import Outcome
from deadlog.events.world import PlaceScouted

READ, RECALL = "zw.read", "zw.apply-knowledge"
MOVES = {READ: ("Read", keys.GUTS), RECALL: ("Apply Knowledge", keys.BRAINS)}

_ABOUT = {rolls.ATTACK: "attacking", "search": "searching", "build": "building", "medicine": "treating"}


def ask_the_zm(play: Play, who: Character, rule: str, about: str = "", said: Table = NOTHING_SAID) -> None:
    """At a table the answer is the ZM's to give."""
    name, stat = MOVES[rule]
    outcome = make_move(play, who, stat, purpose=name, rule=rule, said=said).outcome
    subject = line("about", subject=verbatim(about)) if about else ""
    if outcome == "failure":
        play.say(line("gets-nothing", who=who, about=subject), rule="zw.miss")
        return
    judged = line("zm-tells-and-asks" if rule == RECALL else "zm-tells", who=who, about=subject)
    play.emit(AbilityUsed(who=who.id, name=name, judged=judged, rule=rule))
    if outcome == "success":
        rolls.take_forward(play, who, rolls.INSIGHT, about or "acting on it")


def study(play: Play, who: Character, rule: str, *, thorough: bool = False) -> None:
    """A `thorough` one took a whole shift, and is as good as scouting."""
    name, stat = MOVES[rule]
    outcome = make_move(play, who, stat, purpose=name, rule=rule).outcome
    if outcome != "failure":
        answer(play, who, rule, outcome, thorough=thorough)
    elif play.state.mission:
        play.say(line("learns-nothing", who=who))
        draw_zombies(play, 1, rule="zw.miss", cause=because("in-the-open"))
    else:
        play.say(line("recalls-nothing", who=who))


def answer(play: Play, who: Character, rule: str, outcome: Outcome, *, thorough: bool = False) -> None:
    state = play.state
    here = state.places.get(state.mission.place) if state.mission else None
    place = here or (unscouted(state) if rule == RECALL else None)
    if state.fight and (foes := state.enemies(who)):
        text, use = _the_fight(who, foes), rolls.ATTACK
    elif place:
        text, use = _the_place(who, place, rule), "search"
        if thorough and not place.scouted:
            play.emit(PlaceScouted(place=place.id, rule=rule))
    else:
        text, use = _home(state, who)
    play.say(text, rule=rule)
    if outcome == "success":
        rolls.take_forward(play, who, use, _ABOUT[use])


def first_look(state: State) -> bool:
    place = state.places.get(state.mission.place) if state.mission else None
    return place is not None and place.visits <= 1 and place.stock > 0


def unscouted(state: State) -> Place | None:
    unknown = (
        place for place in state.places.values() if not (place.scouted or place.visits or place.secured)
    )
    return next((place for place in unknown if place.lead), None)


def _the_fight(who: Character, foes: list[Character]) -> Words:
    weakest = min(foes, key=health)
    stands_out = health(weakest) < max(map(health, foes))
    return line("sees-weakest" if stands_out else "sees-habit", who=who, foe=weakest, health=health(weakest))


def _the_place(who: Character, place: Place, rule: str) -> Words:
    news = line(
        "place-rich" if place.stock >= 12 else "place-thin" if place.stock else "place-bare",
        place=place.name,
        stock=place.stock,
    )
    return line("recalls-place" if rule == RECALL else "reads-place", who=who, news=news)


def _home(state: State, who: Character) -> tuple[Words, str]:
    if hurt := [other for other in state.survivors if vitals(other).health <= 0.6]:
        return line("sees-wounds", who=who, hurt=hurt), "medicine"
    days = state.stock(FOOD) // (3 * max(1, len(state.survivors)))
    if days < 2:
        return line("sees-food-low" if days else "sees-food-gone", who=who, days=days), "search"
    return line("sees-wall", who=who), "build"

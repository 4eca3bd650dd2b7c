"""Read and Apply Knowledge. In solo play the program answers as the ZM, from what is really there."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import draw_zombies
from deadlog.engine.rulesets.zombieworld import rolls
from deadlog.engine.rulesets.zombieworld.people import health, vitals
from deadlog.engine.rulesets.zombieworld.ties import NOTHING_SAID, Table, make_move
from deadlog.engine.text.names import counted, listed
from deadlog.events.characters import AbilityUsed
from deadlog.events.records import Character, Place
from deadlog.events.rolls import Outcome
from deadlog.events.world import PlaceScouted

READ, RECALL = "zw.read", "zw.apply-knowledge"
MOVES = {READ: ("Read", "guts"), RECALL: ("Apply Knowledge", "brains")}

_ABOUT = {rolls.ATTACK: "attacking", "search": "searching", "build": "building", "medicine": "treating"}
_SIGNS = (
    "{who} reads the dust on the floor.",
    "{who} counts the footprints going in, and those coming out.",
    "{who} looks at the locks, and at who has tried them.",
    "{who} stands still for a minute and lets the place talk.",
)
_SOURCES = (
    "{who} made deliveries there, one summer.",
    "{who}'s cousin worked there and never stopped complaining about it.",
    "{who} once waited out a storm in its doorway.",
    "{who} applied for a job there, and was shown around the back.",
)


def ask_the_zm(play: Play, who: Character, rule: str, about: str = "", said: Table = NOTHING_SAID) -> None:
    """At a table the answer is the ZM's to give."""
    name, stat = MOVES[rule]
    outcome = make_move(play, who, stat, purpose=name, rule=rule, said=said).outcome
    subject = f" about {about}" if about else ""
    if outcome == "failure":
        play.say(f"{who.name} gets nothing{subject}, and the ZM brings a setback.", rule="zw.miss")
        return
    asks = f", and may ask how {who.name} knows" if rule == RECALL else ""
    judged = f"the ZM tells {who.them} something useful{subject}{asks}."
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
        play.say(f"{who.name} stands too long in the open, and learns nothing.")
        draw_zombies(play, 1, rule="zw.miss", cause="standing in the open")
    else:
        play.say(f"{who.name} goes over it and over it, and comes up with nothing.")


def answer(play: Play, who: Character, rule: str, outcome: Outcome, *, thorough: bool = False) -> None:
    state = play.state
    here = state.places.get(state.mission.place) if state.mission else None
    place = here or (unscouted(state) if rule == RECALL else None)
    if state.fight and (foes := state.enemies(who)):
        text, use = _the_fight(who, foes), rolls.ATTACK
    elif place:
        text, use = _the_place(place), "search"
        if rule == RECALL:
            text = f"{text} {play.flavour(_SOURCES).format(who=who.name)}"
        else:
            text = f"{play.flavour(_SIGNS).format(who=who.name)} {text}"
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


def _the_fight(who: Character, foes: list[Character]) -> str:
    weakest = min(foes, key=health)
    if len(foes) > 1 and health(weakest) < max(map(health, foes)):
        return (
            f"{who.name} sees it: {weakest.name} is nearest to dropping, with {health(weakest)} health left."
        )
    return (
        f"{who.name} sees it: {weakest.name} leads with the same side every time ({health(weakest)} health)."
    )


def _the_place(place: Place) -> str:
    if not place.stock:
        return f"There is nothing worth carrying out of {place.name}."
    plenty = "has hardly been touched" if place.stock >= 12 else "still has something at the back"
    return f"{place.name[:1].upper()}{place.name[1:]} {plenty}: {counted(place.stock, 'point')} of salvage."


def _home(state: State, who: Character) -> tuple[str, str]:
    hurt = [other for other in state.survivors if vitals(other).health <= 0.6]
    if hurt:
        names = listed(other.name for other in hurt)
        return (
            f"{who.name} can see the dressings on {names} need changing before anyone goes out.",
            "medicine",
        )
    days = state.stores.get("food", 0) // (3 * max(1, len(state.survivors)))
    if days < 2:
        left = f"will last {counted(days, 'day')}" if days else "will not last the day"
        return f"{who.name} counts it again: the food {left}. The next search has to pay.", "search"
    return f"{who.name} walks the wall and finds where it gives. That is the place to build.", "build"

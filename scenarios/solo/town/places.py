"""The places that the party has heard of, and what going to one would take."""

from collections.abc import Sequence

from deadlog.engine.core.play import Play
from deadlog.engine.core.remembering import remembered
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import change_store
from deadlog.engine.rulebook.keys import RUMOR
from deadlog.engine.text.words import Price
from deadlog.events.records import Place
from deadlog.events.world import LeadFound, PlaceLearned
from deadlog.scenarios.solo import facts, keys, scenes
from deadlog.scenarios.solo.conditions import holds
from deadlog.scenarios.solo.people import party
from deadlog.scenarios.solo.telling import take_turns, tell
from deadlog.scenarios.solo.town import districts, specials
from deadlog.scenarios.solo.wording import LINES, because, stake

# These end when their dead are cleared. Any other mission is a looting run.
ERRANDS = (scenes.SURVIVORS, scenes.SECURE)
MOST_COUNTED = 4  # of the party, toward the size of a crowd


def learn(play: Play, key: str) -> Place:
    state, script = play.state, facts.script_of(play.state)
    spec = script.places[key]
    if key in state.places:
        return state.places[key]
    name, stock = spec.name, script.missions[spec.mission].stock if spec.stock < 0 else spec.stock
    if spec.repeat:
        key = f"{key}.{len(state.places)}"
        name = name.replace("{street}", take_turns(play, "street", script.lines["street"])[0])
        stock = stock * play.pick((2, 3, 4), purpose="how well stocked", rule="solo.places") // 3
    feature = (
        play.pick(spec.features, purpose="what sort of place", rule="solo.places") if spec.features else ""
    )
    if script.districts and not spec.district:
        district = play.pick(list(script.districts), purpose="which district", rule="solo.places")
        play.set(keys.DISTRICT.of(key), districts.number_of(state, district))
    return play.emit(
        PlaceLearned(place=Place(key, name, spec.mission, stock, feature), rule="solo.places")
    ).place


def hear_of_more(play: Play) -> None:
    """Keep a place or two of each kind in view, so that there is always a choice of leads."""
    script = facts.script_of(play.state)
    unheard = [
        key
        for key, spec in script.places.items()
        if key not in play.state.places and holds(play.state, spec.when)
    ]
    for key in unheard:
        if script.places[key].key:
            learn(play, key)
    in_view = [place.mission for place in worth_going(play.state) if not place.visits]
    for mission, kind in script.missions.items():
        fresh = [
            key for key in unheard if script.places[key].mission == mission and key not in play.state.places
        ]
        if fresh and in_view.count(mission) < kind.known:
            learn(
                play,
                play.pick(
                    facts.least_seen(play.state, "place", fresh), purpose="a rumor", rule="solo.places"
                ),
            )


def is_a_call(state: State, place: Place) -> bool:
    return facts.script_of(state).missions[place.mission].call


def is_done(state: State, place: Place) -> bool:
    if is_a_call(state, place):
        return False
    if place.mission in ERRANDS:
        return bool(state.count(keys.CLEARED.of(place.id)))
    return place.stock <= 0


@remembered
def worth_going(state: State) -> Sequence[Place]:
    return [
        place
        for place in state.places.values()
        if not is_done(state, place)
        and holds(state, facts.spec_of(state, place).when)
        and (place.mission != "survivors" or party.has_room(state))
        and not state.count(keys.CALLED.of(place.id))
        and districts.can_reach(state, place)
    ]


def price(state: State, place: Place, *, scouting: bool = False) -> int:
    """In Rumor Points. A lead is paid for once; scouting is a mission of its own."""
    missions = facts.script_of(state).missions
    return missions["scout"].rumor if scouting else 0 if place.lead else missions[place.mission].rumor


def affordable(state: State, place: Place, *, scouting: bool = False) -> bool:
    return price(state, place, scouting=scouting) <= state.stock(RUMOR)


def find_lead(play: Play, place: Place, *, free: bool = False) -> None:
    if place.lead:
        return
    if not free:
        change_store(
            play,
            RUMOR,
            -price(play.state, place),
            rule="solo.leads",
            cause=because("lead", place=place.name),
            quiet=True,
        )
    play.emit(LeadFound(place=place.id, rule="solo.leads"))
    tell(
        play,
        f"rumor:{facts.pattern_of(place)}",
        facts.spec_of(play.state, place).rumor,
        {"place": place.name},
    )


def dead_added(state: State, place: Place) -> int:
    """What is added to the mission's die for the dead there. Few drift back into a place once cleared."""
    swarm = districts.danger_in(state, districts.of(state, place))
    if state.count(keys.CLEARED.of(place.id)):
        return swarm - 2
    kind, spec = facts.script_of(state).missions[place.mission], facts.spec_of(state, place)
    own = kind.zombies + spec.zombies + facts.feature_of(state, place).zombies
    return own + swarm + facts.tuned(state, "zombies") + specials.company(state, place) + _crowd(state, place)


def _crowd(state: State, place: Place) -> int:
    """It goes by the party and not the team, so that leaving somebody at home is never the clever thing."""
    each = facts.feature_of(state, place).crowd
    counted = min(facts.fighters(state), MOST_COUNTED)
    whole = (each + facts.tuned(state, "crowd")) * counted + facts.tuned(state, "throng")
    return whole if each else 0


def stakes(state: State, place: Place) -> list[Price]:
    way = districts.way_to(state, place)
    swarm = way.past_the_swarm or districts.danger_in(state, districts.of(state, place))
    return [
        *[stake("a-goal")] * facts.spec_of(state, place).key,
        *(_on_offer if is_a_call(state, place) else _inside)(state, place),
        *[stake("swarm")] * bool(swarm),
        *[stake("all-day")] * way.all_day,
        *[stake("rumor", price(state, place))] * bool(price(state, place)),
    ]


def _on_offer(state: State, place: Place) -> list[Price]:
    script, spec = facts.script_of(state), facts.spec_of(state, place)
    if not spec.wants:
        return [stake("finds", what=script.missions[place.mission].label)] * (not spec.key)
    wants, *sells = ((script.stores[key].label or key).lower() for key in (spec.wants, *spec.sells))
    return [stake("barter", wants=wants, sells=sells)]


def _inside(state: State, place: Place) -> list[Price]:
    """Only what the player knows: a stock is seen by going there."""
    kind, feature = facts.script_of(state).missions[place.mission], facts.feature_of(state, place)
    seen, added = (place.visits or place.scouted) and place.mission not in ERRANDS, dead_added(state, place)
    stirred = state.count(keys.STIRRED.of(place.id))
    return [
        stake("finds-left", place.stock, what=kind.label) if seen else stake("finds", what=kind.label),
        _dead(max(stirred, 1 + added), max(stirred, kind.die + added)),
        *[stake("feature", what=feature.label)] * bool(feature.label),
        *[stake("special", what=specials.name_of(state, one)) for one in [specials.at(state, place)] if one],
        *[stake("scouted")] * place.scouted,
    ]


def _dead(least: int, most: int) -> Price:
    if least < most:
        return stake("dead", most, least=least)
    return Price("dead", LINES.variants("stakes", "dead-exactly"), {"amount": most})


def can_scout(state: State, place: Place) -> bool:
    return not (place.scouted or is_a_call(state, place) or facts.feature_of(state, place).crowd)

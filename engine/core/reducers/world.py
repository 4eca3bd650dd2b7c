"""Reducers for the stores, the sanctuary, places and the story's memory."""

from deadlog.engine.core.reducers.registry import assign, evolve, reduces, stale, without
from deadlog.engine.core.state import Memory, Mission, State
from deadlog.events import world as events
from deadlog.events.records import Place


def _put(state: State, place: Place) -> State:
    return evolve(state, places={**state.places, place.id: place})


@reduces(events.StoreChange)
def _store(state: State, event: events.StoreChange) -> State:
    return evolve(state, stores=assign(state.stores, event.store, event))


@reduces(events.SanctuaryChange)
def _sanctuary(state: State, event: events.SanctuaryChange) -> State:
    return evolve(state, sanctuary=assign(state.sanctuary, event.work, event))


@reduces(events.ComplicationsChanged)
def _complications(state: State, event: events.ComplicationsChanged) -> State:
    if state.complications != event.before:
        raise stale(event, "Complication Points", state.complications)
    return evolve(state, complications=event.after)


@reduces(events.PlaceLearned)
def _learned(state: State, event: events.PlaceLearned) -> State:
    return _put(state, event.place)


@reduces(events.LeadFound)
def _lead(state: State, event: events.LeadFound) -> State:
    return _put(state, evolve(state.places[event.place], lead=True))


@reduces(events.PlaceScouted)
def _scouted(state: State, event: events.PlaceScouted) -> State:
    return _put(state, evolve(state.places[event.place], scouted=True))


@reduces(events.PlaceSecured)
def _secured(state: State, event: events.PlaceSecured) -> State:
    return _put(state, evolve(state.places[event.place], secured=True))


@reduces(events.Scavenged)
def _scavenged(state: State, event: events.Scavenged) -> State:
    if not event.place:
        return state
    place = state.places[event.place]
    if place.stock != event.before:
        raise stale(event, f"the stock of {place.id}", place.stock)
    return _put(state, evolve(place, stock=event.after))


@reduces(events.MissionBegan)
def _mission(state: State, event: events.MissionBegan) -> State:
    state = _put(state, evolve(state.places[event.place], visits=event.visit))
    return evolve(state, mission=Mission(event.place, event.team, event.scouting))


@reduces(events.MissionEnded)
def _home(state: State, _: events.MissionEnded) -> State:
    return evolve(state, mission=None)


@reduces(events.SceneBegan)
def _scene(state: State, event: events.SceneBegan) -> State:
    return evolve(state, scene=event.scene)


@reduces(events.JobTaken)
def _job(state: State, event: events.JobTaken) -> State:
    return evolve(state, jobs={**state.jobs, event.who: event.job})


@reduces(events.Remembered)
def _remembered(state: State, event: events.Remembered) -> State:
    return evolve(state, memories={**state.memories, event.flag: Memory(event.day, event.who, event.text)})


@reduces(events.Forgotten)
def _forgotten(state: State, event: events.Forgotten) -> State:
    return evolve(state, memories=without(state.memories, event.flag))


@reduces(events.Prepared)
def _prepared(state: State, event: events.Prepared) -> State:
    others = {source: prep for source, prep in state.prep.items() if source != event.source}
    return evolve(state, prep={**others, event.source: event.prep})


@reduces(events.Arrived)
def _arrived(state: State, event: events.Arrived) -> State:
    return evolve(state, whereabouts=event.name)


@reduces(events.Shown)
def _shown(state: State, event: events.Shown) -> State:
    return evolve(
        state, shown={**state.shown, event.key: f"{event.title}{': ' * bool(event.title)}{event.text}"}
    )

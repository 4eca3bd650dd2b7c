"""Reducers for the campaign's course, its clock and its dice."""

from collections.abc import Mapping

import attrs

from deadlog.engine.core.reducers.registry import Mismatch, assign, evolve, reduces, stale
from deadlog.engine.core.state import Ending, State
from deadlog.events import campaign as events
from deadlog.events.records import Scope
from deadlog.events.rolls import Rolled


def clear_tallies(state: State, *scopes: Scope) -> dict[str, Mapping[str, int]]:
    return {scope: counts for scope, counts in state.tallies.items() if scope not in scopes}


@reduces(events.CampaignBegan)
def _began(state: State, event: events.CampaignBegan) -> State:
    if state.setup.rules:
        raise Mismatch("it begins a campaign that had already begun")
    return State(setup=event.setup)


@reduces(events.CampaignEnded)
def _ended(state: State, event: events.CampaignEnded) -> State:
    return evolve(state, ending=Ending(event.won, event.reason, event.ending))


@reduces(events.OptionSwitched)
def _switched(state: State, event: events.OptionSwitched) -> State:
    others = tuple(option for option in state.setup.options if option != event.option)
    return evolve(
        state, setup=attrs.evolve(state.setup, options=(*others, event.option) if event.on else others)
    )


@reduces(events.GmSeatChanged)
def _seat(state: State, event: events.GmSeatChanged) -> State:
    return evolve(state, setup=attrs.evolve(state.setup, gm=event.gm))


@reduces(events.DiceChanged)
def _dice(state: State, event: events.DiceChanged) -> State:
    return evolve(
        state, setup=attrs.evolve(state.setup, typed_dice=event.typed_dice, players_dice=event.players_dice)
    )


@reduces(events.QuestionAsked)
def _asked(state: State, event: events.QuestionAsked) -> State:
    return evolve(state, question=event.question)


@reduces(events.QuestionAnswered)
def _answered(state: State, _: events.QuestionAnswered) -> State:
    if state.question is None:
        raise Mismatch("it answers a question that was never asked")
    return evolve(state, question=None)


@reduces(events.TimePassed)
def _time(state: State, event: events.TimePassed) -> State:
    if state.clock != event.before:
        raise stale(event, "the clock", state.clock)
    return evolve(state, clock=event.after)


@reduces(events.DayBegan)
def _dawn(state: State, event: events.DayBegan) -> State:
    return evolve(state, day=event.day, gunfire=False, tallies=clear_tallies(state, "day"))


@reduces(events.SessionEnded)
def _session(state: State, event: events.SessionEnded) -> State:
    if event.session != state.session:
        raise Mismatch(f"it ends game session {event.session} during game session {state.session}")
    return evolve(state, session=event.session + 1, tallies=clear_tallies(state, "session"))


@reduces(events.Tallied)
def _tallied(state: State, event: events.Tallied) -> State:
    counts = assign(state.tallies.get(event.scope, {}), f"{event.who} {event.tally}", event)
    return evolve(state, tallies={**state.tallies, event.scope: counts})


@reduces(events.Inherited)
def _inherited(state: State, event: events.Inherited) -> State:
    return evolve(state, inherited=(*state.inherited, event.key))


@reduces(Rolled)
def _rolled(state: State, event: Rolled) -> State:
    if event.stream == "game" and event.counter == state.dice:
        return evolve(state, dice=event.next_counter)
    if event.stream == "secret" and event.counter == state.secret_dice:
        return evolve(state, secret_dice=event.next_counter)
    raise Mismatch("its dice are not the next in their sequence, so a roll was added or dropped")

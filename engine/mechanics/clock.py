"""Moving the campaign's clock, so that every timed effect ends when it should."""

from deadlog.engine.core.keys import ConditionKey
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import DAWN, DAY, HOUR, MINUTE, State
from deadlog.engine.mechanics.changes import relieve
from deadlog.engine.rulebook.vocabulary import Night
from deadlog.events.campaign import DayBegan, SessionEnded, TimePassed
from deadlog.events.characters import Ate, Slept


def next_dawn(state: State) -> int:
    return state.day * DAY + DAWN


def time_of_day(clock: int) -> str:
    return f"{clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"


def pass_time(play: Play, seconds: int) -> None:
    """Stops at each dawn and at each condition's end on the way, in order."""
    end = play.state.clock + seconds
    while play.state.clock < end:
        state = play.state
        timers = [
            condition.until
            for who in state.characters.values()
            for condition in who.conditions.values()
            if condition.until is not None and condition.until > state.clock and not who.absent
        ]
        play.emit(TimePassed(before=state.clock, after=min(end, next_dawn(state), *timers)))
        if not state.fight:
            play.rules.days.time_passed(play, state.clock)
        _end_conditions(play)
        if play.state.clock >= next_dawn(play.state):
            play.emit(DayBegan(day=play.state.day + 1))
            play.rules.days.dawn(play)


def _end_conditions(play: Play) -> None:
    now = play.state.clock
    due = [
        (who.id, condition)
        for who in play.state.characters.values()
        for condition in who.conditions.values()
        if condition.until is not None and condition.until <= now and not who.absent
    ]
    for who, condition in due:
        # One ending may have ended or renewed another.
        if who in play.state.characters and play[who].conditions.get(condition.id) == condition:
            with play.secretly(condition.secret):
                relieve(play, who, ConditionKey(condition.id))
            play.rules.days.condition_ran_out(play, play[who], condition)


def pass_night(play: Play, night: Night) -> None:
    """Everyone named eats and sleeps, and then it is dawn."""
    for who, meals in night.meals.items():
        play.emit(Ate(who=who, meals=meals, needed=play.rules.days.meals_needed(play[who])))
        play.emit(Slept(who=who, hours=night.hours))
    play.rules.days.pass_night(play, night)
    pass_time(play, next_dawn(play.state) - play.state.clock)


def end_session(play: Play) -> None:
    if play.rules.growth:
        play.rules.growth.end_session(play)
    play.emit(SessionEnded(session=play.state.session))

"""Passing time at the table."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import DAY
from deadlog.engine.core.verbs import Duration, Flag, Number, Verb
from deadlog.engine.mechanics import clock
from deadlog.engine.mechanics.changes import change_store
from deadlog.engine.rulebook.keys import BEDS, FOOD
from deadlog.engine.rulebook.ruleset import Ruleset
from deadlog.engine.rulebook.vocabulary import Night
from deadlog.engine.text.catalogue import because, line
from deadlog.events.base import GM_WORD
from deadlog.events.errors import Refusal

MAX_WAIT_DAYS = 60


def _in_the_open(play: Play) -> None:
    if play.state.fight:
        raise Refusal("Time passes round by round in a fight. `next` moves on; `endfight` ends it.")
    if play.secret:
        raise Refusal("Time passes for everyone, so it cannot pass in secret.")


def _wait(play: Play, time: int) -> None:
    _in_the_open(play)
    if time > MAX_WAIT_DAYS * DAY:
        raise Refusal(f"Wait at most {MAX_WAIT_DAYS} days at a time.")
    clock.pass_time(play, time)
    play.say(line("time-is", time=clock.time_of_day(play.state.clock), day=play.state.day))


def _sleep(
    play: Play,
    hours: int = 8,
    meals: int | None = None,
    woken: int = 0,
    improvements: int = 0,
    stagnant: bool = False,
) -> None:
    _in_the_open(play)
    if play.state.setup.scenario:
        raise Refusal("In a scenario, night comes when the day's shifts are done. Pick from the menu.")
    eaten = {}
    for who in play.state.characters.values():
        if not who.fate and who.side in ("survivor", "npc"):
            eaten[who.id] = play.rules.days.meals_needed(who) if meals is None else meals
            # A GM who keeps no food in the stores is taken to have fed them.
            if FOOD in play.state.stores and who.side == "survivor" and not who.hidden:
                eaten[who.id] = change_store(play, FOOD, -eaten[who.id], rule=GM_WORD, cause=because("meals"))
    beds = bool(play.state.built(BEDS))
    eaten = {who: had for who, had in eaten.items() if not play[who].absent}  # the night leaves them be
    clock.pass_night(play, Night(eaten, improvements, not stagnant, beds, hours, woken))


def _end_session(play: Play) -> None:
    _in_the_open(play)
    clock.end_session(play)


def verbs(_: Ruleset) -> list[Verb]:
    night = (
        Number("hours", 0, 16, optional=True),
        Number("meals", 0, 3, keyed=True, ruling=True),
        Number("woken", 0, 8, keyed=True, ruling=True),
        Number("improvements", 0, 9, keyed=True, ruling=True),
        Flag("stagnant", ruling=True),
    )
    return [
        Verb("wait", _wait, (Duration("time"),)),
        Verb("sleep", _sleep, night),
        Verb("endsession", _end_session),
    ]

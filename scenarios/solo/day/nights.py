"""The night: whatever comes to the Wall, and then sleep."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu, Pick
from deadlog.engine.mechanics import clock
from deadlog.engine.mechanics.changes import change_complications, draw_zombies
from deadlog.engine.rulebook.keys import (
    ALARM,
    BEDS,
    WALL,
)
from deadlog.engine.rulebook.vocabulary import Night
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.people import fallen
from deadlog.scenarios.solo.story import stories
from deadlog.scenarios.solo.telling import in_words, stock_line
from deadlog.scenarios.solo.wording import because, line

AFTER_GUNFIRE = 2
SESSION_DAYS = 7


def nightfall(play: Play) -> None:
    from deadlog.scenarios.solo.siege import assault, one_wall, posts

    state = play.state
    horde = facts.next_horde(state)
    if state.gunfire:
        change_complications(play, 1, rule="solo.complications", cause=because("gunfire"), quiet=True)
    if horde and horde[0] == state.day:
        play.add(keys.HORDE_CAME)
        play.set(keys.HORDE, 0)
        play.say(line("night"), "heading")
        stock_line(play, "horde", n=str(horde[1]))
        progress.go_to(play, scenes.HORDE)
        if posts.ids(state):
            assault.begin(play, horde[1])
        else:
            one_wall.gather(play, horde[1])
        return
    progress.go_to(play, scenes.SLEEP)
    draw_zombies(play, -state.drawn, rule="solo.night", cause=because("wandered-off"))
    dead = progress.draw(play, facts.threat(state) + AFTER_GUNFIRE * state.gunfire, "the night")
    if not dead:
        if not stories.by_chance(play, "night"):
            stock_line(play, "quiet-night")
    elif state.built(WALL):
        one_wall.meet_a_handful(play, dead)
    else:
        stock_line(play, "night-raid", n=in_words(dead))
        _break_in(play, dead)


def horde(state: State) -> Automatic | Menu:
    from deadlog.scenarios.solo.siege import one_wall, orders, posts

    slip_away = Pick(
        "slip-away", line("slip-away").noting(encounters.price_of_abandoning(state)), _slip_away, "idle"
    )
    siege = orders if posts.ids(state) else one_wall
    step: Automatic | Menu | None = siege.next_in_siege(state, slip_away)
    return step or Automatic("horde-beaten", _outlasted)


def _break_in(play: Play, dead: int) -> None:
    play.add(keys.WAKINGS)
    awake, watch = bool(play.state.built(ALARM)), facts.able(play.state)
    if watch and not awake:
        leader, helpers, _ = facts.best_at(play.state, watch, "notice", -1)
        with play.quietly():
            awake = play.rules.checks.attempt(play, leader, "notice", -1, helpers).passed
    encounters.start(play, dead, surprised=not awake)


def _outlasted(play: Play) -> None:
    progress.go_to(play, scenes.SLEEP)
    stock_line(play, "horde-beaten")
    fallen.clear_the_field(play)
    progress.feat(play, because("outlasting"))


def _slip_away(play: Play) -> None:
    progress.go_to(play, scenes.SLEEP)
    fallen.clear_the_field(play)
    encounters.abandon_home(play)


def sleep(play: Play) -> None:
    state = play.state
    night = Night(
        meals={who.id: state.count(keys.MEALS.of(who)) for who in state.survivors},
        improvements=state.count(keys.IMPROVEMENTS),
        progress=bool(state.count(keys.PROGRESS)),
        beds=bool(state.built(BEDS)),
        wakings=state.count(keys.WAKINGS),
    )
    progress.go_to(play, scenes.DAWN)
    with play.quietly():
        clock.pass_night(play, night)
        if state.day % SESSION_DAYS == 0 and state.day != facts.script_of(state).days:
            clock.end_session(play)

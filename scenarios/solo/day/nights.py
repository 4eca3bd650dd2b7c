"""The night: whatever comes to the Wall, and then sleep."""

from functools import partial

from attrs import frozen

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu, Pick
from deadlog.engine.mechanics import clock, heart
from deadlog.engine.mechanics.changes import change_complications, change_sanctuary, draw_zombies
from deadlog.engine.rulebook.keys import (
    ALARM,
    AMMO,
    BEDS,
    TRAPS,
    WALL,
)
from deadlog.engine.rulebook.vocabulary import Night
from deadlog.events.characters import Died
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.people import fallen
from deadlog.scenarios.solo.siege import assault, orders, posts
from deadlog.scenarios.solo.story import stories
from deadlog.scenarios.solo.telling import in_words, stock_line
from deadlog.scenarios.solo.wording import because, line, stake

AFTER_GUNFIRE = 2
SESSION_DAYS = 7
_RULE = "solo.siege"


@frozen
class Siege:
    dead: int
    wall: int
    guns: bool
    asked: int  # the last stage at which the player gave an order

    @classmethod
    def of(cls, state: State) -> "Siege":
        guns, asked = state.count(keys.SIEGE_GUNS), state.count(keys.SIEGE_ASKED)
        return cls(len(_besiegers(state)), state.built(WALL), bool(guns), asked)


def nightfall(play: Play) -> None:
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
            _gather(play, horde[1])
        return
    progress.go_to(play, scenes.SLEEP)
    draw_zombies(play, -state.drawn, rule="solo.night", cause=because("wandered-off"))
    dead = progress.draw(play, facts.threat(state) + AFTER_GUNFIRE * state.gunfire, "the night")
    if not dead:
        if not stories.by_chance(play, "night"):
            stock_line(play, "quiet-night")
    elif state.built(WALL):
        _gather(play, dead)
        _hold(play)
    else:
        stock_line(play, "night-raid", n=in_words(dead))
        _break_in(play, dead)


def _besiegers(state: State) -> list[Character]:
    return [foe for foe in state.foes if not foe.hidden]


def _gather(play: Play, number: int) -> None:
    encounters.gather(play, number)
    if number >= 3 * len(play.state.survivors):
        for who in facts.able(play.state):
            with play.quietly():
                heart.horrify(play, play[who], "horde")
    if play.state.built(TRAPS):
        with play.quietly():
            caught = _besiegers(play.state)[: play.roll(4, purpose="the traps", rule=_RULE).total]
        stock_line(play, "traps", n=in_words(len(caught)))
        for foe in caught:
            play.emit(Died(who=foe.id, cause=because("trap"), rule=_RULE))
        change_sanctuary(play, TRAPS, -1, rule=_RULE, cause=because("sprung"))


def horde(state: State) -> Automatic | Menu:
    slip_away = Pick(
        "slip-away", line("slip-away").noting(encounters.price_of_abandoning(state)), _slip_away, "idle"
    )
    if posts.ids(state):
        return orders.next_in_siege(state, slip_away) or Automatic("horde-beaten", _outlasted)
    return _at_one_wall(state, slip_away)


def _at_one_wall(state: State, slip_away: Pick) -> Automatic | Menu:
    """A home without posts: a round at a time, with a choice at the start and when the Wall is going."""
    siege = Siege.of(state)
    if not siege.dead:
        return Automatic("horde-beaten", _outlasted)
    if not siege.wall or not facts.able(state):
        return Automatic("breach", _breach)
    stage = 2 if siege.wall <= siege.dead else 1
    if siege.asked >= stage:
        return Automatic("siege", _siege_round)
    picks = [Pick("hold", line("hold-by-hand"), partial(_order, stage, False), "bold")]
    if facts.can_shoot(state):
        picks.append(
            Pick(
                "guns",
                line("use-guns").noting(stake("ammo", state.stock(AMMO))),
                partial(_order, stage, True),
                "careful",
            )
        )
    picks.append(slip_away)
    text = f"{siege.dead} at the Wall, and it stands at {siege.wall}. Each round it loses half their number."
    return Menu("siege", text, picks, "guns" if siege.guns and facts.can_shoot(state) else "hold")


def _order(stage: int, guns: bool, play: Play) -> None:
    play.set(keys.SIEGE_ASKED, stage)
    play.set(keys.SIEGE_GUNS, guns)
    _siege_round(play)


def _strike(play: Play, *, guns: bool) -> int:
    """Every defender attacks once. Gives what the Wall then loses."""
    for who in facts.able(play.state):
        if (foes := _besiegers(play.state)) and play[who].in_play:
            shoot = guns and bool(play.state.stock(AMMO)) and play[who].readied("gun") is not None
            with play.quietly(), play.hushed():
                play.rules.combat.defend_wall(play, play[who], foes[0], shoot)
    return half_up(len(_besiegers(play.state)))


def _siege_round(play: Play) -> None:
    state = play.state
    before, damage = len(_besiegers(state)), _strike(play, guns=Siege.of(state).guns)
    assault.tell_shots(play, state)
    left = len(_besiegers(play.state))
    if left:
        stock_line(
            play,
            "siege-round" if left < before else "siege-held",
            n=in_words(before - left),
            thing=in_words(left),
        )
    change_sanctuary(play, WALL, -damage, rule=_RULE, cause=because("horde"))


def _hold(play: Play) -> None:
    """A handful of them are fought by hand, with no question asked, and told in one line."""
    came, wall, damage = len(_besiegers(play.state)), play.state.built(WALL), 0
    while damage < wall and _besiegers(play.state):
        damage += _strike(play, guns=False)
    if came:
        stock_line(play, "night-visitors", n=in_words(came))
    change_sanctuary(play, WALL, -damage, rule=_RULE, cause=because("night"))
    if _besiegers(play.state):
        stock_line(play, "breach")
        encounters.start(play, 0, opening="close")
    else:
        fallen.clear_the_field(play)


def _break_in(play: Play, dead: int) -> None:
    play.add(keys.WAKINGS)
    awake, watch = bool(play.state.built(ALARM)), facts.able(play.state)
    if watch and not awake:
        leader, helpers, _ = facts.best_at(play.state, watch, "notice", -1)
        with play.quietly():
            awake = play.rules.checks.attempt(play, leader, "notice", -1, helpers).passed
    encounters.start(play, dead, surprised=not awake)


def _breach(play: Play) -> None:
    stock_line(play, "breach")
    progress.go_to(play, scenes.SLEEP)
    play.add(keys.WAKINGS)
    encounters.start(play, 0, opening="close")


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

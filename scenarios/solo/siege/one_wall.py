"""The Wall as one post: against a handful at night, or a horde where a scenario has no posts."""

from functools import partial

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu, Pick
from deadlog.engine.mechanics.changes import change_sanctuary
from deadlog.engine.rulebook.keys import (
    AMMO,
    TRAPS,
    WALL,
)
from deadlog.events.characters import Died
from deadlog.events.classes import record
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, keys, progress, scenes
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.people import fallen
from deadlog.scenarios.solo.siege import defenders, posts
from deadlog.scenarios.solo.telling import in_words, stock_line
from deadlog.scenarios.solo.wording import because, line, stake

_RULE = "solo.siege"


@record
class Siege:
    dead: int
    wall: int
    guns: bool
    asked: int  # the last stage at which the player gave an order

    @classmethod
    def of(cls, state: State) -> "Siege":
        guns, asked = state.count(keys.SIEGE_GUNS), state.count(keys.SIEGE_ASKED)
        return cls(len(_besiegers(state)), state.built(WALL), bool(guns), asked)


def _besiegers(state: State) -> list[Character]:
    return [foe for foe in state.foes if not foe.hidden]


def gather(play: Play, number: int) -> None:
    encounters.gather(play, number)
    defenders.take_fright(play, number)
    if play.state.built(TRAPS) and not posts.ids(play.state):  # with posts, the player springs them
        with play.quietly():
            caught = _besiegers(play.state)[: play.roll(4, purpose="the traps", rule=_RULE).total]
        stock_line(play, "traps", n=in_words(len(caught)))
        for foe in caught:
            play.emit(Died(who=foe.id, cause=because("trap"), rule=_RULE))
        change_sanctuary(play, TRAPS, -1, rule=_RULE, cause=because("sprung"))


def next_in_siege(state: State, slip_away: Pick) -> Automatic | Menu | None:
    """A round at a time, with a choice at the start and when the Wall is going. None when it is over."""
    siege = Siege.of(state)
    if not siege.dead:
        return None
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
    defenders.tell_cost(play, state)
    left = len(_besiegers(play.state))
    if left:
        stock_line(
            play,
            "siege-round" if left < before else "siege-held",
            n=in_words(before - left),
            thing=in_words(left),
        )
    change_sanctuary(play, WALL, -damage, rule=_RULE, cause=because("horde"))


def meet_a_handful(play: Play, dead: int) -> None:
    """They are fought by hand, with no question asked, and told in one line."""
    gather(play, dead)
    before = play.state
    came, wall, damage = len(_besiegers(play.state)), play.state.built(WALL), 0
    while damage < wall and _besiegers(play.state):
        damage += _strike(play, guns=False)
    if came:
        stock_line(play, "night-visitors", n=in_words(came))
    if posts.ids(before):
        defenders.tell_cost(play, before)
    change_sanctuary(play, WALL, -damage, rule=_RULE, cause=because("night"))
    if _besiegers(play.state):
        stock_line(play, "breach")
        encounters.start(play, 0, opening="close")
    else:
        fallen.clear_the_field(play)


def _breach(play: Play) -> None:
    stock_line(play, "breach")
    progress.go_to(play, scenes.SLEEP)
    play.add(keys.WAKINGS)
    encounters.start(play, 0, opening="close")

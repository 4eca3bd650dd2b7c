"""The night: whatever comes to the Wall, and then sleep."""

from functools import partial

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.game import Automatic, Menu, Pick
from deadlog.engine.mechanics import clock, heart
from deadlog.engine.mechanics.changes import change_complications, change_sanctuary, draw_zombies
from deadlog.engine.rulebook.vocabulary import Night
from deadlog.engine.text.names import counted
from deadlog.events.characters import Died
from deadlog.events.records import Character
from deadlog.scenarios.solo import facts, progress
from deadlog.scenarios.solo.fight import encounters
from deadlog.scenarios.solo.people import fallen
from deadlog.scenarios.solo.story import stories
from deadlog.scenarios.solo.telling import in_words, line
from deadlog.scenarios.solo.wording import because

AFTER_GUNFIRE = 2
SESSION_DAYS = 7
_RULE = "solo.siege"


def nightfall(play: Play) -> None:
    state = play.state
    horde = facts.next_horde(state)
    if state.gunfire:
        change_complications(play, 1, rule="solo.complications", cause="gunfire", quiet=True)
    if horde and horde[0] == state.day:
        play.tally("", "horde-came", "day")
        play.set_tally("", "horde", "campaign", 0)
        play.say("NIGHT", "heading")
        line(play, "horde", n=str(horde[1]))
        progress.go_to(play, "horde")
        _gather(play, horde[1])
        return
    progress.go_to(play, "sleep")
    draw_zombies(play, -state.drawn, rule="solo.night", cause="they wandered off")
    dead = progress.draw(play, facts.threat(state) + AFTER_GUNFIRE * state.gunfire, "the night")
    if not dead:
        if not stories.by_chance(play, "night"):
            line(play, "quiet-night")
    elif state.sanctuary.get("wall"):
        _gather(play, dead)
        _hold(play)
    else:
        line(play, "night-raid", n=in_words(dead))
        _break_in(play, dead)


def _besiegers(state: State) -> list[Character]:
    return [foe for foe in state.foes if not foe.hidden]


def _gather(play: Play, number: int) -> None:
    encounters.gather(play, number)
    if number >= 3 * len(play.state.survivors):
        for who in facts.able(play.state):
            with play.quietly():
                heart.horrify(play, play[who], "horde")
    if play.state.sanctuary.get("traps"):
        with play.quietly():
            caught = _besiegers(play.state)[: play.roll(4, purpose="the traps", rule=_RULE).total]
        line(play, "traps", n=in_words(len(caught)))
        for foe in caught:
            play.emit(Died(who=foe.id, cause="a trap", rule=_RULE))
        change_sanctuary(play, "traps", -1, rule=_RULE, cause="sprung")


def horde(state: State) -> Automatic | Menu:
    """One round of the siege at a time, with a choice at its start and again when the Wall is going."""
    dead, wall = len(_besiegers(state)), state.sanctuary.get("wall", 0)
    guns, asked = state.tally("", "siege-guns", "day"), state.tally("", "siege-asked", "day")
    if not dead:
        return Automatic("horde-beaten", _outlasted)
    if not wall or not facts.able(state):
        return Automatic("breach", _breach)
    stage = 2 if wall <= dead else 1
    if asked >= stage:
        return Automatic("siege", _siege_round)
    picks = [Pick("hold", "Hold the Wall by hand", partial(_order, stage, False), "bold")]
    if facts.can_shoot(state):
        picks.append(
            Pick(
                "guns",
                f"Use the guns ({counted(state.stores['ammo'], 'round')})",
                partial(_order, stage, True),
                "careful",
            )
        )
    picks.append(
        Pick("slip-away", f"Slip out the back ({encounters.price_of_abandoning(state)})", _slip_away, "idle")
    )
    text = f"{dead} at the Wall, and it stands at {wall}. Each round it loses half their number."
    return Menu("siege", text, picks, "guns" if guns and facts.can_shoot(state) else "hold")


def _order(stage: int, guns: bool, play: Play) -> None:
    play.set_tally("", "siege-asked", "day", stage)
    play.set_tally("", "siege-guns", "day", guns)
    _siege_round(play)


def _strike(play: Play, *, guns: bool) -> int:
    """Every defender attacks once. Gives what the Wall then loses."""
    for who in facts.able(play.state):
        if (foes := _besiegers(play.state)) and play[who].in_play:
            shoot = guns and bool(play.state.stores.get("ammo")) and play[who].readied("gun") is not None
            with play.quietly(), play.hushed():
                play.rules.combat.defend_wall(play, play[who], foes[0], shoot)
    return half_up(len(_besiegers(play.state)))


def _siege_round(play: Play) -> None:
    before = len(_besiegers(play.state))
    damage = _strike(play, guns=bool(play.state.tally("", "siege-guns", "day")))
    left = len(_besiegers(play.state))
    if left:
        line(
            play,
            "siege-round" if left < before else "siege-held",
            n=in_words(before - left),
            thing=in_words(left),
        )
    change_sanctuary(play, "wall", -damage, rule=_RULE, cause="the horde")


def _hold(play: Play) -> None:
    """A handful of them are fought by hand, with no question asked, and told in one line."""
    came, wall, damage = len(_besiegers(play.state)), play.state.sanctuary.get("wall", 0), 0
    while damage < wall and _besiegers(play.state):
        damage += _strike(play, guns=False)
    if came:
        line(play, "night-visitors", n=in_words(came))
    change_sanctuary(play, "wall", -damage, rule=_RULE, cause="the night")
    if _besiegers(play.state):
        line(play, "breach")
        encounters.start(play, 0, opening="close")
    else:
        fallen.clear_the_field(play)


def _break_in(play: Play, dead: int) -> None:
    play.tally("", "wakings", "day")
    awake, watch = bool(play.state.sanctuary.get("alarm")), facts.able(play.state)
    if watch and not awake:
        leader, helpers, _ = facts.best_at(play.state, watch, "notice", -1)
        with play.quietly():
            awake = play.rules.checks.attempt(play, leader, "notice", -1, helpers).passed
    encounters.start(play, dead, surprised=not awake)


def _breach(play: Play) -> None:
    line(play, "breach")
    progress.go_to(play, "sleep")
    play.tally("", "wakings", "day")
    encounters.start(play, 0, opening="close")


def _outlasted(play: Play) -> None:
    progress.go_to(play, "sleep")
    line(play, "horde-beaten")
    fallen.clear_the_field(play)
    progress.feat(play, because("outlasting"))


def _slip_away(play: Play) -> None:
    progress.go_to(play, "sleep")
    fallen.clear_the_field(play)
    encounters.abandon_home(play)


def sleep(play: Play) -> None:
    state = play.state
    night = Night(
        meals={who.id: state.tally(who.id, "meals", "day") for who in state.survivors},
        improvements=state.tally("", "improvements", "day"),
        progress=bool(state.tally("", "progress", "day")),
        beds=bool(state.sanctuary.get("beds")),
        wakings=state.tally("", "wakings", "day"),
    )
    progress.go_to(play, "dawn")
    with play.quietly():
        clock.pass_night(play, night)
        if state.day % SESSION_DAYS == 0 and state.day != facts.script_of(state).days:
            clock.end_session(play)

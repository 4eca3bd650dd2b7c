"""A zombie's turn: closing, the attack table, frenzy and the lunge."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.rulesets.d6 import adds, blows, karma, wounds
from deadlog.engine.rulesets.d6.prose import tell
from deadlog.engine.rulesets.d6.tables import FIGURES, GRAPPLE_FIRST
from deadlog.events.fights import Attacked
from deadlog.events.records import Character, Condition

BITES = ("bite", "major bite")
_SHORT_OF_A_BITE = ("grapple", "push back", "miss")


def can_bite(state: State, foe: Character, who: Character) -> bool:
    return not state.option(GRAPPLE_FIRST) or foe.kind == "head" or foe.id in adds.grips(who)


def take_turn(play: Play, foe: Character, who: Character) -> None:
    if relieve(play, foe, "floored", rule="d6.push-back"):
        tell(play, "rises", who, foe)
        return
    reached = blows.close_in(play, foe, who)
    relieve(play, foe, "confused", rule="d6.frenzy")
    if reached:
        attack(play, play[foe], who)
    elif adds.speed(foe):
        play.detail(f"{foe.name} comes on, {blows.gap(play.state, foe, who)} ft from {who.name}.")


def attack(play: Play, foe: Character, who: Character) -> None:
    play.emit(Attacked(who=foe.id, target=who.id, rule="d6.zombie-attack"))
    made = karma.roll(play, foe, adds.zombie(foe, who), purpose="zombie attack", rule="d6.zombie-attack")
    made = karma.bend(play, made, who)
    blows.spend_adds(play, foe)
    result = made.result
    if result in BITES and not can_bite(play.state, foe, who):
        play.detail(f"{foe.name} must have hold of {who.name} before it can bite.", "d6.grapple-first")
        result = "grapple"
    elif result in BITES:
        if wounds.turned_aside(play, who, foe):
            return
        if play.state.solo:  # asked only now, so that no Karma goes on a bite that the armour would stop
            dire = "bitten" not in who.conditions
            result = karma.bend(play, made, who, dire=dire, only=_SHORT_OF_A_BITE).result
    if result in BITES:
        tell(play, result, who, foe, result)
        wounds.bite(play, who, major=result == "major bite")
    elif foe.kind == "head":
        play.detail(f"{foe.name} snaps at {who.name}'s ankle.")
    elif result == "grapple":
        _grapple(play, foe, who)
    elif result == "push back":
        tell(play, "shoves", who, foe, result)
        if not adds.grips(who):
            blows.back_away(play, who, [foe], FIGURES.push, "d6.grapple")
    else:
        tell(play, "gropes", who, foe, result)
        if foe.id not in adds.grips(who):
            excite(play, play[foe], who)


def _grapple(play: Play, foe: Character, who: Character) -> None:
    if foe.id in adds.grips(play[who]):
        play.detail(f"{foe.name} keeps its hold on {who.name}.")
        return
    tell(play, "grapple", who, foe, "grapple")
    wounds.let_go(play, foe)
    held = Condition(f"held:{foe.id}", f"held by {foe.name}", subject=foe.id, ends_with_fight=True)
    afflict(play, who, held, rule="d6.grapple")


def excite(play: Play, foe: Character, who: Character, *, fenced: bool = False) -> None:
    """The frenzy roll, for a zombie that is very close and knows it. A fence stops only the lunge."""
    if "frenzied" in foe.conditions:
        return
    made = karma.roll(play, foe, adds.frenzy(foe), purpose="frenzy", rule="d6.frenzy")
    result = karma.bend(play, made, who).result
    tell(play, result, who, foe, result)
    if result == "confusion":
        blows.mark(play, foe, "confused", "d6.frenzy")
    elif result == "frenzy":
        blows.mark(play, foe, "frenzied", "d6.frenzy")
    elif result == "lunge" and fenced:
        play.detail("The barrier holds.")
    elif result == "lunge":
        _lunge(play, foe, play[who])


def _lunge(play: Play, foe: Character, who: Character) -> None:
    odds = adds.Odds("check", adds.zombie(foe, who).parts)
    made = karma.bend(play, karma.roll(play, foe, odds, purpose="lunge", rule="d6.lunge"), who)
    blows.spend_adds(play, foe)
    blows.back_away(play, foe, [who], -blows.gap(play.state, foe, who), "d6.lunge")
    if made.result == "success":
        _grapple(play, foe, who)
    else:
        tell(play, "falls", who, foe)
        blows.mark(play, foe, "floored", "d6.lunge")

"""A zombie's turn: closing, the attack table, frenzy and the lunge."""

from deadlog.engine.core.play import Play
from deadlog.engine.core.state import State
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.rulesets.d6 import adds, karma, keys, wounds
from deadlog.engine.rulesets.d6.fight import blows
from deadlog.engine.rulesets.d6.fight.blows import told
from deadlog.engine.rulesets.d6.figures import FIGURES, GRAPPLE_FIRST
from deadlog.engine.rulesets.d6.wording import line
from deadlog.events.fights import Attacked
from deadlog.events.records import Character, Condition

BITES = ("bite", "major bite")
_SHORT_OF_A_BITE = ("grapple", "push back", "miss")
_STIRRINGS = {"confusion": "confusion", "no frenzy": "no-frenzy", "lunge": "lunge", "frenzy": "frenzy"}


def can_bite(state: State, foe: Character, who: Character) -> bool:
    return not state.option(GRAPPLE_FIRST) or foe.kind == "head" or foe.id in adds.grips(who)


def take_turn(play: Play, foe: Character, who: Character) -> None:
    if relieve(play, foe, keys.FLOORED, rule="d6.push-back"):
        play.detail(line("rises", foe=foe))
        return
    reached = blows.close_in(play, foe, who)
    relieve(play, foe, keys.CONFUSED, rule="d6.frenzy")
    if reached:
        attack(play, play[foe], who)
    elif adds.speed(foe):
        play.detail(line("comes-on", who=who, foe=foe, feet=blows.gap(play.state, foe, who)))


def attack(play: Play, foe: Character, who: Character) -> None:
    play.emit(Attacked(who=foe.id, target=who.id, rule="d6.zombie-attack"))
    made = karma.roll(play, foe, adds.zombie(foe, who), purpose="zombie attack", rule="d6.zombie-attack")
    made = karma.bend(play, made, who)
    blows.spend_adds(play, foe)
    result = made.result
    if result in BITES and not can_bite(play.state, foe, who):
        play.detail(line("must-hold-first", who=who, foe=foe), "d6.grapple-first")
        result = "grapple"
    elif result in BITES:
        if wounds.turned_aside(play, who, foe):
            return
        if play.state.solo:  # asked only now, so that no Karma goes on a bite that the armour would stop
            dire = not keys.BITTEN.on(who)
            result = karma.bend(play, made, who, dire=dire, only=_SHORT_OF_A_BITE).result
    if result in BITES:
        major = result == "major bite"
        play.say(told(play, line("major-bite" if major else "bite", who=who, foe=foe), result))
        wounds.bite(play, who, major=major)
    elif foe.kind == "head":
        play.detail(line("snaps", who=who, foe=foe))
    elif result == "grapple":
        _grapple(play, foe, who)
    elif result == "push back":
        play.detail(told(play, line("shoves", who=who, foe=foe), result))
        if not adds.grips(who):
            blows.back_away(play, who, [foe], FIGURES.push, "d6.grapple")
    else:
        play.detail(told(play, line("gropes", who=who, foe=foe), result))
        if foe.id not in adds.grips(who):
            excite(play, play[foe], who)


def _grapple(play: Play, foe: Character, who: Character) -> None:
    if foe.id in adds.grips(play[who]):
        play.detail(line("keeps-hold", who=who, foe=foe))
        return
    play.say(told(play, line("grapple", who=who, foe=foe), "grapple"))
    wounds.let_go(play, foe)
    held = Condition(keys.HELD.about(foe.id), line("held-by", foe=foe), subject=foe.id, ends_with_fight=True)
    afflict(play, who, held, rule="d6.grapple")


def excite(play: Play, foe: Character, who: Character, *, fenced: bool = False) -> None:
    """The frenzy roll, for a zombie that is very close and knows it. A fence stops only the lunge."""
    if keys.FRENZIED.on(foe):
        return
    made = karma.roll(play, foe, adds.frenzy(foe), purpose="frenzy", rule="d6.frenzy")
    result = karma.bend(play, made, who).result
    tell = play.say if result == "frenzy" else play.detail
    tell(told(play, line(_STIRRINGS[result], who=who, foe=foe), result))
    if result == "confusion":
        blows.mark(play, foe, keys.CONFUSED, "d6.frenzy")
    elif result == "frenzy":
        blows.mark(play, foe, keys.FRENZIED, "d6.frenzy")
    elif result == "lunge" and fenced:
        play.detail(line("barrier-holds"))
    elif result == "lunge":
        _lunge(play, foe, play[who])


def _lunge(play: Play, foe: Character, who: Character) -> None:
    chances = adds.Chances("check", adds.zombie(foe, who).parts)
    made = karma.bend(play, karma.roll(play, foe, chances, purpose="lunge", rule="d6.lunge"), who)
    blows.spend_adds(play, foe)
    blows.back_away(play, foe, [who], -blows.gap(play.state, foe, who), "d6.lunge")
    if made.result == "success":
        _grapple(play, foe, who)
    else:
        play.detail(line("falls", who=who, foe=foe))
        blows.mark(play, foe, keys.FLOORED, "d6.lunge")

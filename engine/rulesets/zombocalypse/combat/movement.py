"""Getting about: walking, stepping, climbing and jumping."""

from attrs import evolve

from deadlog.engine.core.dice import half_up
from deadlog.engine.core.play import Play
from deadlog.engine.mechanics.changes import afflict, relieve
from deadlog.engine.rulesets.zombocalypse import keys
from deadlog.engine.rulesets.zombocalypse.character.body import TOP_BAND, load_band, speed
from deadlog.engine.rulesets.zombocalypse.character.modifiers import granted
from deadlog.engine.rulesets.zombocalypse.checks import checks
from deadlog.engine.rulesets.zombocalypse.checks.checks import Check
from deadlog.engine.rulesets.zombocalypse.field import actions, ground
from deadlog.engine.rulesets.zombocalypse.wording import line
from deadlog.events.errors import Refusal
from deadlog.events.records import Character, Condition

STEP, LOST_TO_LOOKING, JUMP_ROUNDS = 2, 2, 2


def _full_pace(who: Character) -> int:
    if load_band(who) >= TOP_BAND:
        return 0
    return max(0, speed(who) - LOST_TO_LOOKING * (keys.LOOKING_AROUND in who.conditions))


def pace(who: Character) -> int:
    """Metres in one Move Action."""
    low = ground.is_down(who) or granted(who, "crawling")
    return half_up(_full_pace(who)) if low else _full_pace(who)


def _must_be_free(who: Character) -> None:
    if keys.JUMPING.on(who):
        raise Refusal(f"{who.name} is in mid-jump, and lands next round.")
    if keys.HELD.on(who):
        raise Refusal(f"{who.name} is held. Get loose first: act {who.id} shove")
    if load_band(who) >= TOP_BAND:
        raise Refusal(f"{who.name} is carrying too much to move.")


def _set_off(play: Play, who: Character, *, stepping: bool = False) -> None:
    """A round has room for moving or for stepping."""
    _must_be_free(who)
    if play.state.fight:
        this, other = (keys.STEPPED, keys.MOVED) if stepping else (keys.MOVED, keys.STEPPED)
        if play.state.count(other.of(who)):
            raise Refusal("A step of 2 m is only for a round without a Move Action spent on moving.")
        play.add(this.of(who))


def _go(play: Play, who: Character, other: Character | None, metres: int, away: bool, rule: str) -> None:
    if other is None:
        play.say(line("covers", who=who, metres=metres), rule=rule)
        return
    if other.id == who.id:
        raise Refusal(f"{who.name} needs somebody else to move toward.")
    if not away and ground.adjacent(play.state, who, other):
        play.say(line("right-beside", who=who, other=other), rule=rule)
    ground.move(play, who, other, -metres if away else metres)
    if away:
        ground.let_go(play, who)


def _within(who: Character, metres: int, most: int) -> int:
    if metres > most:
        raise Refusal(f"{who.name} covers at most {most} m that way.")
    return metres or most


def walk(play: Play, who: Character, other: Character | None, metres: int, away: bool) -> None:
    _set_off(play, who)
    _go(play, who, other, _within(who, metres, pace(who)), away, "zomb.round")


def step(play: Play, who: Character, other: Character | None, metres: int, away: bool) -> None:
    _set_off(play, who, stepping=True)
    _go(play, who, other, _within(who, metres, STEP), away, "zomb.action.step")


def struggle(
    play: Play, who: Character, other: Character | None, metres: int, away: bool, *, how: str, hurry: bool
) -> None:
    """Climbing, crawling or swimming."""
    rule, most = "zomb.action.slow-move", _full_pace(who)
    _set_off(play, who)
    _within(who, metres, most if hurry else half_up(most))
    if not (
        hurry and checks.roll(play, who, Check("athletics", "swimming" * (how == "swim"), rule=rule)).passed
    ):
        most = half_up(most)
    _go(play, who, other, min(metres or most, most), away, rule)


def jump(play: Play, who: Character, other: Character | None, metres: int, away: bool) -> None:
    rule, most = "zomb.action.jump", pace(who)
    if not metres:
        raise Refusal(f"Say how many metres: act {who.id} jump 3")
    _must_be_free(who)
    _within(who, metres, JUMP_ROUNDS * most)
    if checks.roll(play, who, Check("athletics", rule=rule)).failed:
        play.say(line("jump-falls-short", who=who), rule=rule)
        return
    rest = max(0, metres - most) if play.state.fight else 0
    _go(play, who, other, metres - rest, away, rule)
    if rest:
        aloft = Condition(keys.JUMPING, "in mid-jump", -rest if away else rest, other.id if other else "")
        afflict(play, who, evolve(aloft, ends_with_fight=True), rule=rule)


def land(play: Play, who: Character) -> None:
    """The rest of a long jump, as their next turn begins."""
    if aloft := relieve(play, who, keys.JUMPING, rule="zomb.action.jump"):
        other = play.state.characters.get(aloft.subject)
        _go(play, who, other, abs(aloft.level), aloft.level < 0, "zomb.action.jump")


def run_up(play: Play, who: Character, other: Character, reach: int) -> None:
    """In a fight, an attack that one Move Action would bring within reach takes it without being told."""
    state = play.state
    gap = ground.distance(state, who, other) - reach
    if state.fight and 0 < gap <= pace(who) and actions.left(state, who)[0] > 1:
        actions.take(play, who, "move")
        walk(play, who, other, gap, away=False)


def close_in(play: Play, who: Character, other: Character) -> None:
    """A Move Action that the program takes for them."""
    actions.take(play, who, "move")
    ground.move(play, who, other, pace(who))
